import type * as t from "@babel/types";
import { call, type Expr, member, UNKNOWN } from "../../expression.js";
import type { MiddlewareFact, PathText } from "../../routing.js";
import type { Extractor } from "../extract/extractor.js";
import type { Place } from "../extract/place.js";
import { dottedName, endOf, isFunctionValue, keyName, spanOf, startOf, stringOf, uncast } from "../syntax/nodes.js";
import { localText } from "./path-constants.js";

// Generated code joins thousands of strings, and no path has that many parts.
const MAX_JOINED_CHARACTERS = 300;

// A name in the place of a path, as opposed to the name of middleware: `ROUTES.users`, `basePath`.
const PATH_NAME =
  /(?:^|\.)[A-Z][A-Z\d_]+(?:\.|$)|(?:[pP]ath|[pP]refix|[uU]rl|[bB]ase|[rR]oot|[eE]ndpoint)$|(?:[pP]aths|Urls|Endpoints)\./;

export function isComputedPath(node: t.Node): boolean {
  return node.type === "TemplateLiteral" || node.type === "BinaryExpression" || PATH_NAME.test(dottedName(node) ?? "");
}

export function itemsOf(node: t.Node | null | undefined): t.Node[] {
  if (node?.type === "ArrayExpression") return node.elements.flatMap(itemsOf);
  return node ? [node] : [];
}

export function stringsOf(node: t.Node | undefined): string[] {
  return itemsOf(node).flatMap((item) => stringOf(item) ?? []);
}

/** Reads paths, handlers and middleware from syntax that has been walked already, so it records no references. */
export class RouteArguments {
  constructor(
    private readonly x: Extractor,
    private readonly place: Place,
  ) {}

  path(outer: t.Node): PathText {
    const node = uncast(outer);
    if (node.type === "StringLiteral") return [node.value];
    if (node.type === "TemplateLiteral") {
      const after = (position: number): PathText =>
        node.expressions[position] ? this.path(node.expressions[position]) : [];
      return node.quasis.flatMap(({ value }, position) => [value.raw, ...after(position)]);
    }
    if (isJoined(node)) return [...this.path(node.left), ...this.path(node.right)];
    const local = node.type === "Identifier" ? localText(node.name, this.place.scope) : undefined;
    return [local ?? { written: this.written(node), value: this.value(node) }];
  }

  /** What a constant holds, if it is a string. */
  text(node: t.Node): PathText | undefined {
    const isText = node.type === "StringLiteral" || node.type === "TemplateLiteral" || isJoined(node);
    return isText ? this.path(node) : undefined;
  }

  middleware(nodes: readonly (t.Node | undefined)[]): MiddlewareFact[] {
    return nodes.flatMap(itemsOf).map((item) => {
      const node = uncast(item.type === "SpreadElement" ? item.argument : item);
      if (isFunctionValue(node) || node.type === "ObjectMethod") return { name: "", ...spanOf(node) };
      if (!isCall(node)) return { name: this.written(node), value: this.value(node), ...spanOf(node) };
      return this.called(node, node.arguments);
    });
  }

  /** Takes `withAuth(logged(handler))` apart. */
  unwrap(outer: t.Node): { handler: Expr | undefined; wrappers: MiddlewareFact[] } {
    const node = uncast(outer);
    if (isFunctionValue(node)) return { handler: undefined, wrappers: [] };
    if (node.type !== "CallExpression") return { handler: this.value(node), wrappers: [] };
    if (node.callee.type === "MemberExpression" && keyName(node.callee.property) === "bind")
      return this.unwrap(node.callee.object);
    const inner =
      node.arguments.findLast(isFunctionValue) ?? node.arguments.findLast((it) => isCall(it) || dottedName(it));
    if (!inner) return { handler: this.value(node), wrappers: [] };
    const { handler, wrappers } = this.unwrap(inner);
    const others = node.arguments.filter((argument) => argument !== inner);
    return { handler, wrappers: [this.called(node, others), ...wrappers] };
  }

  value(outer: t.Node): Expr {
    const node = uncast(outer);
    if (node.type === "Identifier") return this.place.scope.find(node.name) ?? this.x.name(node.name, this.place);
    if (node.type === "ThisExpression") return this.place.receiver.self;
    if (isCall(node)) {
      const specifier = dottedName(node.callee) === "require" ? stringOf(node.arguments[0]) : undefined;
      if (specifier !== undefined) return this.x.linkage.module(specifier);
      return call(this.value(node.callee), { positional: node.arguments.map((argument) => this.value(argument)) });
    }
    const name = node.type === "MemberExpression" ? keyName(node.property, node.computed) : undefined;
    return node.type === "MemberExpression" && name !== undefined ? member(this.value(node.object), name) : UNKNOWN;
  }

  written(node: t.Node): string {
    return this.x.file.text.slice(startOf(node), endOf(node));
  }

  private called(node: t.CallExpression | t.NewExpression, shown: readonly t.Node[]): MiddlewareFact {
    const written = shown.map((argument) => this.written(argument)).join(", ");
    return { name: this.written(node.callee), arguments: written, value: this.value(node), ...spanOf(node) };
  }
}

function isCall(node: t.Node): node is t.CallExpression | t.NewExpression {
  return node.type === "CallExpression" || node.type === "NewExpression";
}

function isJoined(node: t.Node): node is t.BinaryExpression {
  return (
    node.type === "BinaryExpression" && node.operator === "+" && endOf(node) - startOf(node) < MAX_JOINED_CHARACTERS
  );
}
