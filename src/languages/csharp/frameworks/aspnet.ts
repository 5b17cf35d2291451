import type { Framework } from "../../routing.js";
import type { FileReading } from "../../toolkit/routes/file-reading.js";
import { SKIPPED_BODY } from "../../toolkit/skipped-bodies.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { initializerOf, modifiersOf } from "../extract/declarations.js";
import { identifierOf } from "../extract/types.js";
import { pathOf } from "./attributes.js";
import { asMethodCall, BUILDER_TYPE } from "./builders.js";
import { readController } from "./controllers.js";
import { readBuilderResult, readBuilderVariable, readMapping } from "./minimal-apis.js";
import { readFallbackPolicy, readPipelineCall } from "./pipeline.js";

const MAPS = /\.\s*Map(?:Get|Post|Put|Patch|Delete|Methods)\b/;

const WIRES = new RegExp(`${BUILDER_TYPE.source}|\\bMap(?:Group|Controllers)\\b|\\bFilters\\.Add|FallbackPolicy\\b`);

/** Matches every file whose statements may say something about routes. */
export const BUILDS_ROUTES = new RegExp(`${MAPS.source}|${WIRES.source}`);

export const aspnet: Framework = {
  name: "aspnet",
  // The web SDK imports the framework's namespaces unasked, so its commonest names count too.
  packages: [
    "AspNetCore",
    "Web",
    "WebApplication",
    "IEndpointRouteBuilder",
    "Controller",
    "ControllerBase",
    "Route",
    "HttpGet",
    "HttpPost",
    "MapGet",
    "MapPost",
  ],
  declares: new RegExp(
    `${MAPS.source}|[[,]\\s*(?:[\\w.]+\\.)?(?:Http[A-Z]|Route|AcceptVerbs)|\\bclass\\s+\\w*Controller`,
  ),
  wires: WIRES,
  middlewareMethods: [
    ...["Invoke", "OnAuthorization", "OnException"].flatMap((name) => [name, `${name}Async`]),
    ...["Action", "Resource", "Result"].flatMap((step) =>
      ["Executing", "Executed", "ExecutionAsync"].map((it) => `On${step}${it}`),
    ),
  ],
};

/** Adds a file's routes, what runs around them, and the constants that their paths may hold. */
export function readRouting(root: SyntaxNode, reading: FileReading): void {
  const readsStatements = reading.values.size > 0;
  const visit = (node: SyntaxNode): void => {
    if ((node.type === "block" || node.type === SKIPPED_BODY) && !readsStatements) return;
    for (const child of node.children) visit(child);
    if (node.type === "field_declaration") readConstants(node, reading);
    const type = node.type === "class_declaration" ? reading.declaredBy(node.field("name")) : undefined;
    if (type !== undefined) readController(node, type, reading);
    if (readsStatements) readStatementPart(node, reading);
  };
  visit(root);
}

function readStatementPart(node: SyntaxNode, reading: FileReading): void {
  const call = asMethodCall(node);
  if (call) {
    readMapping(call, reading);
    readPipelineCall(call, reading);
  } else if (/^(?:variable_declarator|parameter|implicit_parameter)$/.test(node.type))
    readBuilderVariable(node, reading);
  else if (node.type === "method_declaration") readBuilderResult(node, reading);
  else if (node.type === "assignment_expression") readFallbackPolicy(node, reading);
}

function readConstants(field: SyntaxNode, reading: FileReading): void {
  const declaration = field.child("variable_declaration");
  const isFixed = modifiersOf(field).some((modifier) => modifier === "const" || modifier === "readonly");
  if (!isFixed || !/^string$/i.test(declaration?.field("type")?.text ?? "")) return;
  for (const declarator of declaration?.childrenOfType("variable_declarator") ?? []) {
    const value = initializerOf(declarator);
    if (value) reading.describe(reading.declaredBy(identifierOf(declarator)), { text: pathOf(value, reading) });
  }
}
