import { definition, type Expr } from "../../expression.js";
import type { PathText } from "../../routing.js";
import type { FileReading } from "../../toolkit/routes/file-reading.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { argumentValue, lastPart, literalText, STRINGS, stringParts } from "../extract/syntax.js";

/** A class of the file, with its index among the definitions. */
export interface ClassReading {
  node: SyntaxNode;
  index: number;
  methods: { node: SyntaxNode; name: string; index: number }[];
}

export function classesIn(root: SyntaxNode, reading: FileReading): ClassReading[] {
  const declared = (node: SyntaxNode): ClassReading["methods"] => {
    const index = reading.declaredBy(node.field("name"));
    return index === undefined ? [] : [{ node, name: node.field("name")?.text ?? "", index }];
  };
  const classes = root.outermost(({ type }) => type === "class_declaration" || type === "trait_declaration");
  return classes.flatMap(declared).map(({ node, index }) => {
    const methods = node.field("body")?.childrenOfType("method_declaration") ?? [];
    return { node, index, methods: methods.flatMap(declared) };
  });
}

export function isCall({ type }: SyntaxNode): boolean {
  return type.endsWith("call_expression");
}

/** Of a function, a method, a constructed class or an attribute, without its namespace. */
export function calledName(call: SyntaxNode): string {
  return lastPart(call.field("name") ?? call.namedChildren[0] ?? call).text;
}

/** The calls of `a()->b()->c()`, first to last. */
export function chainOf(call: SyntaxNode): SyntaxNode[] {
  const receiver = call.field("object");
  return receiver && isCall(receiver) ? [...chainOf(receiver), call] : [call];
}

/** Those that are passed by position. */
export function argumentsOf(call: SyntaxNode | undefined): SyntaxNode[] {
  const all = call?.child("arguments")?.childrenOfType("argument") ?? [];
  return all.filter((argument) => !argument.field("name")).flatMap((argument) => argumentValue(argument) ?? []);
}

export function argumentNamed(call: SyntaxNode | undefined, name: string, position = -1): SyntaxNode | undefined {
  const named = call?.child("arguments")?.namedChildren.find((argument) => argument.field("name")?.text === name);
  return named ? argumentValue(named) : argumentsOf(call)[position];
}

/** The values of an array, or else the one value. */
export function itemsOf(node: SyntaxNode | undefined): SyntaxNode[] {
  if (node?.type !== "array_creation_expression") return node ? [node] : [];
  return node.namedChildren.flatMap((element) => element.namedChildren.at(-1) ?? []);
}

/** The entries of an array that have a string for a key. */
export function entriesOf(node: SyntaxNode | undefined): Map<string, SyntaxNode> {
  const elements = node?.type === "array_creation_expression" ? node.namedChildren : [];
  return new Map(
    elements.flatMap(({ namedChildren: [key, value] }) => {
      const text = literalText(key);
      return text !== undefined && value ? [[text, value] as const] : [];
    }),
  );
}

export function textsIn(nodes: readonly (SyntaxNode | undefined)[]): string[] {
  return nodes.flatMap(itemsOf).flatMap((item) => literalText(item) ?? []);
}

/** The class that `Order::class` names. */
export function classNamedBy(node: SyntaxNode | undefined, reading: FileReading): Expr | undefined {
  const [scope, constant] = node?.type === "class_constant_access_expression" ? node.namedChildren : [];
  if (!scope || constant?.text !== "class") return undefined;
  if (scope.type !== "relative_scope") return reading.targetOf(lastPart(scope));
  const own = reading.declaredBy(
    scope.closest(({ type }) => /^(?:class|trait)_declaration$/.test(type))?.field("name"),
  );
  return own === undefined ? undefined : definition(own);
}

/** The expressions that a method returns, without those of its closures. */
export function returnedBy(method: SyntaxNode): SyntaxNode[] {
  const ends = method.outermost(({ type }) => type === "return_statement" || type === "anonymous_function");
  return ends.flatMap(({ type, namedChildren }) => (type === "return_statement" ? namedChildren : []));
}

export function attributesOf(declaration: SyntaxNode): SyntaxNode[] {
  return declaration.field("attributes")?.outermost(({ type }) => type === "attribute") ?? [];
}

export function pathOf(node: SyntaxNode | undefined, reading: FileReading): PathText {
  if (!node) return [];
  if (STRINGS.has(node.type))
    return stringParts(node).flatMap((part) => (typeof part === "string" ? [part] : pathOf(part, reading)));
  if (node.child(".")) return node.namedChildren.flatMap((part) => pathOf(part, reading));
  return [{ written: node.text, value: reading.targetOf(lastPart(node)) }];
}
