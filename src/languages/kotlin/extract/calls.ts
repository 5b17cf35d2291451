import {
  type Arguments,
  builtin,
  call,
  type Expr,
  first,
  instance,
  OUTSIDE,
  RECEIVER_INDEX,
  UNKNOWN,
} from "../../expression.js";
import { isCapitalised } from "../../java/extract/imports.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { readArgumentList } from "../../toolkit/walk/functions.js";
import { HIDDEN_ARGUMENTS, type Rule, returning, type Walker } from "../../toolkit/walk/walker.js";
import { addReceiver, bareName, constructorParameters, memberOf } from "./names.js";
import { implyCall } from "./operators.js";
import { bindPattern, readStatements } from "./statements.js";
import { typeArgumentsOf } from "./types.js";

/** The key in the scope for a local function. A variable may have the same name. */
export const functionKey = (name: string): string => `fun ${name}`;

/** The arguments of a call or the like, with the lambda that may follow their brackets. */
function readArguments(node: SyntaxNode, callee: Expr, walker: Walker): Arguments {
  const written = node.child("value_arguments")?.namedChildren ?? [];
  const keywordOf = (argument: SyntaxNode) => (argument.child("=") ? argument.children[0]?.text : undefined);
  const list = written.map((it) => ({ value: it.children.at(-1), keyword: keywordOf(it) }));
  const args = readArgumentList(list, callee, walker);
  args.spread = written.some((argument) => /^\*|^\w+\s*=\s*\*/.test(argument.text));
  const lambda = node.child("annotated_lambda")?.children.at(-1);
  const expected: Expr = { op: "parameter", of: callee, index: args.positional.length, arguments: args };
  if (lambda) args.positional.push(walker.read(lambda, expected));
  return Object.assign(args, { trailing: lambda !== undefined });
}

/** Runs the constructor of this class. */
export function readConstruction(type: Expr, node: SyntaxNode, at: SyntaxNode, walker: Walker): undefined {
  const callee = type.op === "name" || type.op === "member" ? { ...type, typeOnly: true } : type;
  walker.refer("call", callee, at, readArguments(node, callee, walker));
}

const readCall: Rule = (node, walker) => {
  const written = node.field("function") as SyntaxNode;
  const named = written.field("field") ?? written;
  const variable = named === written ? walker.scope.find(named.text) : undefined;
  const local =
    named === written ? (walker.scope.find(functionKey(named.text)) ?? walker.localType(named.text)) : undefined;
  const held = named.type === "identifier" ? (variable?.op === "function" ? variable : local) : walker.read(written);
  const object = held ? undefined : written.field("object");
  const callee = held ?? (object ? memberOf(walker.read(object), named.text, walker) : bareName(named.text, walker));
  const [args, typeArguments] = [readArguments(node, callee, walker), typeArgumentsOf(node, walker)];
  const result = call(callee, args, typeArguments);
  if (held) return held.op === "definition" ? held : result;
  // A variable that cannot be called hides no function, and only its type tells.
  const typed = object ? undefined : (variable ?? constructorParameters(walker).get(named.text));
  if (typed) implyCall(typed, "invoke", named, walker);
  walker.refer("call", callee, named, variable ? { ...args, unchecked: true } : args);
  if (variable) return first(result, call(variable, args));
  if (named.text === "toString") return builtin("String");
  return isCapitalised(named.text) ? first(result, instance(callee, typeArguments)) : result;
};

const readInfix: Rule = (node, walker) => {
  const [left, named, right] = node.children as [SyntaxNode, SyntaxNode, SyntaxNode];
  const callee = memberOf(walker.read(left), named.text, walker);
  const args = readArgumentList([{ value: right }], callee, walker);
  return call(walker.refer("call", callee, named, args), args);
};

/** `::load`, `cart::total` and `Cart::class`. */
export function readCallableReference(owner: Expr | undefined, named: SyntaxNode, walker: Walker): Expr {
  if (named.text === "class") return builtin("Class", instance(owner ?? UNKNOWN));
  const local = owner ? undefined : walker.scope.find(functionKey(named.text));
  const callee = owner ? memberOf(owner, named.text, walker) : bareName(named.text, walker);
  return local ?? returning(call(walker.refer("call", callee, named), HIDDEN_ARGUMENTS));
}

/** Only the type that its place asks for tells whether a lambda has a receiver, and an `it`. */
const readLambda: Rule = (node, walker, expected = UNKNOWN) => {
  const inner = walker.inBlock();
  const parameter = (index: number, otherwise?: Expr): Expr => ({ op: "parameter", of: expected, index, otherwise });
  const receiver = parameter(RECEIVER_INDEX);
  addReceiver(receiver, inner);
  inner.scope.declare("this", parameter(RECEIVER_INDEX, walker.scope.find("this") ?? OUTSIDE));
  const declared = node.child("lambda_parameters")?.namedChildren;
  if (!declared) inner.scope.declare("it", parameter(0, walker.scope.find("it")));
  for (const [index, pattern] of declared?.entries() ?? []) bindPattern(pattern, parameter(index), inner);
  const returns = readStatements(node.namedChildren.slice(declared ? 1 : 0), inner, call(expected, HIDDEN_ARGUMENTS));
  return { op: "function", parameters: [], receiver, returns };
};

const readAnnotation: Rule = (node, walker) => {
  for (const child of node.namedChildren) if (child.role !== "arguments") walker.read(child);
  return void readArguments(node, OUTSIDE, walker);
};

export const CALL_RULES: Record<string, Rule> = {
  call_expression: readCall,
  infix_expression: readInfix,
  lambda_literal: readLambda,
  annotation: readAnnotation,
};
