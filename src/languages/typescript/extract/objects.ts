import type * as t from "@babel/types";
import { definition, type Expr, first, member, UNKNOWN } from "../../expression.js";
import type { Definition } from "../../facts.js";
import { noteObject } from "../frameworks/registry.js";
import { RouteArguments } from "../routes/arguments.js";
import { isFunctionValue, keyName, spanOf, uncast } from "../syntax/nodes.js";
import { functionOf, isOpaque, itemOf } from "../values/values.js";
import type { Extractor } from "./extractor.js";
import { accessorParts } from "./members.js";
import type { Place, Receiver } from "./place.js";

type Property = t.ObjectMethod | t.ObjectProperty;

/** Reads object literals: as plain values, or as the members of a module-level definition. */
export class Objects {
  constructor(private readonly x: Extractor) {}

  literal(node: t.ObjectExpression, place: Place, expected: Expr | undefined): Expr {
    const fields = new Map<string, Expr>();
    const rest: Expr[] = [];
    const record: Expr = { op: "record", fields, rest };
    const receiver = { self: expected && !isOpaque(expected) ? first(expected, record) : record };
    for (const property of node.properties) {
      if (property.type === "SpreadElement") {
        rest.unshift(this.x.expressions.read(property.argument, place, expected));
        continue;
      }
      const name = this.nameOf(property, place);
      const value = this.heldBy(property, place, receiver, expectedOf(expected, name));
      if (name === undefined) rest.push(UNKNOWN);
      else if (property.type !== "ObjectMethod" || property.kind !== "set") fields.set(name, value);
    }
    noteObject(this.x, node, record, place);
    return record;
  }

  /** Makes each property a member of `parent`. Gives what else the object takes members from. */
  members(node: t.ObjectExpression, parent: number, place: Place, expected?: Expr, receiver?: Receiver): Expr[] {
    const self = receiver ?? { self: definition(parent) };
    const others: Expr[] = [];
    for (const property of node.properties) {
      const name = property.type === "SpreadElement" ? undefined : this.nameOf(property, place);
      if (property.type === "SpreadElement") others.unshift(this.x.expressions.read(property.argument, place));
      else if (name === undefined) {
        this.heldBy(property, place, self, expectedOf(expected, name));
        others.push(UNKNOWN);
      } else if (name === "constructor") this.heldBy(property, place, self, undefined);
      else {
        const index = this.x.define({ name, kind: "field", parent, ...spanOf(property) });
        this.fill(index, property, place, self, expectedOf(expected, name));
      }
    }
    return others;
  }

  /** Completes the definition that a property became. */
  fill(index: number, property: Property, place: Place, receiver: Receiver, expected?: Expr): void {
    const target = this.x.definitionAt(index);
    const method = methodOf(property);
    if (method) Object.assign(target, this.method(method, place, receiver, expected));
    else if (property.type === "ObjectProperty") this.hold(index, property.value, place, undefined, expected);
  }

  method(node: t.Function, place: Place, receiver: Receiver, expected?: Expr): Partial<Definition> {
    const isArrow = node.type === "ArrowFunctionExpression";
    const callable = this.x.functions.read(node, place, { expected, receiver: isArrow ? undefined : receiver });
    const accessor = node.type === "ObjectMethod" ? accessorParts(node.kind, callable.signature.returns) : undefined;
    return { kind: "method", ...callable, ...accessor };
  }

  /** Gives a variable or field its value. The methods of an object literal become symbols of their own. */
  hold(index: number, node: t.Node, place: Place, declared?: Expr, expected?: Expr): void {
    const target = this.x.definitionAt(index);
    const object = uncast(node);
    if (object.type !== "ObjectExpression" || !hasMethods(object)) {
      const value = this.x.expressions.read(node, place, declared ?? expected);
      target.value = declared ?? value;
      target.text = new RouteArguments(this.x, place).text(object);
      return;
    }
    const contracts = [declared, ...this.casts(node, place), expected].filter((type) => type !== undefined);
    target.bases = [...this.members(object, index, place, contracts[0]), ...contracts];
  }

  /** The types in the casts around an expression. */
  casts(node: t.Node, place: Place): Expr[] {
    if (uncast(node) === node || !("expression" in node) || typeof node.expression !== "object") return [];
    const type = "typeAnnotation" in node ? this.x.types.ofCast(node, place) : undefined;
    return [...(type ? [type] : []), ...this.casts(node.expression, place)];
  }

  private nameOf({ key, computed }: Property, place: Place): string | undefined {
    const name = keyName(key, computed);
    if (name === undefined) this.x.expressions.read(key, place);
    return name;
  }

  private heldBy(property: Property, place: Place, receiver: Receiver, expected: Expr | undefined): Expr {
    const method = methodOf(property);
    if (!method) return this.x.expressions.read((property as t.ObjectProperty).value, place, expected);
    const { signature, value } = this.method(method, place, receiver, expected);
    return value ?? (signature ? functionOf(signature) : UNKNOWN);
  }
}

export function methodOf(property: Property): t.Function | undefined {
  if (property.type === "ObjectMethod") return property;
  return isFunctionValue(property.value) ? property.value : undefined;
}

function hasMethods(node: t.ObjectExpression): boolean {
  return node.properties.some((property) => {
    if (property.type === "SpreadElement" || property.computed) return false;
    const value = property.type === "ObjectProperty" ? uncast(property.value) : undefined;
    return methodOf(property) !== undefined || (value?.type === "ObjectExpression" && hasMethods(value));
  });
}

function expectedOf(object: Expr | undefined, name: string | undefined): Expr | undefined {
  if (!object || isOpaque(object)) return object;
  return name === undefined ? itemOf(object) : member(object, name);
}
