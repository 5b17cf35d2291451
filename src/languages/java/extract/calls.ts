import {
  type Arguments,
  builtin,
  call,
  definition,
  type Expr,
  instance,
  member,
  name,
  UNKNOWN,
} from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { readArgumentList, readClosure } from "../../toolkit/walk/functions.js";
import { HIDDEN_ARGUMENTS, type Rule, returning, type Walker } from "../../toolkit/walk/walker.js";
import { defineLocalClass, methodKey, readLocalBody } from "./local-classes.js";
import { parameterName, parametersIn, readParameters } from "./parameters.js";
import { lastPart, nameIn, typeArgumentsOf, typeName } from "./types.js";

export function readArguments(list: SyntaxNode | undefined, callee: Expr, walker: Walker): Arguments {
  const args = readArgumentList(list?.namedChildren.map((value) => ({ value })) ?? [], callee, walker);
  return Object.assign(args, { noDefaults: true });
}

/** `Named.super` reaches a default method of that interface, or the base of that outer class. */
export function readReceiver(node: SyntaxNode, object: SyntaxNode, walker: Walker): Expr {
  const value = walker.read(object);
  return object.type !== "super" && node.child("super") ? instance(value) : value;
}

const readInvocation: Rule = (node, walker) => {
  const [object, list] = [node.field("object"), node.field("arguments")];
  const named = node.field("name") ?? node;
  const isOwn = !object || object.type === "this";
  const local = isOwn ? walker.scope.find(methodKey(named.text, list?.namedChildren.length ?? 0)) : undefined;
  const callee =
    local ?? (object ? member(readReceiver(node, object, walker), named.text) : name(named.text, walker.within));
  const args = readArguments(list, callee, walker);
  if (!local) walker.refer("call", callee, named, args);
  return named.text === "toString" ? builtin("String") : call(callee, args, typeArgumentsOf(node, walker));
};

const readCreation: Rule = (node, walker) => {
  const type = node.field("type");
  if (!type) return UNKNOWN;
  const named = nameIn(type);
  const outer = node.children[0]?.named ? walker.read(node.children[0]) : undefined;
  const local = outer ? undefined : walker.localType(named.text);
  const callee = local ?? asClass(outer ? member(outer, named.text) : typeName(named, walker));
  const args = readArguments(node.field("arguments"), callee, walker);
  if (!local) walker.refer("call", callee, lastPart(named), args);
  const value = local ?? instance(callee, typeArgumentsOf(type, walker));
  const body = node.child("class_body");
  if (!body) return value;
  if (!local) walker.refer("inherit", callee, lastPart(named));
  const index = defineLocalClass(body, walker, [value]);
  readLocalBody(body, walker.inType(index));
  return definition(index);
};

/** The name where only a class will do, although a method or field may share it. */
function asClass(expr: Expr): Expr {
  return expr.op === "name" || expr.op === "member" ? { ...expr, typeOnly: true } : expr;
}

/** The class that `this(...)` or `super(...)` constructs. */
function constructedBy(keyword: string, walker: Walker): Expr | undefined {
  const { type } = walker;
  if (keyword === "this") return type?.kind === "class" ? definition(walker.within as number) : undefined;
  const base = type?.bases?.[0];
  return base?.op === "instance" ? asClass(base.type) : undefined;
}

const readConstructorCall: Rule = (node, walker) => {
  const keyword = node.field("constructor") ?? node;
  const callee = constructedBy(keyword.type, walker);
  walker.read(node.field("object"));
  const args = readArguments(node.field("arguments"), callee ?? UNKNOWN, walker);
  if (callee && extendsClass(node.parent, keyword.type)) walker.refer("call", callee, keyword, args);
  return undefined;
};

function extendsClass(body: SyntaxNode | undefined, keyword: string): boolean {
  return keyword === "this" || body?.parent?.parent?.parent?.field("superclass") !== undefined;
}

/** A constructor that calls no other starts with an unwritten `super()`. */
const readConstructorBody: Rule = (node, walker) => {
  const base = extendsClass(node, "super") ? constructedBy("super", walker) : undefined;
  if (base && !node.child("explicit_constructor_invocation")) walker.refer("call", base, node, { positional: [] });
  return walker.readChildren(node);
};

const readMethodReference: Rule = (node, walker) => {
  const [owner, named] = [node.children[0] as SyntaxNode, lastPart(node)];
  const value = walker.read(owner);
  const type = value.op === "instance" && owner.type.endsWith("_type") ? value.type : value;
  const callee = named.type === "new" ? asClass(type) : member(value, named.text);
  if (callee.op === "name" || callee.op === "member") walker.refer("call", callee, named);
  return returning(call(callee, HIDDEN_ARGUMENTS));
};

const readLambda: Rule = (node, walker, expected) => {
  const [list, header] = [node.field("parameters"), walker.inBlock()];
  const head = parametersIn(list)[0];
  const isTyped = head !== undefined && head.field("type")?.text !== "var";
  if (isTyped) readParameters(list, header);
  const names = list?.type === "identifier" ? [list] : (list?.namedChildren.map(parameterName) ?? []);
  return readClosure(isTyped ? [] : names.map((name) => ({ name })), node.field("body"), header, expected);
};

export const CALL_RULES: Record<string, Rule> = {
  method_invocation: readInvocation,
  object_creation_expression: readCreation,
  explicit_constructor_invocation: readConstructorCall,
  constructor_body: readConstructorBody,
  method_reference: readMethodReference,
  lambda_expression: readLambda,
};
