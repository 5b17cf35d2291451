import type { Framework } from "../../routing.js";
import type { FileReading } from "../../toolkit/routes/file-reading.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { itemsIn } from "../extract/attributes.js";
import { readHandlerAttributes } from "./attribute-routes.js";
import { RouterCalls } from "./routers.js";
import { asCall } from "./syntax.js";

/** Matches every file that may say something about routes. Many take the framework's names from a prelude of their own. */
export const MENTIONS_ROUTES =
  /\b(?:axum|actix_\w+|ServiceConfig|HttpResponse|Responder)\b|Router\b|\bweb::|#\[(?:get|post|put|patch|delete)\("/;

export const WEB_FRAMEWORKS: readonly Framework[] = [
  {
    name: "axum",
    packages: ["axum"],
    declares: /\.route(?:_service)?\(/,
    wires: /\.(?:nest(?:_service)?|(?:route_)?layer|into_make_service\w*)\b|\bserve\(|Router\b/,
    middlewareMethods: ["layer", "call"],
  },
  {
    name: "actix-web",
    packages: ["actix", "actix_web"],
    declares: /\.route\(|\bresource\(|#\[(?:\w+::)?(?:get|post|put|patch|delete|head|options|route)\(/,
    wires: /\.(?:service|configure|wrap(?:_fn)?)\(|\bScope\b|\bHttpServiceFactory\b/,
    middlewareMethods: ["new_transform", "call"],
  },
];

/** Adds the routes of a file's production code, and what runs around them. */
export function readRouting(root: SyntaxNode, reading: FileReading): void {
  const calls = new RouterCalls(reading);
  const readCalls = (node: SyntaxNode): void => {
    for (const child of node.children) readCalls(child);
    const call = asCall(node);
    if (call) calls.read(call);
    else if (node.type === "let_declaration") calls.readVariable(node);
  };
  for (const { node, attributes } of itemsIn(root)) {
    const [body, index] = [node.field("body"), reading.declaredBy(node.field("name"))];
    if (!body || reading.facts.definitions[index ?? -1]?.test) continue;
    if (body.type === "declaration_list") readRouting(body, reading);
    else if (node.type === "function_item" && index !== undefined) {
      readHandlerAttributes(attributes, index, reading);
      readCalls(body);
      calls.readResult(node);
    }
  }
}
