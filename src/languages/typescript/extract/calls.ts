import type * as t from "@babel/types";
import { type Arguments, builtin, call, type Expr, first, member, OUTSIDE, UNKNOWN } from "../../expression.js";
import { noteCall } from "../frameworks/registry.js";
import { readGlobImport } from "../frameworks/vite-glob.js";
import { isNamed, keyName, startOf, stringOf } from "../syntax/nodes.js";
import { knownResult } from "../values/known-results.js";
import { isOpaque } from "../values/values.js";
import type { Extractor } from "./extractor.js";
import type { Place } from "./place.js";

type Call = t.CallExpression | t.OptionalCallExpression | t.NewExpression;

// The arguments that can hold a callback, and so need to know what is expected of them.
const TAKES_CONTEXT = new Set([
  "ArrowFunctionExpression",
  "FunctionExpression",
  "ObjectExpression",
  "ArrayExpression",
  "ConditionalExpression",
]);

/** Reads everything that runs a function: calls, `new`, tagged templates, decorators and JSX. */
export class Calls {
  constructor(private readonly x: Extractor) {}

  read(node: Call, place: Place): Expr {
    const { x } = this;
    const specifier = stringOf(node.arguments[0]);
    if (specifier !== undefined) {
      if (node.callee.type === "Import") return builtin("Promise", x.linkage.loaded(specifier, node));
      if (isNamed(node.callee, "require")) return x.linkage.loaded(specifier, node);
    }
    if (node.type === "CallExpression") readGlobImport(x, node);
    const args: Arguments = { positional: [], unchecked: !x.file.typed };
    const callee = this.callee(node.callee, place, args);
    const typeArguments = x.types.arguments(node, place);
    this.readArguments(node, callee, args, place);
    if (isOpaque(callee)) return callee;
    const made = { op: "call", callee, arguments: args, typeArguments } as const;
    const result = knownResult(made) ?? made;
    if (node.type !== "OptionalCallExpression") noteCall(x, { node, callee, args: args.positional, result, place });
    return result;
  }

  tagged(node: t.TaggedTemplateExpression, place: Place): Expr {
    const tag = this.x.expressions.use(node.tag, place, "call");
    this.x.expressions.read(node.quasi, place);
    return call(tag, { positional: [], spread: true }, this.x.types.arguments(node, place));
  }

  decorator(node: t.Node, place: Place): void {
    this.x.expressions.use(node, place, "call");
  }

  element(node: t.JSXElement, place: Place): Expr {
    const { expressions, types } = this.x;
    const { name, attributes } = node.openingElement;
    const isTag = name.type === "JSXNamespacedName" || (name.type === "JSXIdentifier" && /^[a-z]/.test(name.name));
    const props: Expr = isTag ? OUTSIDE : { op: "parameter", of: expressions.use(name, place, "call"), index: 0 };
    const expected = (property: string): Expr => (isTag ? OUTSIDE : member(props, property));
    types.arguments(node.openingElement, place);
    for (const attribute of attributes) {
      if (attribute.type === "JSXSpreadAttribute") expressions.read(attribute.argument, place);
      else if (attribute.value) expressions.read(attribute.value, place, expected(String(attribute.name.name)));
    }
    for (const child of node.children) expressions.read(child, place, expected("children"));
    return OUTSIDE;
  }

  private callee(node: t.Node, place: Place, args: Arguments): Expr {
    const { x } = this;
    if (node.type === "Super" || node.type === "ThisExpression") {
      const target = node.type === "Super" ? place.receiver.base : place.receiver.ownClass;
      return target ? x.refer("call", target, startOf(node), args) : UNKNOWN;
    }
    if (node.type === "MemberExpression" && (isNamed(node.property, "call") || isNamed(node.property, "apply"))) {
      const borrowed = x.expressions.use(node.object, place, "call");
      const name = keyName(node.property, node.computed);
      return name ? first(x.expressions.named(borrowed, name, node.property, "call", args), borrowed) : UNKNOWN;
    }
    const callee = x.expressions.use(node, place, "call", args);
    // `require("./start")(app)`
    if (callee.op === "module" && node.type === "CallExpression") x.refer("call", callee, startOf(node), args);
    return callee;
  }

  private readArguments(node: Call, callee: Expr, args: Arguments, place: Place): void {
    for (const argument of node.arguments) {
      if (argument.type === "SpreadElement") args.spread = true;
      const expected: Expr | undefined =
        TAKES_CONTEXT.has(argument.type) && !isOpaque(callee)
          ? { op: "parameter", of: callee, index: args.positional.length, arguments: args }
          : undefined;
      args.positional.push(this.x.expressions.read(argument, place, expected));
    }
  }
}
