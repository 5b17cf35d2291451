import { memberOutline, NOTHING, type Outline, unescaped } from "../outline.js";
import type { SyntaxNode } from "./syntax-node.js";
import type { SyntaxTree } from "./tree-sitter.js";

export type ReadOutline = (node: SyntaxNode | undefined) => Outline;

export type OutlineRule = (node: SyntaxNode, read: ReadOutline) => Outline;

/** By the type of node. One without a rule is a name if it holds nothing, and otherwise a group. */
export type OutlineRules = Readonly<Record<string, OutlineRule>>;

export function outlineOf({ root }: Pick<SyntaxTree, "root">, rules: OutlineRules): Outline {
  const read: ReadOutline = (node) => {
    if (!node) return NOTHING;
    const rule = rules[node.type];
    if (rule) return rule(node, read);
    const items = node.namedChildren.map(read);
    if (items.length === 0) return { kind: "name", name: node.text };
    return items.length === 1 ? (items[0] as Outline) : { kind: "group", items };
  };
  return read(root);
}

export const listRule: OutlineRule = (node, read) => ({ kind: "list", items: node.namedChildren.map(read) });

export const nameRule =
  (name: string): OutlineRule =>
  () => ({ kind: "name", name });

export const memberRule =
  (owner: string, member: string): OutlineRule =>
  (node, read) =>
    memberOutline(read(node.field(owner)), node.field(member)?.text ?? "");

export const bindingRule =
  (name: string, value: string): OutlineRule =>
  (node, read) => {
    const [target, assigned] = [node.field(name), read(node.field(value))];
    const appends = node.field("operator")?.text === "+=";
    const result = appends ? textOutline(node, [read(target), assigned]) : assigned;
    return { kind: "binding", name: target?.text ?? "", value: result };
  };

export const loopRule =
  (variables: string, over: string): OutlineRule =>
  (node, read) => ({
    kind: "loop",
    variables: node.field(variables)?.text.match(/\w+/g) ?? [],
    over: read(node.field(over)),
    body: [read(node.field("body"))],
  });

/** `a + b` may join strings. */
export const operatorRule: OutlineRule = (node, read) => {
  const items = [read(node.field("left")), read(node.field("right"))];
  return node.field("operator")?.text === "+" ? textOutline(node, items) : { kind: "group", items };
};

/** A function or closure whose parts have the usual roles. */
export const functionRule: OutlineRule = (node, read) => {
  const list = node.field("parameters");
  const declared = list && list.namedChildren.length === 0 ? [list] : (list?.namedChildren ?? []);
  const parameters = declared.flatMap((parameter) => {
    const names = parameter.fields("name");
    return names.length > 0 ? names.map(({ text }) => text) : [/\w+/.exec(parameter.text)?.[0] ?? ""];
  });
  const { start, end } = node;
  const value: Outline = { kind: "function", parameters, body: [read(node.field("body"))], start, end };
  const name = node.field("name")?.text;
  return name === undefined ? value : { kind: "binding", name, value };
};

export function textOutline({ start, end }: SyntaxNode, parts: (string | Outline)[]): Outline {
  return { kind: "text", parts, start, end };
}

/** A string with `quotes` characters at each end. */
export const stringRule =
  (quotes: number, decode = unescaped): OutlineRule =>
  (node) =>
    textOutline(node, [decode(node.text.slice(quotes, -quotes))]);

export interface CallParts {
  name: SyntaxNode | undefined;
  receiver?: SyntaxNode | undefined;
  arguments: readonly SyntaxNode[];
  /** The name and value of an argument that is passed by name. */
  named?(argument: SyntaxNode): [string, SyntaxNode | undefined] | undefined;
}

export function callOutline(node: SyntaxNode, read: ReadOutline, parts: CallParts): Outline {
  const positional: Outline[] = [];
  const named = new Map<string, Outline>();
  for (const argument of parts.arguments) {
    const [key, value] = parts.named?.(argument) ?? [];
    if (key === undefined) positional.push(read(argument));
    else named.set(key, read(value));
  }
  const name = /^[\w$]+/.exec(parts.name?.text ?? "")?.[0] ?? "";
  const receiver = parts.receiver && read(parts.receiver);
  return { kind: "call", name, receiver, positional, named, start: (parts.name ?? node).start, end: node.end };
}

/** A call whose `function` may be a member, with its owner and its name in these roles. */
export const callRule =
  (owner: string, member: string, named: NonNullable<CallParts["named"]>): OutlineRule =>
  (node, read) => {
    const callee = node.field("function");
    const [name, receiver] = [callee?.field(member) ?? callee, callee?.field(owner)];
    return callOutline(node, read, { name, receiver, arguments: node.field("arguments")?.namedChildren ?? [], named });
  };
