import type { Expr } from "../../expression.js";
import type { MiddlewareFact, PathText } from "../../routing.js";
import { argumentText, type FileReading } from "../../toolkit/routes/file-reading.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";

/** These only hand on the value that they are called on. */
const PASSES_ON = /^(?:clone|into|into_inner|as_str|as_ref|to_owned|to_string)$/;

/** These make middleware of their last argument. */
const ADAPTS = /^from_fn(?:_with_state)?$|^map_(?:request|response)(?:_with_state)?$/;

const FORMAT_SLOT = /(\{\{|\}\}|\{\w*\})/;

export interface Call {
  node: SyntaxNode;
  /** The last name of the function, or the method's. */
  named: SyntaxNode;
  name: string;
  /** The function as written, without its type arguments. */
  callee: SyntaxNode;
  receiver: SyntaxNode | undefined;
  args: SyntaxNode[];
}

export function asCall(node: SyntaxNode | undefined): Call | undefined {
  const written = node?.type === "call_expression" ? node.field("function") : undefined;
  if (!node || !written) return undefined;
  const callee = written.type === "generic_function" ? (written.field("function") ?? written) : written;
  const named = callee.field("field") ?? callee.field("name") ?? callee;
  const receiver = callee.type === "field_expression" ? callee.field("value") : undefined;
  return { node, named, name: named.text, callee, receiver, args: node.field("arguments")?.namedChildren ?? [] };
}

/** The calls of `a().b().c()`, from the first. */
export function chainOf(node: SyntaxNode | undefined): Call[] {
  const chain: Call[] = [];
  for (let call = asCall(node); call; call = asCall(call.receiver)) chain.unshift(call);
  return chain;
}

/** The `let` that an identifier names. */
export function letOf({ type, text, start, parent }: SyntaxNode): SyntaxNode | undefined {
  const declares = (node: SyntaxNode): boolean =>
    node.type === "let_declaration" && node.end <= start && node.field("pattern")?.text === text;
  for (let scope = parent; scope && type === "identifier"; scope = scope.parent) {
    const found = scope.children.findLast(declares);
    if (found) return found;
  }
  return undefined;
}

/** Where a value is written out, behind variables, borrows and clones. */
export function sourceOf(node: SyntaxNode): SyntaxNode {
  const call = asCall(node);
  const isWrapped = node.type === "reference_expression" || node.type === "parenthesized_expression";
  const passed = call && PASSES_ON.test(call.name) ? call.receiver : undefined;
  const inner = isWrapped ? node.namedChildren.at(-1) : (passed ?? letOf(node)?.field("value"));
  return inner ? sourceOf(inner) : node;
}

export function literalText({ type, text }: SyntaxNode): string | undefined {
  return type.endsWith("string_literal") ? text.slice(text.indexOf('"') + 1, text.lastIndexOf('"')) : undefined;
}

export function pathOf(written: SyntaxNode, reading: FileReading): PathText {
  const node = sourceOf(written);
  const literal = literalText(node);
  if (literal !== undefined) return [literal];
  const [template, ...values] =
    node.field("macro")?.text === "format" ? (node.child("token_tree")?.namedChildren ?? []) : [];
  const format = template && literalText(template);
  if (format === undefined) return [{ written: written.text, value: reading.values.get(node) }];
  // The macro's arguments are loose tokens, which can be told apart only when each is one name.
  const names = node.child("token_tree")?.childrenOfType("::").length ? [] : values;
  return format.split(FORMAT_SLOT).map((part, position) => {
    if (position % 2 === 0 || part === "{{" || part === "}}") return position % 2 === 0 ? part : part.slice(1);
    const given = part === "{}" ? names.shift() : undefined;
    const at = given ?? { start: (template as SyntaxNode).start + 2 + format.indexOf(part) };
    return { written: given?.text ?? (part.slice(1, -1) || "…"), value: reading.targetOf(at) };
  });
}

/** What is given to `layer` or `wrap`, outermost first. */
export function middlewareOf(written: SyntaxNode, reading: FileReading): MiddlewareFact[] {
  const node = sourceOf(written);
  const span = { start: node.start, end: node.end };
  const [made, ...settings] = chainOf(node);
  if (node.type === "tuple_expression") return node.namedChildren.flatMap((item) => middlewareOf(item, reading));
  if (node.type === "closure_expression") return [{ name: "", ...span }];
  const macro = node.field("macro");
  if (macro) return [{ name: macro.text, arguments: argumentText(node.child("token_tree")), ...span }];
  if (!made) return [{ name: node.field("name")?.text ?? node.text, value: reading.values.get(node), ...span }];
  if (isLayerStack(node)) {
    const layers = settings.filter(({ name }) => name.endsWith("layer")).flatMap(({ args }) => args);
    return layers.flatMap((layer) => middlewareOf(layer, reading));
  }
  const adapted = ADAPTS.test(made.name) ? made.args.at(-1) : undefined;
  const given = adapted ? made.args.slice(0, -1).map(({ text }) => text) : [argumentText(made.node.field("arguments"))];
  const chained = settings.map(({ named, node: { end } }) =>
    node.text.slice(named.start - node.start, end - node.start),
  );
  const args = [...given, ...chained].filter(Boolean).join(", ").replaceAll(".clone()", "") || undefined;
  if (adapted) return middlewareOf(adapted, reading).map((it) => ({ ...it, arguments: it.arguments ?? args }));
  const name = (made.node.field("function") ?? made.callee).text.replace(/::(?:new|default)$/, "");
  return [{ name, arguments: args, value: runBy(made, reading), ...span }];
}

export function isLayerStack(node: SyntaxNode): boolean {
  return /\bServiceBuilder\b/.test(chainOf(sourceOf(node))[0]?.callee.text ?? "");
}

/** The type of `Auth::new(…)`, the validator of `HttpAuthentication::bearer(validate)`, or else the function called. */
function runBy({ named, name, callee, args }: Call, reading: FileReading): Expr | undefined {
  const target = reading.targetOf(named);
  if (/\bHttpAuthentication::/.test(callee.text)) return args[0] && reading.values.get(args[0]);
  return target?.op === "member" && (name === "new" || name === "default") ? target.of : target;
}
