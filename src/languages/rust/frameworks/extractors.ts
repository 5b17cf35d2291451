import type { Annotation } from "../../control-flow.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";

const WRAPPER = /^(?:\w+::)*(?:Extension|ReqData|TypedHeader)<(.+)>$/;

/** A web framework builds each parameter of a handler from the request, and refuses the request when that fails. */
export function extractorsOf(node: SyntaxNode): Annotation[] {
  const type = node.type === "parameter" ? node.field("type") : undefined;
  if (!type) return [];
  const name = /^[\w:]+/.exec(WRAPPER.exec(type.text)?.[1] ?? type.text)?.[0];
  return name ? [{ start: type.start, end: type.end, name, arguments: [], isParameter: true }] : [];
}
