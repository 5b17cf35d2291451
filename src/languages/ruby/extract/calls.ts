import { remember } from "../../../model/collections.js";
import {
  type Arguments,
  call,
  definition,
  type Expr,
  first,
  instance,
  member,
  name,
  UNKNOWN,
  union,
} from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { RAILS_MACROS, readRailsCall } from "../frameworks/classes.js";
import { constant } from "../modules/specifiers.js";
import { type Call, callOf, isBlock, isMethod, isType, literalOf } from "../syntax.js";
import { MACROS } from "./macros.js";
import { definesStatic } from "./methods.js";
import { constantAt, SELF, selfAt, selfOf } from "./place.js";
import { usualResult, usualYield } from "./results.js";
import { itemOf, listOf, orNamed, slot } from "./values.js";
import { declareParameters, useLocal, variablesOf, widen } from "./variables.js";

const SENDS_SYMBOL = /^(?:send|public_send|__send__|try!?|method)$/;
const CHANGES_SELF = /^(?:instance|class|module)_(?:eval|exec)$/;
const ALL_MACROS = [...MACROS, ...RAILS_MACROS];

const functionNames = new WeakMap<object, Set<string>>();

/** A method without a receiver is the class's, or else one that was defined outside any class. */
function bareCallee({ name: text, node }: Call, walker: Walker): Expr {
  const functions = remember(functionNames, walker.facts, () => {
    const root = node.closest(({ parent }) => !parent) ?? node;
    const methods = root.outermost((it) => isType(it) || isMethod(it)).filter(isMethod);
    return new Set(methods.map((method) => method.field("name")?.text ?? ""));
  });
  const self = walker.scope.find(SELF);
  if (functions.has(text) && !walker.members.some((it) => it.kind === "method" && it.name === text)) return name(text);
  return self ? member(self, text) : constant([], text);
}

/** `super` calls the method that it stands in, and `new` calls the class. */
function calleeOf(site: Call, receiver: Expr, walker: Walker): Expr {
  const { within } = walker;
  if (site.at.type === "super") {
    const method = site.node.closest(isMethod);
    if (!method || within === undefined) return UNKNOWN;
    const bases: Expr = { op: "super", index: within };
    return member(definesStatic(method) ? { op: "classOf", of: bases } : bases, method.field("name")?.text ?? "");
  }
  if (site.name === "new") {
    if (site.receiver && constantAt(site.receiver)) return receiver;
    const isOwnClass = site.receiver ? site.receiver.text === "self.class" : receiver.op === "classOf";
    if (isOwnClass && within !== undefined) return definition(within);
  }
  return site.node.field("receiver") ? member(receiver, site.name) : bareCallee(site, walker);
}

function readArguments(site: Call, receiver: Expr, walker: Walker): Arguments {
  const args: Arguments = { positional: [], keywords: [...site.options.keys()] };
  const mixesIn = /^(?:include|prepend)$/.test(site.name) && !site.receiver && walker.within !== undefined;
  for (const argument of site.node.field("arguments")?.namedChildren ?? []) {
    const mixin = mixesIn ? constantAt(argument) : undefined;
    const value = mixin ? walker.refer("inherit", mixin, argument) : walker.read(argument);
    const passed = argument.type === "block_argument" ? literalOf(argument.namedChildren[0]) : undefined;
    const isKeyword = /symbol$/.test(argument.field("key")?.type ?? "");
    if (passed) walker.refer("call", member(itemOf(receiver), passed), { start: argument.start + 2 });
    else if (/splat|forward|^pair$/.test(argument.type)) args.spread ||= !isKeyword;
    else if (argument.type !== "block_argument") args.positional.push(value);
  }
  if (site.node.type === "super") args.spread = true;
  // A block may run with another `self`, and `new` may be a subclass's.
  args.unchecked = !site.receiver && (site.name === "new" || site.node.closest(isBlock) !== undefined);
  return args;
}

/** A block or lambda whose first parameter receives `given`. */
export function readBlock(block: SyntaxNode | undefined, given: Expr, walker: Walker, self?: Expr): Expr {
  if (!block) return UNKNOWN;
  const inner = walker.inBlock();
  const { within } = walker;
  // A macro runs its block on the class or on an instance, and only its own code says which.
  const isInClassBody = within !== undefined && selfAt(walker).op === "classOf" && !block.closest(isMethod);
  const rebound = self ?? (isInClassBody ? union([selfOf(within, false), selfOf(within, true)]) : undefined);
  if (rebound) inner.scope.declare(SELF, rebound);
  const list = block.field("parameters");
  const hasLocalIt = variablesOf(walker.facts).has(walker.scope.find("it") ?? UNKNOWN);
  if (!list) for (const implicit of hasLocalIt ? ["_1"] : ["_1", "it"]) inner.scope.declare(implicit, given);
  declareParameters(list, inner, (position) => (position === 0 ? given : UNKNOWN));
  return inner.read(block.type === "lambda" ? block.field("body")?.field("body") : block.field("body"));
}

/** What the arguments tell of the receiver, or of the parameters of one of the class's own methods. */
function learnFrom({ name: text, receiver }: Call, values: readonly Expr[], walker: Walker): void {
  const method = text === "new" ? "initialize" : text;
  for (const [position, value] of values.entries()) {
    if (!receiver) slot(walker, `${method} ${position}`).options.push(value);
    else if (/^(?:is_a|kind_of|instance_of)\?$/.test(text)) widen(receiver, instance(value), walker);
    else if (text === "push" || text === "unshift") widen(receiver, listOf(value), walker);
  }
}

export const readCall: Rule = (node, walker) => {
  const site = callOf(node);
  const { within } = walker;
  const constructed = site.name === "new" && site.receiver ? constantAt(site.receiver) : undefined;
  const receiver = constructed ?? (site.receiver ? walker.read(site.receiver) : selfAt(walker));
  if (!site.receiver && within !== undefined && !node.closest(isMethod))
    ALL_MACROS.find(([pattern]) => pattern.test(site.name))?.[1](site, walker, within);
  const callee = calleeOf(site, receiver, walker);
  const args = readArguments(site, receiver, walker);
  walker.refer("call", callee, constructed ? (site.receiver?.field("name") ?? node) : site.at, args);
  learnFrom(site, args.positional, walker);
  const [symbol] = SENDS_SYMBOL.test(site.name) ? site.positional : [];
  const sent = literalOf(symbol);
  const target = symbol && sent ? walker.refer("call", member(receiver, sent), { start: symbol.start + 1 }) : callee;
  const self = CHANGES_SELF.test(site.name) ? receiver : undefined;
  const ofBlock = readBlock(site.block, usualYield(site.name, receiver), walker, self);
  if (site.name === "new") return call(receiver);
  const usual = readRailsCall(site, receiver, args, walker) ?? usualResult(site.name, receiver, ofBlock);
  if (usual) return first(call(target, args), usual);
  return args.positional.length === 0 ? orNamed(call(target, args), site.name, node) : call(target, args);
};

export const readName: Rule = (node, walker, expected) => useLocal(node, walker) ?? readCall(node, walker, expected);
