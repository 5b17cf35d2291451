import type * as t from "@babel/types";
import { type Arguments, type Expr, instance, member, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Reference } from "../../facts.js";
import { IMPORT_META, IMPORT_META_MODULE } from "../modules/specifiers.js";
import { childrenOf, isNamed, keyName, keyOffset, startOf } from "../syntax/nodes.js";
import { anyOf, arrayOf, awaited, isOpaque, itemAt, itemOf, listOf } from "../values/values.js";
import type { Extractor } from "./extractor.js";
import type { Place } from "./place.js";

type Member = t.MemberExpression | t.OptionalMemberExpression;

/** How a name is used. `owner` is the `a` of `a.b`. */
export type Use = Reference["kind"] | "owner";

// A longer list is data, and its first items stand for the rest.
const TYPED_ITEMS = 8;

/** Records the references in an expression, and says where its value comes from. */
export class Expressions {
  constructor(private readonly x: Extractor) {}

  /** @param expected What its context declares it to be, which types the parameters of callbacks. */
  read(node: t.Node, place: Place, expected?: Expr): Expr {
    const { x } = this;
    switch (node.type) {
      case "Identifier":
        return this.identifier(node, place, "reference");
      case "MemberExpression":
      case "OptionalMemberExpression":
        return this.member(node, place, "reference");
      case "CallExpression":
      case "OptionalCallExpression":
      case "NewExpression":
        return x.calls.read(node, place);
      case "StringLiteral":
      case "NumericLiteral":
      case "BooleanLiteral":
      case "NullLiteral":
      case "RegExpLiteral":
      case "BigIntLiteral":
      case "JSXText":
        return OUTSIDE;
      case "ThisExpression":
        return place.receiver.self;
      case "Super":
        return place.receiver.inherited ?? UNKNOWN;
      case "ArrowFunctionExpression":
      case "FunctionExpression":
        return x.functions.closure(node, place, expected);
      case "ObjectExpression":
        return x.objects.literal(node, place, expected);
      case "ArrayExpression":
        return this.array(node, place, expected);
      case "ClassExpression":
        return x.classes.local(node, place);
      case "AssignmentExpression":
        return x.locals.assign(node, place);
      case "AwaitExpression":
        return awaited(this.read(node.argument, place));
      case "TSNonNullExpression":
      case "JSXExpressionContainer":
        return this.read(node.expression, place, expected);
      case "TSAsExpression":
      case "TSTypeAssertion":
      case "TSSatisfiesExpression":
      case "TypeCastExpression":
        return this.cast(node, place, expected);
      case "TSInstantiationExpression":
        x.types.arguments(node, place);
        return this.read(node.expression, place);
      case "TaggedTemplateExpression":
        return x.calls.tagged(node, place);
      case "JSXElement":
        return x.calls.element(node, place);
      default:
        return this.operation(node, place, expected);
    }
  }

  /** Reads an expression whose last name is used in the given way. */
  use(node: t.Node, place: Place, use: Use, args?: Arguments): Expr {
    switch (node.type) {
      case "Identifier":
      case "JSXIdentifier":
        return this.identifier(node, place, use, args);
      case "MemberExpression":
      case "OptionalMemberExpression":
        return this.member(node, place, use, args);
      case "JSXMemberExpression":
        return this.named(this.use(node.object, place, "owner"), node.property.name, node.property, use, args);
      case "TSQualifiedName":
        return this.named(this.use(node.left, place, use === "type" ? use : "owner"), node.right.name, node.right, use);
      case "TSNonNullExpression":
        return this.use(node.expression, place, use, args);
      default:
        return this.read(node, place);
    }
  }

  private identifier(node: t.Identifier | t.JSXIdentifier, place: Place, use: Use, args?: Arguments): Expr {
    const { x } = this;
    const { name } = node;
    const local = place.scope.find(name);
    if (local) {
      if (x.locals.isAlias(local) && (use === "call" || use === "inherit")) x.refer(use, local, startOf(node), args);
      else if (local.op === "module" && use === "reference") x.commonJs.useWhole(local, node);
      return local;
    }
    if (name === "undefined") return OUTSIDE;
    if (name === "this") return place.receiver.self;
    if (name === "exports") return x.commonJs.exportsObject(use);
    const required = use === "reference" ? x.commonJs.moduleNamed(name) : undefined;
    if (required) x.commonJs.useWhole(required, node);
    return x.refer(use === "owner" ? "reference" : use, x.name(name, place), startOf(node), args);
  }

  private member(node: Member, place: Place, use: Use, args?: Arguments): Expr {
    const { object, property } = node;
    const name = keyName(property, node.computed);
    if (name === undefined) {
      const owner = this.read(object, place);
      this.read(property, place);
      return itemOf(owner);
    }
    if (name === "exports" && isNamed(object, "module")) return this.x.commonJs.exportsObject(use);
    const owner = this.use(object, place, "owner");
    if (property.type === "NumericLiteral") return itemAt(owner, name);
    if (name === "prototype") return instance(owner);
    if (name === "constructor") return { op: "classOf", of: owner };
    const value = this.named(owner, name, property, use, args);
    return (use !== "call" && this.x.narrowing.ofProperty(node, name, place)) || value;
  }

  /** A member of something already read. */
  named(owner: Expr, name: string, key: t.Node, use: Use, args?: Arguments): Expr {
    if (owner === OUTSIDE || (owner === UNKNOWN && use !== "call")) return owner;
    return this.x.refer(use === "owner" ? "reference" : use, member(owner, name), keyOffset(key), args);
  }

  private array(node: t.ArrayExpression, place: Place, expected: Expr | undefined): Expr {
    const expectedItem = expected && itemOf(expected);
    const items: Expr[] = [];
    let hasPositions = node.elements.length <= TYPED_ITEMS;
    for (const element of node.elements) {
      const isSpread = element?.type === "SpreadElement";
      if (isSpread) hasPositions = false;
      const item = isSpread
        ? itemOf(this.read(element.argument, place))
        : element && this.read(element, place, expectedItem);
      if (items.length < TYPED_ITEMS) items.push(item ?? OUTSIDE);
    }
    if (items.length === 0) return arrayOf(UNKNOWN);
    const item = anyOf(items);
    return hasPositions && !isOpaque(item) ? listOf(items) : arrayOf(item);
  }

  private cast(
    node: t.TSAsExpression | t.TSTypeAssertion | t.TSSatisfiesExpression | t.TypeCastExpression,
    place: Place,
    expected: Expr | undefined,
  ): Expr {
    const type = this.x.types.ofCast(node, place);
    const value = this.read(node.expression, place, type ?? expected);
    return type && node.type !== "TSSatisfiesExpression" ? type : value;
  }

  private operation(node: t.Node, place: Place, expected: Expr | undefined): Expr {
    switch (node.type) {
      case "LogicalExpression": {
        const left = this.read(node.left, place, expected);
        const after = node.operator === "??" ? place : this.x.narrowing.given(node.left, node.operator === "&&", place);
        const right = this.read(node.right, after, expected);
        return node.operator === "&&" ? right : anyOf([left, right]);
      }
      case "ConditionalExpression":
        this.read(node.test, place);
        return anyOf([
          this.read(node.consequent, this.x.narrowing.given(node.test, true, place), expected),
          this.read(node.alternate, this.x.narrowing.given(node.test, false, place), expected),
        ]);
      case "BinaryExpression": {
        // Generated code joins thousands of strings, which would overflow the stack.
        let operand: t.Node = node;
        for (; operand.type === "BinaryExpression"; operand = operand.left) this.read(operand.right, place);
        this.read(operand, place);
        return OUTSIDE;
      }
      case "UnaryExpression":
      case "UpdateExpression":
        this.read(node.argument, place);
        return OUTSIDE;
      case "TemplateLiteral":
        for (const part of node.expressions) this.read(part, place);
        return OUTSIDE;
      case "SequenceExpression":
        return node.expressions.map((part) => this.read(part, place)).at(-1) ?? UNKNOWN;
      case "MetaProperty":
        return node.meta.name === "import"
          ? instance(member(this.x.linkage.module(IMPORT_META_MODULE), IMPORT_META))
          : UNKNOWN;
      case "PrivateName":
        return OUTSIDE;
      default:
        for (const child of childrenOf(node)) this.read(child, place);
        return UNKNOWN;
    }
  }
}
