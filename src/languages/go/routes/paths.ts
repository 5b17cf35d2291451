import { type Expr, name, UNKNOWN } from "../../expression.js";
import type { PathText } from "../../routing.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { stringValue } from "../extract/names.js";
import { callOf, elementsOf, exprOf, type RouteFile } from "./route-file.js";

// Locals are made of other locals, which may double at each step.
const MAX_LOCALS = 4;

const METHOD_CONSTANT = /^(?:http\.Method|echo\.)(\w+)$/;

/** A literal, or what `+`, `fmt.Sprintf` and `path.Join` make of literals, locals and constants. */
export function pathOf(node: SyntaxNode | undefined, file?: RouteFile, depth = 0): PathText {
  if (!node) return [];
  const literal = stringValue(node);
  if (literal !== undefined) return [literal];
  const read = (part: SyntaxNode | undefined): PathText => pathOf(part, file, depth);
  if (node.type === "binary_expression") return joinLiterals(node.namedChildren.flatMap(read));
  const { callee, operands = [] } = callOf(node) ?? {};
  if (callee?.text === "path.Join") return joinLiterals(operands.flatMap((part) => ["/", ...read(part)]));
  const format = callee?.text === "fmt.Sprintf" ? stringValue(operands[0]) : undefined;
  if (format !== undefined)
    return joinLiterals(format.split(/%[sv]/).flatMap((text, at) => [text, ...read(operands[at + 1])]));
  const [source, other] = depth < MAX_LOCALS ? (file?.sourcesOf(node) ?? []) : [];
  if (source && !other) return pathOf(source, file, depth + 1);
  const method = node.text.startsWith("http.") ? methodsOf(node)[0] : undefined;
  return [method ?? { written: callee ? `${callee.text}()` : node.text, value: callee ? undefined : constantOf(node) }];
}

/** What a constant or a variable holds, if it is text that a path may be made of. */
export function constantText(node: SyntaxNode | undefined): PathText | undefined {
  if (!node || !/^(?:\w+_string_literal|binary_expression)$/.test(node.type) || !/["`]/.test(node.text))
    return undefined;
  return pathOf(node);
}

/** From `"GET"`, `http.MethodGet` or a list of these. */
export function methodsOf(node: SyntaxNode | undefined): string[] {
  if (node?.type === "composite_literal") return elementsOf(node).flatMap(methodsOf);
  const method = (stringValue(node) ?? METHOD_CONSTANT.exec(node?.text ?? "")?.[1] ?? "").toUpperCase();
  return /^(?:GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS|ANY)$/.test(method) ? [method] : [];
}

/** The walk keeps no values in a file that only holds constants. */
function constantOf(node: SyntaxNode): Expr {
  const value = exprOf(node);
  return value === UNKNOWN && node.type === "identifier" ? name(node.text) : value;
}

function joinLiterals(path: PathText): PathText {
  const joined: PathText[number][] = [];
  for (const part of path) {
    const last = joined.at(-1);
    if (typeof part === "string" && typeof last === "string") joined[joined.length - 1] = last + part;
    else if (part !== "") joined.push(part);
  }
  return joined;
}
