import type * as t from "@babel/types";
import { remember } from "../../../model/collections.js";
import { definition, type Expr, instance, UNKNOWN } from "../../expression.js";
import type { Definition } from "../../facts.js";
import { readComponentDecorator } from "../frameworks/angular.js";
import { readHandler } from "../frameworks/nestjs.js";
import { dottedName, endOf, isFunctionValue, keyName, spanOf, startOf } from "../syntax/nodes.js";
import { instanceReceiver } from "../values/type-members.js";
import type { Extractor } from "./extractor.js";
import { type FunctionNode, groupOverloads } from "./functions.js";
import { accessorParts, addAssignedFields, definitionsUnder, fieldsOf, type MemberSink } from "./members.js";
import { inside, type Place, type Receiver } from "./place.js";

type Member = t.ClassBody["body"][number];
type Method = t.ClassMethod | t.ClassPrivateMethod | t.TSDeclareMethod;
type Property = t.ClassProperty | t.ClassPrivateProperty | t.ClassAccessorProperty;

/** Where the members of one class are read, and where they go. */
interface ClassBody {
  instances: Place;
  statics: Place;
  sink: MemberSink;
}

export class Classes {
  constructor(private readonly x: Extractor) {}

  /** Fills in the definition of a class, and adds its members. */
  read(node: t.Class, index: number, outer: Place): void {
    const { x } = this;
    const type = x.definitionAt(index);
    const own = definition(index);
    const place = inside(outer);
    if (node.id && node.id.name !== type.name) place.scope.declare(node.id.name, own);
    type.typeParameters = x.types.parameters(node.typeParameters, place);
    type.bodyStart = startOf(node.body);
    const { base, bases } = this.heritage(node, place);
    type.bases = bases;
    const inherited: Expr = { op: "super", index };
    const instances = { ...instanceReceiver(index, type.typeParameters), inherited, base, assigned: new Map() };
    const statics = { self: own, inherited: base, ownClass: own };
    readComponentDecorator(x, node, instance(own));
    this.members(node, {
      instances: inside(place, instances),
      statics: inside(place, statics),
      sink: definitionsUnder(x, index),
    });
  }

  /** A class inside a function, as a value. */
  local(node: t.Class, outer: Place): Expr {
    const place = inside(outer);
    this.x.types.parameters(node.typeParameters, place);
    const { base, bases } = this.heritage(node, place);
    const fields = new Map<string, Expr>();
    const self: Expr = { op: "record", fields, rest: bases };
    const value: Expr = { op: "classOf", of: self };
    if (node.id) place.scope.declare(node.id.name, value);
    const instances = inside(place, { self, inherited: bases[0], base, assigned: new Map() });
    this.members(node, { instances, statics: inside(place, { self: value, inherited: base }), sink: fieldsOf(fields) });
    return value;
  }

  private heritage(node: t.Class, place: Place): { base: Receiver["base"]; bases: Expr[] } {
    const { x } = this;
    x.decorate(node.decorators, place);
    const base = node.superClass ? x.expressions.use(node.superClass, place, "inherit") : undefined;
    const bases = base ? [instance(base, x.types.arguments({ typeParameters: node.superTypeParameters }, place))] : [];
    for (const contract of node.implements ?? []) {
      if (contract.type === "TSExpressionWithTypeArguments") bases.push(x.types.heritage(contract, place));
    }
    return { base: base?.op === "name" || base?.op === "member" ? base : undefined, bases };
  }

  private members(node: t.Class, body: ClassBody): void {
    const declared = new Set<string>();
    const sink: MemberSink = (member) => {
      declared.add(member.name);
      return body.sink(member);
    };
    for (const group of groupOverloads(node.body.body, isOverload)) {
      const [member] = group;
      const place = member.type === "StaticBlock" || member.static ? body.statics : body.instances;
      if (member.type === "StaticBlock") this.x.statements.read(member, place);
      else if (member.type === "TSIndexSignature") this.x.types.annotationOf(member, place);
      else if ("params" in member) this.method(node, group as Method[], place, sink);
      else sink(this.property(member, place));
    }
    if (!this.x.file.typed) addAssignedFields(body.instances.receiver, (name) => declared.has(name), body.sink);
  }

  private method(owner: t.Class, overloads: Method[], place: Place, sink: MemberSink): void {
    const node = overloads.at(-1) as Method;
    const callable = this.x.functions.readOverloads(overloads as FunctionNode[], place, { receiver: place.receiver });
    const method = this.member(node, "method", place);
    method.start = startOf(overloads[0] as Method);
    method.constructs = node.kind === "constructor";
    method.abstract = node.abstract ?? false;
    const index = sink(
      Object.assign(method, callable, accessorParts(node.kind ?? "method", callable.signature.returns)),
    );
    if (index !== undefined && node.decorators) readHandler(this.x, owner, node.decorators, index, place);
    node.params.forEach((parameter, position) => {
      if (parameter.type !== "TSParameterProperty") return;
      const { name = "", value } = callable.signature.parameters[position] ?? {};
      sink({ name, kind: "field", ...spanOf(parameter), value });
    });
  }

  private property(node: Property, place: Place): Definition {
    const { x } = this;
    const declared = x.types.declaredFor(node, place);
    if (isFunctionValue(node.value)) {
      const callable = x.functions.read(node.value, place, { expected: declared, receiver: place.receiver });
      return Object.assign(this.member(node, "method", place), callable);
    }
    const field = this.member(node, "field", place);
    const initial = node.value ? x.expressions.read(node.value, place, declared) : undefined;
    const { assigned } = place.receiver;
    field.value = declared ?? initial ?? UNKNOWN;
    if (declared || !assigned || (initial && x.file.typed)) return field;
    x.bodies.watch(field.name);
    const { value } = remember(assigned, field.name, () => ({ ...spanOf(node), value: x.locals.variable(undefined) }));
    if (initial) value.options.push(initial);
    field.value = value;
    return field;
  }

  private member(node: Method | Property, kind: "method" | "field", place: Place): Definition {
    this.x.decorate(node.decorators, place);
    const isPrivate = node.key.type === "PrivateName" || ("accessibility" in node && node.accessibility === "private");
    const name = nameOf(node);
    if (name.startsWith("[")) this.x.expressions.read(node.key, place);
    return {
      name,
      kind,
      start: startOf(node),
      end: endOf(node),
      static: node.static ?? false,
      variant: node.static ? "(static)" : undefined,
      final: isPrivate,
      internal: isPrivate,
      // The `private` keyword does not stop JavaScript, nor `object["name"]`.
      confined: node.key.type === "PrivateName",
      optional: node.optional ?? false,
    };
  }
}

function nameOf(node: Method | Property): string {
  return keyName(node.key, "computed" in node && node.computed) ?? `[${dottedName(node.key) ?? "computed"}]`;
}

function isOverload(before: Member, after: Member): boolean {
  if (before.type !== "TSDeclareMethod" || !("params" in after)) return false;
  return before.kind === after.kind && before.static === after.static && nameOf(before) === nameOf(after);
}
