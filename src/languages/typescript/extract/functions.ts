import type * as t from "@babel/types";
import { groupBy } from "../../../model/collections.js";
import { builtin, call, DEFAULT_EXPORT, type Expr, first, member, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Definition, Parameter, Signature } from "../../facts.js";
import { mayTakeRouter } from "../routes/router-calls.js";
import type { DocTag } from "../syntax/doc-tags.js";
import { endOf, isNamed, startOf } from "../syntax/nodes.js";
import { anyOf, arrayOf, awaited, functionOf, isOpaque, itemOf } from "../values/values.js";
import type { Extractor } from "./extractor.js";
import { inside, NO_RECEIVER, type Place, type Receiver } from "./place.js";

type TypeSignature =
  | t.TSMethodSignature
  | t.TSFunctionType
  | t.TSConstructorType
  | t.TSCallSignatureDeclaration
  | t.TSConstructSignatureDeclaration;

export type FunctionNode = t.Function | t.TSDeclareFunction | t.TSDeclareMethod | TypeSignature;

/** The parts of a definition that a function gives it. */
export interface Callable extends Pick<Definition, "typeParameters" | "bodyStart"> {
  signature: Signature;
}

export interface FunctionContext {
  /** The function type that it is meant to have. */
  expected?: Expr | undefined;
  receiver?: Receiver | undefined;
}

const FEW_OPTIONS = 4;

/** Reads signatures and bodies. */
export class Functions {
  constructor(private readonly x: Extractor) {}

  closure(node: t.Function, place: Place, expected?: Expr): Expr {
    return functionOf(this.read(node, place, { expected }).signature);
  }

  read(node: FunctionNode, outer: Place, { expected, receiver }: FunctionContext = {}): Callable {
    const { x } = this;
    const place = inside(outer, receiver ?? (node.type === "ArrowFunctionExpression" ? outer.receiver : NO_RECEIVER));
    if (node.type === "FunctionExpression" && node.id) place.scope.declare(node.id.name, OUTSIDE);
    const typeParameters = x.types.parameters(node.typeParameters, place);
    const tags = x.jsDoc.tagsOf(node);
    const parameters = this.parameters("params" in node ? node.params : node.parameters, place, expected, tags);
    const annotation = "params" in node ? node.returnType : node.typeAnnotation;
    const declared = annotation ? x.types.read(annotation, place) : x.jsDoc.typeIn(tags, place, "return");
    const promised = declared ?? (expected && !isOpaque(expected) ? call(expected) : undefined);
    const inferred = "body" in node ? x.bodies.read(node, () => this.body(node, place, promised)) : UNKNOWN;
    const signature = { parameters, returns: declared ?? inferred, checked: x.file.typed && !expected };
    return { signature, typeParameters, bodyStart: "body" in node ? startOf(node.body) : endOf(node) };
  }

  /** Overloads as one function, which takes whatever any of them takes. Callers cannot see the implementation's own signature. */
  readOverloads(nodes: readonly FunctionNode[], place: Place, context?: FunctionContext): Callable {
    const all = nodes.map((node) => this.read(node, place, context));
    const last = all.at(-1) as Callable;
    if (all.length === 1) return last;
    const visible = all.filter((_, position) => !("body" in (nodes[position] as FunctionNode)));
    return {
      signature: mergeSignatures((visible.length > 0 ? visible : all).map(({ signature }) => signature)),
      typeParameters: [...new Set(visible.flatMap(({ typeParameters }) => typeParameters ?? []))],
      bodyStart: last.bodyStart,
    };
  }

  private body(node: t.Function, place: Place, promised: Expr | undefined): Expr {
    const { x } = this;
    const returned: Expr[] = [];
    place.body = { scope: place.scope, returned, expected: promised && node.async ? awaited(promised) : promised };
    if (node.body.type === "BlockStatement") x.statements.readAll(node.body.body, place);
    else returned.push(x.expressions.read(node.body, place, place.body.expected));
    const result = anyOf(returned);
    if (node.body.type === "CallExpression" && node.body.callee.type === "Import") this.lazyDefault(result, node.body);
    if (node.generator) return UNKNOWN;
    return node.async ? builtin("Promise", awaited(result)) : result;
  }

  /** Routers and `lazy()` take `() => import("./page")` for the page's default export. */
  private lazyDefault(promise: Expr, node: t.Node): void {
    const module = promise.op === "instance" ? promise.typeArguments?.[0] : undefined;
    if (module) this.x.refer("reference", member(module, DEFAULT_EXPORT), startOf(node));
  }

  private parameters(
    nodes: readonly t.Node[],
    place: Place,
    expected: Expr | undefined,
    tags?: readonly DocTag[],
  ): Parameter[] {
    const parameters: Parameter[] = [];
    for (const node of nodes) {
      if (isNamed(node, "this")) {
        place.receiver = { ...place.receiver, self: this.x.types.annotationOf(node, place) ?? UNKNOWN };
      } else {
        const index = parameters.length;
        const given: Expr =
          expected && !isOpaque(expected) ? { op: "parameter", of: expected, index } : (expected ?? UNKNOWN);
        parameters.push(this.parameter(node, given, place, tags));
      }
    }
    return parameters;
  }

  private parameter(outer: t.Node, given: Expr, place: Place, tags?: readonly DocTag[]): Parameter {
    const { x } = this;
    const node = outer.type === "TSParameterProperty" ? outer.parameter : outer;
    const pattern = node.type === "AssignmentPattern" ? node.left : node;
    for (const part of outer === pattern ? [outer] : new Set([outer, node, pattern])) {
      if ("decorators" in part) x.decorate(part.decorators, place);
    }
    const isRest = node.type === "RestElement";
    const named = pattern.type === "RestElement" ? pattern.argument : pattern;
    const name = named.type === "Identifier" ? named.name : "";
    const declared = x.types.annotationOf(pattern, place) ?? x.jsDoc.typeIn(tags, place, "param", name);
    const fallback = node.type === "AssignmentPattern" ? x.expressions.read(node.right, place, declared) : UNKNOWN;
    const inferred = isOpaque(fallback) ? given : first(given, fallback);
    const typed = declared ?? (isRest ? arrayOf(given) : inferred);
    const value: Expr = typed === UNKNOWN && mayTakeRouter(name) ? { op: "unknown" } : typed;
    x.locals.bind(pattern, value, place, (local, held) => place.scope.declare(local.name, held));
    return {
      name,
      value: isRest ? restItem(value) : value,
      optional: node !== pattern || ("optional" in node && node.optional === true) || x.types.mayBeVoid(pattern),
      rest: isRest ? "positional" : undefined,
    };
  }
}

/** Keeps the `T` of `...items: T[]` in sight, so that a call can infer it. */
function restItem(list: Expr): Expr {
  if (list.op === "record" && list.fields.has("0")) return anyOf([...list.fields.values()]);
  return (list.op === "instance" && list.type.op === "member" && list.typeArguments?.[0]) || itemOf(list);
}

function mergeSignatures(signatures: readonly Signature[]): Signature {
  const length = signatures.reduce((most, { parameters }) => Math.max(most, parameters.length), 0);
  const hasRest = signatures.some(({ parameters }) => parameters.at(-1)?.rest);
  const parameters = Array.from({ length }, (_, position): Parameter => {
    const options = signatures.flatMap((signature) => signature.parameters[position] ?? []);
    return {
      name: options[0]?.name ?? "",
      value: anyOverload(options.map(({ value }) => value)),
      optional: options.length < signatures.length || options.some(({ optional, rest }) => optional || rest),
      rest: hasRest && position === length - 1 ? "positional" : undefined,
    };
  });
  return {
    parameters,
    returns: anyOverload(signatures.map(({ returns }) => returns)),
    checked: signatures[0]?.checked,
  };
}

/** Overloads mostly repeat a few types with other arguments, so in a long run the first use of each stands for the rest. */
function anyOverload(values: readonly Expr[]): Expr {
  const options = values.flatMap((value) => (value.op === "union" ? value.options : value));
  if (options.length <= FEW_OPTIONS) return anyOf(options);
  return anyOf([...groupBy(options, typeOf).values()].map(([option]) => option as Expr));
}

function typeOf(value: Expr): Expr {
  if (value.op === "record" && value.rest?.[0]) return typeOf(value.rest[0]);
  return value.op === "instance" ? value.type : value;
}

/** Each declaration with the overloads that follow it. */
export function groupOverloads<T>(items: readonly T[], isOverloadOf: (before: T, after: T) => boolean): [T, ...T[]][] {
  const groups: [T, ...T[]][] = [];
  for (const item of items) {
    const group = groups.at(-1);
    if (group && isOverloadOf(group.at(-1) as T, item)) group.push(item);
    else groups.push([item]);
  }
  return groups;
}
