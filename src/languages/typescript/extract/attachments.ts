import type * as t from "@babel/types";
import { remember } from "../../../model/collections.js";
import { DEFAULT_EXPORT, definition, type Expr, instance } from "../../expression.js";
import type { Span } from "../../facts.js";
import { dottedName, endOf, isFunctionValue, isNamed, spanOf, startOf } from "../syntax/nodes.js";
import { instanceReceiver } from "../values/type-members.js";
import type { Extractor } from "./extractor.js";
import { addAssignedFields, definitionsUnder } from "./members.js";
import type { Place, Receiver } from "./place.js";

/** The left side of `Queue.prototype.push = …` or `app.listen = …`. */
interface Slot {
  owner: number;
  onPrototype: boolean;
  /** Undefined for the prototype as a whole. */
  name: string | undefined;
}

/** Reads the top-level assignments with which JavaScript builds classes, objects and exports piece by piece. */
export class Attachments {
  private readonly constructors = new Set<string>();
  private readonly owners = new Map<string, number>();
  private readonly receivers = new Map<number, Receiver>();

  constructor(private readonly x: Extractor) {}

  /** Finds the functions that are used as classes. */
  survey(statements: readonly t.Statement[]): void {
    if (this.x.file.typed) return;
    for (const statement of statements) {
      const node = statement.type === "ExpressionStatement" ? statement.expression : undefined;
      const subject =
        node?.type === "CallExpression" ? node.arguments[0] : node?.type === "AssignmentExpression" && node.left;
      const [owner, second] = (subject && dottedName(subject)?.split(".")) || [];
      if (owner && (second === "prototype" || (node && isInherits(node)))) this.constructors.add(owner);
    }
  }

  isConstructor(name: string | undefined): boolean {
    return name !== undefined && this.constructors.has(name);
  }

  noteOwner(name: string, index: number): void {
    this.owners.set(name, index);
  }

  ownerNamed(name: string): number | undefined {
    return this.owners.get(name);
  }

  instancesOf(index: number): Receiver {
    return remember(this.receivers, index, () => ({ ...instanceReceiver(index, undefined), assigned: new Map() }));
  }

  /** The value in `var app = module.exports = {}`, with the variable exported on the way. */
  throughExports(node: t.Node, variable: Expr): t.Node {
    if (node.type !== "AssignmentExpression" || node.operator !== "=") return node;
    const name = this.x.commonJs.exportedName(node.left);
    if (name !== undefined) this.x.commonJs.addExport(name, variable, node.left);
    return name !== undefined || isNamed(node.left, "exports") ? this.throughExports(node.right, variable) : node;
  }

  /** Says whether the statement was one of its own. */
  read(statement: t.Statement, place: Place): boolean {
    if (statement.type !== "ExpressionStatement") return false;
    const node = statement.expression;
    if (node.type === "CallExpression") return this.inheritance(node, place);
    return this.assignment(node, statement, spanOf(statement), place) !== undefined;
  }

  finish(): void {
    if (this.receivers.size === 0) return;
    const declared = new Set(this.x.facts.definitions.map(({ parent, name }) => `${parent} ${name}`));
    for (const [index, receiver] of this.receivers) {
      addAssignedFields(receiver, (name) => declared.has(`${index} ${name}`), definitionsUnder(this.x, index));
    }
  }

  /** Gives what was defined or exported. In `a.x = a.y = function () {}`, `y` is the method and `x` refers to it. */
  private assignment(node: t.Node, whole: t.Node, span: Span, place: Place): Expr | undefined {
    const { x } = this;
    if (node.type !== "AssignmentExpression" || node.operator !== "=") return undefined;
    const { left, right } = node;
    if (isNamed(left, "exports")) return this.assignment(right, whole, span, place);
    const exported = x.commonJs.exportedName(left);
    const slot = exported === undefined ? this.slotOf(left) : undefined;
    if (exported === undefined && !slot) return undefined;
    const value = right.type === "AssignmentExpression" && isNamed(right.left, "exports") ? right.right : right;
    const inner = this.assignment(value, value, { start: startOf(value), end: span.end }, place);
    if (slot) return inner ? this.alias(slot, inner, left, value) : this.attach(slot, value, span, place);
    if (inner) x.commonJs.addExport(exported as string, inner, left);
    return inner ?? x.commonJs.readExport(exported as string, value, whole, span, place);
  }

  private slotOf(node: t.Node): Slot | undefined {
    const parts = dottedName(node)?.split(".") ?? [];
    const owner = this.owners.get(parts[0] ?? DEFAULT_EXPORT);
    const onPrototype = parts[1] === "prototype";
    if (owner === undefined || parts.length < 2 || parts.length > (onPrototype ? 3 : 2)) return undefined;
    return { owner, onPrototype, name: parts[onPrototype ? 2 : 1] };
  }

  private attach({ owner, onPrototype, name }: Slot, node: t.Node, span: Span, place: Place): Expr | undefined {
    const { x } = this;
    const receiver = onPrototype ? this.instancesOf(owner) : { self: definition(owner) };
    if (name === undefined) {
      this.extend(owner, node, place);
      return definition(owner);
    }
    const isMethod = isFunctionValue(node);
    if (!isMethod && (x.file.typed || name === "constructor")) return undefined;
    const isStatic = !onPrototype && x.definitionAt(owner).kind !== "variable";
    const index = x.define({ name, kind: "field", parent: owner, static: isStatic, ...span });
    if (isMethod) Object.assign(x.definitionAt(index), x.objects.method(node, place, receiver));
    else x.objects.hold(index, node, place);
    return definition(index);
  }

  private alias({ owner, name }: Slot, original: Expr, left: t.Node, right: t.Node): Expr {
    if (name === undefined || original.op !== "definition") return original;
    const { kind, signature, value, static: isStatic } = this.x.definitionAt(original.index);
    const span = { start: startOf(left), end: startOf(right) };
    this.x.define({
      name,
      kind: signature ? "method" : "field",
      parent: owner,
      signature,
      value,
      static: isStatic,
      ...span,
    });
    if (kind !== "field") this.x.refer("reference", original, endOf(left) - name.length);
    return original;
  }

  /** Gives a prototype the members of an object literal, or a base. */
  private extend(owner: number, node: t.Node, place: Place): void {
    const { x } = this;
    const isCreate = node.type === "CallExpression" && dottedName(node.callee) === "Object.create";
    const bases =
      node.type === "ObjectExpression"
        ? x.objects.members(node, owner, place, undefined, this.instancesOf(owner))
        : [x.expressions.read((isCreate && node.arguments[0]) || node, place)];
    this.addBases(owner, bases);
  }

  private inheritance(node: t.CallExpression, place: Place): boolean {
    const [subject, source] = node.arguments;
    if (!subject || !source || node.arguments.length > 2) return false;
    const heir = isInherits(node) ? this.owners.get(dottedName(subject) ?? "") : undefined;
    if (heir !== undefined) {
      this.addBases(heir, [instance(this.x.expressions.use(source, place, "inherit"))]);
      return true;
    }
    const callee = dottedName(node.callee);
    const slot = callee === "Object.assign" || callee === "Object.setPrototypeOf" ? this.slotOf(subject) : undefined;
    if (!slot || slot.name !== undefined) return false;
    this.extend(slot.owner, source, place);
    return true;
  }

  private addBases(owner: number, bases: Expr[]): void {
    const type = this.x.definitionAt(owner);
    type.bases = [...(type.bases ?? []), ...bases];
  }
}

function isInherits(node: t.Node): boolean {
  return node.type === "CallExpression" && dottedName(node.callee)?.split(".").at(-1) === "inherits";
}
