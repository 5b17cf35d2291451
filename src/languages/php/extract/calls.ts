import { type Arguments, call, type Expr, first, instance, member, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { readArgumentList } from "../../toolkit/walk/functions.js";
import { HIDDEN_ARGUMENTS, type Rule, returning, type Walker } from "../../toolkit/walk/walker.js";
import { className, referToClass, valueName } from "./names.js";
import { argumentValue, forTypes, lastPart, NAMES } from "./syntax.js";

// Asked for a class, a service container gives an instance of it.
const CONTAINER = /^(?:app|resolve|make|makeWith|get)$/;

/** Reads the arguments, and records the call if it has a name. `strlen(...)` makes a closure and calls nothing yet. */
function readCall(node: SyntaxNode, callee: Expr, named: SyntaxNode | undefined, walker: Walker): Expr {
  const list = node.child("arguments");
  const written = (list?.childrenOfType("argument") ?? []).map((argument) => ({
    value: argumentValue(argument),
    keyword: argument.field("name")?.text,
  }));
  const isClosure = list?.child("variadic_placeholder") !== undefined;
  const args: Arguments = readArgumentList(written, callee, walker);
  if (isClosure || written.some(({ value }) => value?.type === "variadic_unpacking")) args.spread = true;
  if (named) walker.refer("call", callee, lastPart(named), args);
  if (isClosure) return returning(call(callee, HIDDEN_ARGUMENTS));
  const [asked] = args.positional;
  const isService = asked?.op === "classOf" && CONTAINER.test(named?.text ?? "");
  return isService ? first(call(callee, args), asked.of) : call(callee, args);
}

/** What stands before `::`. Through `static`, a subclass may answer. */
export function readScope(node: SyntaxNode | undefined, walker: Walker): Expr {
  if (!node || !NAMES.has(node.type)) return walker.read(node);
  return /^static$/i.test(node.text) ? { op: "self", declared: walker.self } : referToClass(node, "reference", walker);
}

const readFunctionCall: Rule = (node, walker) => {
  const named = node.field("function") ?? node;
  if (!NAMES.has(named.type)) return readCall(node, walker.read(named), undefined, walker);
  return readCall(node, valueName(named.text, "function", walker), named, walker);
};

const readMethodCall: Rule = (node, walker) => {
  const [scope, named] = [node.field("scope"), node.field("name")];
  const receiver = scope ? readScope(scope, walker) : walker.read(node.field("object"));
  if (named?.type !== "name") {
    walker.read(named);
    return readCall(node, UNKNOWN, undefined, walker);
  }
  const constructs = scope?.text === "parent" && named.text === "__construct" && receiver !== UNKNOWN;
  return readCall(node, constructs ? receiver : member(receiver, named.text), named, walker);
};

/** An attribute is constructed too, once something asks for it. */
const readCreation: Rule = (node, walker) => {
  const [type = node] = node.namedChildren;
  if (type.type === "anonymous_class") return walker.read(type);
  if (!NAMES.has(type.type)) return readCall(node, walker.read(type), undefined, walker);
  const callee = className(type.text, walker);
  readCall(node, callee, callee === UNKNOWN ? undefined : type, walker);
  return /^static$/i.test(type.text) ? { op: "self", declared: walker.self } : instance(callee);
};

export const CALL_RULES: Record<string, Rule> = {
  function_call_expression: readFunctionCall,
  ...forTypes("member_call_expression nullsafe_member_call_expression scoped_call_expression", readMethodCall),
  ...forTypes("object_creation_expression attribute", readCreation),
};
