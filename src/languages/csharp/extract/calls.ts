import { type Arguments, call, type Expr, first, instance, member, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { readArgumentList, readClosure } from "../../toolkit/walk/functions.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { parametersIn } from "./parameters.js";
import {
  ATTRIBUTE_SUFFIX,
  declaredType,
  identifierOf,
  readType,
  standard,
  typeArgumentsOf,
  typeName,
} from "./types.js";

// What containers, serialisers and mappers call the method that gives a `T`.
const GIVES_ITS_TYPE_ARGUMENT =
  /^(?:Get|Get(?:Required)?(?:Keyed)?Service|Resolve|Create|CreateInstance|Map|Deserialize|DeserializeObject|(?:Get|Read)FromJson)(?:Async)?$/;

export function readArguments(list: SyntaxNode | undefined, callee: Expr, walker: Walker): Arguments {
  const nodes = list?.namedChildren.filter((node) => !node.child("=")) ?? [];
  const written = nodes.map((node) => ({ value: node.children.at(-1), keyword: node.field("name")?.text }));
  return readArgumentList(written, callee, walker);
}

export function readConstruction(type: Expr, list: SyntaxNode | undefined, at: SyntaxNode, walker: Walker): void {
  walker.refer("call", type, at, readArguments(list, type, walker));
}

/** `a.b` and `a?.b` as their two sides. */
export function sidesOf(node: SyntaxNode): [owner: SyntaxNode | undefined, name: SyntaxNode | undefined] {
  if (node.type === "member_access_expression") return [node.field("expression"), node.field("name")];
  return [node.field("condition"), node.child("member_binding_expression")?.field("name")];
}

/** The callee, and its name unless it is a local or has none. */
function readCallee(node: SyntaxNode, walker: Walker): [Expr, SyntaxNode?] {
  if (node.type === "identifier" || node.type === "generic_name") {
    const { text } = identifierOf(node);
    const local = text === "nameof" ? OUTSIDE : walker.scope.find(text);
    return local ? [local] : [{ op: "name", name: text, within: walker.within }, node];
  }
  const [owner, named] = sidesOf(node);
  if (!named) return [walker.read(node)];
  const receiver = walker.read(owner);
  return receiver.op === "function" && named.text === "Invoke"
    ? [receiver]
    : [member(receiver, identifierOf(named).text), named];
}

const readInvocation: Rule = (node, walker) => {
  const target = node.field("function");
  if (!target) return UNKNOWN;
  const [callee, named] = readCallee(target, walker);
  const args = readArguments(node.field("arguments"), callee, walker);
  if (named) walker.refer("call", callee, named, args);
  const typeArguments = named && typeArgumentsOf(named, walker);
  const result = call(callee, args, typeArguments);
  const called = named ? identifierOf(named).text : target.text;
  if (called === "nameof" || called === "ToString") return standard("__string");
  const [made, another] = typeArguments ?? [];
  if (!made || another || !GIVES_ITS_TYPE_ARGUMENT.test(called)) return result;
  return first(result, called.endsWith("Async") ? standard("Task", made) : made);
};

const readCreation: Rule = (node, walker) => {
  const type = node.field("type");
  const list = node.field("arguments");
  const isNamed = type?.type.endsWith("name") || (type?.type === "identifier" && !walker.localType(type.text));
  const value =
    type && isNamed ? instance(typeName(type, walker), typeArgumentsOf(type, walker)) : readType(type, walker);
  if (type && isNamed && value.op === "instance") readConstruction(value.type, list, identifierOf(type), walker);
  else readArguments(list, UNKNOWN, walker);
  walker.read(node.field("initializer"), value);
  return value;
};

/** `new()` calls a constructor by a name that stands elsewhere in the file, or by none that a search could find. */
const readImplicitCreation: Rule = (node, walker, expected = UNKNOWN) => {
  const list = node.child("argument_list");
  if (expected.op === "instance") readConstruction(expected.type, list, node, walker);
  else readArguments(list, expected, walker);
  walker.read(node.child("initializer_expression"), expected);
  return expected;
};

const readAttribute: Rule = (node, walker) => {
  const named = node.field("name") ?? node;
  const { text } = identifierOf(named);
  const type = typeName(named, walker, text.endsWith(ATTRIBUTE_SUFFIX) ? text : text + ATTRIBUTE_SUFFIX);
  const list = node.child("attribute_argument_list");
  typeArgumentsOf(named, walker);
  readConstruction(type, list, identifierOf(named), walker);
  for (const setting of list?.namedChildren.filter((argument) => argument.child("=")) ?? []) {
    walker.refer("reference", member(instance(type), identifierOf(setting).text), setting);
    walker.read(setting.children.at(-1));
  }
  return undefined;
};

const readLambda: Rule = (node, walker, expected) => {
  const single = node.child("implicit_parameter");
  const parameters = (single ? [single] : parametersIn(node.child("parameter_list"))).map((parameter) => ({
    name: identifierOf(parameter),
    declared: declaredType(parameter.field("type"), walker),
  }));
  return readClosure(parameters, node.field("body") ?? node.child("block"), walker, expected);
};

export const CALL_RULES: Record<string, Rule> = {
  invocation_expression: readInvocation,
  object_creation_expression: readCreation,
  implicit_object_creation_expression: readImplicitCreation,
  attribute: readAttribute,
  lambda_expression: readLambda,
  anonymous_method_expression: readLambda,
};
