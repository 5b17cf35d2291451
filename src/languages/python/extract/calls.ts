import { type Arguments, builtin, call, type Expr, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { managerFrom } from "../frameworks/django-managers.js";
import { readAnnotation } from "../values/annotations.js";
import { type Mention, mention, use } from "../values/names.js";
import { classOf, itemOf, listOf, returning, tupleOf } from "../values/protocols.js";
import type { Scope } from "../values/scope.js";
import { readParameters } from "./parameters.js";
import { argumentsOf, finalName, isSpecialised, parts, unwrap } from "./syntax.js";
import { addContent } from "./targets.js";

const SAME_ITEMS = new Set(["list", "set", "frozenset", "tuple", "sorted", "reversed", "iter"]);

const PLAIN_RESULTS = new Set(["str", "repr", "int", "float", "bool", "bytes", "len", "open", "format", "range"]);

export const ADDS_ITS_LAST_ARGUMENT = new Set(["append", "appendleft", "add", "insert", "setdefault"]);

export function readCall(node: SyntaxNode, scope: Scope): Expr {
  const wrapped = node.field("function");
  if (!wrapped) return UNKNOWN;
  const calleeNode = unwrap(wrapped);
  const calleeName = calleeNode.type === "call" ? "" : finalName(calleeNode);
  const isBuiltin = calleeNode.type === "identifier" && scope.isBuiltin(calleeName);
  const nodes = argumentsOf(node);
  if (calleeName === "cast" && nodes.length === 2 && /^(?:cast|t\.cast|typing\w*\.cast)$/.test(calleeNode.text)) {
    scope.file.read.expression(calleeNode, scope);
    scope.file.read.expression(nodes[1], scope);
    return readAnnotation(nodes[0], scope);
  }
  const [named = calleeNode, ...written] = isSpecialised(calleeNode) ? parts(calleeNode) : [];
  const callee = mentionCallee(named, scope);
  const typeArguments = written.map((type) => readAnnotation(type, scope));
  const args = readArguments(nodes, callee.value, isBuiltin ? calleeName : undefined, scope);
  use(callee, "call", scope, args);
  if (isBuiltin) return builtinResult(calleeName, args.positional, scope) ?? call(callee.value, args);
  if (callee.value.op === "member") {
    const added = args.positional.at(-1);
    if (added && ADDS_ITS_LAST_ARGUMENT.has(calleeName)) addContent(callee.value.of, added, scope);
  }
  const known = libraryResult(calleeNode, args.positional) ?? managerFrom(callee.value, args.positional);
  return known ?? call(callee.value, args, typeArguments);
}

export function readLambda(node: SyntaxNode, outer: Scope, given: (position: number) => Expr): Expr {
  const scope = outer.inner("inline");
  const parameters = readParameters(node.field("parameters"), outer);
  parameters.forEach(({ name, value }, position) => {
    scope.locals.assign(name, value.op === "unknown" ? given(position) : value);
  });
  return returning(scope.file.read.expression(node.field("body"), scope));
}

function mentionCallee(node: SyntaxNode, scope: Scope): Mention {
  const found = mention(node, scope);
  const { value } = found;
  // `cls(...)` runs the constructor of the class around it.
  if (value.op !== "classOf" || value.of.op !== "self" || value.of.declared.op !== "instance") return found;
  return { ...found, target: value.of.declared.type };
}

function readArguments(nodes: SyntaxNode[], callee: Expr, builtinName: string | undefined, scope: Scope): Arguments {
  const { expression } = scope.file.read;
  const args: Arguments = { positional: [] };
  const lambdas: (() => void)[] = [];
  const iterable = (): Expr => (callee.op === "member" ? callee.of : (args.positional.at(-1) ?? UNKNOWN));
  for (const node of nodes) {
    if (node.type === "keyword_argument") {
      const keyword = node.field("name")?.text ?? "";
      const value = node.field("value");
      args.keywords ??= [];
      args.keywords.push(keyword);
      if (keyword === "key" && value?.type === "lambda") readLambda(value, scope, () => itemOf(iterable()));
      else expression(value, scope);
    } else if (node.type === "list_splat" || node.type === "dictionary_splat") {
      args.spread = true;
      expression(node, scope);
    } else if (node.type === "lambda") {
      // What a callback receives may follow from the arguments after it.
      const position = args.positional.push(returning(UNKNOWN)) - 1;
      const declared: Expr = { op: "parameter", of: callee, index: position, arguments: args };
      const given = (index: number): Expr =>
        builtinName ? itemOf(args.positional[index + 1] ?? UNKNOWN) : { op: "parameter", of: declared, index };
      lambdas.push(() => {
        args.positional[position] = readLambda(node, scope, given);
      });
    } else args.positional.push(expression(node, scope));
  }
  for (const read of lambdas) read();
  return args;
}

function builtinResult(name: string, values: Expr[], scope: Scope): Expr | undefined {
  const [head = UNKNOWN, second = UNKNOWN] = values;
  if (SAME_ITEMS.has(name)) return listOf(itemOf(head));
  if (PLAIN_RESULTS.has(name)) return OUTSIDE;
  switch (name) {
    case "super":
      return scope.owner?.inherited;
    case "type":
      return values.length === 1 ? classOf(head) : UNKNOWN;
    case "next":
    case "min":
    case "max":
      return itemOf(head);
    case "enumerate":
      return listOf(tupleOf([OUTSIDE, itemOf(head)]));
    case "zip":
      return listOf(tupleOf(values.map((value) => itemOf(value))));
    case "filter":
      return listOf(itemOf(second));
    case "map":
      return listOf(call(head));
    case "dict":
      return builtin("dict", UNKNOWN, values.length > 0 ? call({ op: "member", of: head, name: "get" }) : UNKNOWN);
    case "globals":
      scope.file.facts.open = true;
      return OUTSIDE;
    default:
      return undefined;
  }
}

/** Functions of the standard library that hand back what they are given. */
function libraryResult(callee: SyntaxNode, [head]: Expr[]): Expr | undefined {
  if (!head || callee.end - callee.start > "dataclasses.replace".length) return undefined;
  switch (callee.text) {
    case "copy.copy":
    case "copy.deepcopy":
    case "deepcopy":
    case "dataclasses.replace":
      return head;
    case "partial":
    case "functools.partial":
      return returning(call(head));
    default:
      return undefined;
  }
}
