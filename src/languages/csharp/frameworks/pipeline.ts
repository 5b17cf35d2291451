import type { MiddlewareFact, RouterRef } from "../../routing.js";
import { argumentText, type FileReading } from "../../toolkit/routes/file-reading.js";
import { addUse } from "../../toolkit/routes/routing-facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { identifierOf } from "../extract/types.js";
import { argumentsOf, classGivenTo, typeArgumentText } from "./attributes.js";
import { builderOf, type MethodCall } from "./builders.js";
import { CONTROLLERS } from "./controllers.js";
import { ENDPOINTS } from "./minimal-apis.js";

/** A request passes these in order, wherever each is set up. */
const STAGES = { middleware: 0, convention: 1, filter: 2 };

const WHOLE_APPLICATION = [CONTROLLERS, ENDPOINTS];

/** These route requests, or answer requests of their own. */
const WRAPS_NOTHING =
  /^Use(?:Routing|Endpoints|Mvc\w*|Swagger\w*|OpenApi|ReDoc|HealthChecks|StaticFiles|DefaultFiles|Spa\w*)$/;

const DESCRIBES =
  /^(?:Map\w*|Produces\w*|Accepts|ExcludeFromDescription|Has\w*ApiVersion|With(?:(?:Display|Group)?Name|Tags|OpenApi|Summary|Description|ApiVersionSet|Order|StaticAssets))$/;

/** These run the class or function that they are given. */
const RUNS_ARGUMENT = /^(?:Use|UseMiddleware|Add|AddService|AddEndpointFilter(?:Factory)?|WithMetadata)$/;

/** `app.UseX()`, `options.Filters.Add(…)`, and conventions such as `group.RequireAuthorization()`. */
export function readPipelineCall(call: MethodCall, reading: FileReading): void {
  const { name, receiver } = call;
  const use = (routers: readonly RouterRef[], stage: number): void =>
    addUse(reading.facts, routers, { middleware: [middlewareOf(call, reading)], offset: call.named.start, stage });
  const builder = builderOf(receiver);
  const router = builder === "controllers" ? CONTROLLERS : reading.values.get(receiver);
  if (builder === "application") {
    if (name.startsWith("Use") && !WRAPS_NOTHING.test(name)) use(WHOLE_APPLICATION, STAGES.middleware);
  } else if (builder && builder !== "routes") {
    if (router && !DESCRIBES.test(name)) use([router], STAGES.convention);
  } else if (/^Add(?:Service)?$/.test(name) && identifierOf(receiver).text === "Filters" && configuresMvc(call.node))
    use([CONTROLLERS], STAGES.filter);
  else if (name === "SetFallbackPolicy") use(WHOLE_APPLICATION, STAGES.convention);
}

/** `options.FallbackPolicy = …` guards whatever has no policy of its own. */
export function readFallbackPolicy(assignment: SyntaxNode, reading: FileReading): void {
  const name = identifierOf(assignment.field("left") ?? assignment).text;
  if (name !== "FallbackPolicy") return;
  const { start, end } = assignment;
  const middleware = [{ name, arguments: assignment.field("right")?.text, start, end }];
  addUse(reading.facts, WHOLE_APPLICATION, { middleware, offset: start, stage: STAGES.convention });
}

/** Many other things have a list of `Filters`. */
function configuresMvc(call: SyntaxNode): boolean {
  const member = call.closest(({ type }) => type === "method_declaration" || type === "global_statement");
  return /\b(?:AddControllers\w*|AddMvc\w*|MvcOptions|HttpConfiguration)\b/.test(member?.text ?? "");
}

function middlewareOf({ node, name, named }: MethodCall, reading: FileReading): MiddlewareFact {
  const span = { start: named.start, end: node.end };
  const written = argumentText(node.field("arguments")) ?? typeArgumentText(named);
  const own = { name, arguments: written, value: reading.targetOf(named), ...span };
  const [given] = argumentsOf(node);
  if (!RUNS_ARGUMENT.test(name)) return own;
  const type = classGivenTo(named, node, reading);
  if (type) return { ...type, ...span };
  if (given?.type === "lambda_expression") return { name: "", ...span };
  return given ? { name: given.text, value: reading.targetOf(identifierOf(given)), ...span } : own;
}
