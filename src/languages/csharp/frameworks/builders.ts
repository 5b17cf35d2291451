import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { initializerOf } from "../extract/declarations.js";
import { identifierOf } from "../extract/types.js";
import { localNamed } from "./attributes.js";

/**
 * What an expression is to ASP.NET. The `application` takes middleware and endpoints, `routes` takes only endpoints,
 * and `endpoints` are a group or a mapped route, which take conventions. So do the mapped `controllers`.
 */
export type Builder = "application" | "routes" | "endpoints" | "controllers";

const TYPES = new Map<string, Builder>([
  ["WebApplication", "application"],
  ["IApplicationBuilder", "application"],
  ["IEndpointRouteBuilder", "routes"],
  ["RouteGroupBuilder", "endpoints"],
  ["RouteHandlerBuilder", "endpoints"],
  ["IEndpointConventionBuilder", "endpoints"],
]);

export const BUILDER_TYPE = new RegExp(`\\b(?:${[...TYPES.keys()].join("|")})\\b`);

export const MAP_VERB = /^Map(Get|Post|Put|Patch|Delete|Methods)$/;

const MAPS_CONTROLLERS = /^Map(?:Controllers|(?:Default|Area)?ControllerRoute)$/;

export interface MethodCall {
  node: SyntaxNode;
  receiver: SyntaxNode;
  /** The method's name with its type arguments. */
  named: SyntaxNode;
  name: string;
}

export function asMethodCall(node: SyntaxNode | undefined): MethodCall | undefined {
  const callee = node?.type === "invocation_expression" ? node.field("function") : undefined;
  const [receiver, named] = [callee?.field("expression") ?? callee?.field("condition"), memberName(callee)];
  return node && receiver && named && { node, receiver, named, name: identifierOf(named).text };
}

function memberName(callee: SyntaxNode | undefined): SyntaxNode | undefined {
  return (callee?.child("member_binding_expression") ?? callee)?.field("name");
}

export function builderOfType(type: SyntaxNode | undefined): Builder | undefined {
  return type && TYPES.get(identifierOf(type).text);
}

export function builderOf(node: SyntaxNode | undefined): Builder | undefined {
  if (node?.type === "identifier") return builderDeclaredBy(localNamed(node));
  const call = asMethodCall(node);
  if (!call) return undefined;
  if (MAPS_CONTROLLERS.test(call.name)) return "controllers";
  if (call.name === "MapGroup" || MAP_VERB.test(call.name)) return "endpoints";
  const receiver = builderOf(call.receiver);
  return receiver && call.name.startsWith("Map") && receiver !== "controllers" ? "endpoints" : receiver;
}

/** For a parameter or a variable's declarator. */
export function builderDeclaredBy(local: SyntaxNode | undefined): Builder | undefined {
  if (!local) return undefined;
  const typed = builderOfType(local.field("type") ?? local.parent?.field("type"));
  if (local.type !== "variable_declarator") return typed ?? (configuresEndpoints(local) ? "application" : undefined);
  const value = initializerOf(local);
  return builderOf(value) ?? typed ?? (isApplication(local, value) ? "application" : undefined);
}

function isApplication(local: SyntaxNode, value: SyntaxNode | undefined): boolean {
  const call = asMethodCall(value);
  if (call?.receiver.text === "WebApplication") return call.name === "Create";
  const isBuilt = call?.name === "Build" && /builder/i.test(call.receiver.text);
  const isNamedSo = /^(?:web)?app(?:lication)?$/i.test(identifierOf(local).text);
  return (isBuilt || isNamedSo) && /\bWebApplication\b/.test(local.closest(({ parent }) => !parent)?.text ?? "");
}

/** The `endpoints` of `app.UseEndpoints(endpoints => …)`, or a branch of the pipeline that ends in that call. */
function configuresEndpoints(parameter: SyntaxNode): boolean {
  const lambda = parameter.type === "implicit_parameter" ? parameter.parent : parameter.parent?.parent;
  const name = asMethodCall(lambda?.parent?.parent?.parent)?.name;
  return name === "UseEndpoints" || (name === "Map" && /\.UseEndpoints\(/.test(lambda?.text ?? ""));
}
