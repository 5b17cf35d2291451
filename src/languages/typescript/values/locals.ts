import type * as t from "@babel/types";
import { remember } from "../../../model/collections.js";
import { type Expr, first, OUTSIDE, UNKNOWN, type Union } from "../../expression.js";
import type { Scope } from "../../toolkit/walk/scope.js";
import type { Extractor } from "../extract/extractor.js";
import type { Place } from "../extract/place.js";
import { noteLocalText } from "../routes/path-constants.js";
import { keyName, spanOf } from "../syntax/nodes.js";
import { isOpaque, itemAt } from "./values.js";

/** Receives each name of a pattern, with its value and the part of the pattern that it stands in. */
export type Declare = (name: t.Identifier, value: Expr, part: t.Node) => void;

// Later assignments rarely bring a new type, and each costs the resolver work.
const MAX_ASSIGNMENTS = 8;

/** Keeps track of what locals hold, through patterns and assignments. */
export class Locals {
  /** Stand for names that are in sight before their declaration has been read. */
  private readonly hoisted = new Set<Expr>();
  private readonly assignable = new Set<Expr>();
  private readonly aliases = new Set<Expr>();
  private readonly moduleLevel = new Map<Expr, Union>();

  constructor(private readonly x: Extractor) {}

  hoist(name: string, scope: Scope): void {
    const placeholder: Expr = { op: "union", options: [] };
    this.hoisted.add(placeholder);
    this.assignable.add(placeholder);
    scope.declare(name, placeholder);
  }

  /** Declares a name that was hoisted, so that closures above the declaration learn its value too. */
  settle(name: string, value: Expr, scope: Scope): void {
    const placeholder = scope.find(name);
    if (placeholder?.op === "union" && this.hoisted.delete(placeholder)) placeholder.options.push(value);
    scope.declare(name, value);
  }

  /** Whether calling the local calls something with a name: `const { save } = repository`. */
  isAlias(value: Expr): boolean {
    return value.op === "module" || this.aliases.has(value);
  }

  /** A value that later assignments add to. */
  variable(initial: Expr | undefined): Union {
    const value: Union = { op: "union", options: initial && initial !== OUTSIDE ? [initial] : [] };
    this.assignable.add(value);
    return value;
  }

  /** What is assigned to a top-level name anywhere in the file. */
  assignedTo(name: Expr): Union {
    return remember(this.moduleLevel, name, () => this.variable(undefined));
  }

  declare(node: t.VariableDeclaration, place: Place, item?: Expr): void {
    const declare: Declare = ({ name }, held) => {
      this.settle(name, held, place.scope);
      if (node.kind === "var" && place.scope !== place.body.scope) this.settle(name, held, place.body.scope);
    };
    for (const declarator of node.declarations) {
      const { id, init } = declarator;
      if (node.kind === "const") noteLocalText(declarator, place.scope);
      const declared = this.x.types.declaredFor(id, place);
      const initial = init ? this.x.expressions.read(init, place, declared) : item;
      const isFixed = declared || node.kind === "const" || id.type !== "Identifier" || initial?.op === "module";
      const value = isFixed ? (declared ?? initial ?? UNKNOWN) : this.variable(initial);
      if (declared && initial) this.x.routes.stored(declared, initial, id);
      if (value.op === "member" && value.of.op === "module") this.aliases.add(value);
      this.bind(id, value, place, declare);
    }
  }

  bind(pattern: t.Node, value: Expr, place: Place, declare: Declare, part: t.Node = pattern): void {
    switch (pattern.type) {
      case "Identifier":
        declare(pattern, value, part);
        break;
      case "AssignmentPattern": {
        const fallback = this.x.expressions.read(pattern.right, place, value);
        this.bind(pattern.left, isOpaque(fallback) ? value : first(value, fallback), place, declare, part);
        break;
      }
      case "RestElement":
        this.bind(pattern.argument, value, place, declare, part);
        break;
      case "ArrayPattern":
        pattern.elements.forEach((element, position) => {
          if (element)
            this.bind(
              element,
              element.type === "RestElement" ? value : itemAt(value, String(position)),
              place,
              declare,
            );
        });
        break;
      case "ObjectPattern":
        for (const property of pattern.properties) {
          if (property.type === "RestElement") this.bind(property, value, place, declare);
          else this.bind(property.value, this.picked(property, value, place), place, declare, property);
        }
        break;
      default:
        this.x.expressions.read(pattern, place);
    }
  }

  assign(node: t.AssignmentExpression, place: Place): Expr {
    const { x } = this;
    const { left, right } = node;
    if (left.type === "ObjectPattern" || left.type === "ArrayPattern") {
      const value = x.expressions.read(right, place);
      this.bind(left, value, place, (name, held) => this.store(x.expressions.read(name, place), held));
      return value;
    }
    if (x.commonJs.isExport(left, place)) return x.commonJs.exportElsewhere(node, place);
    const target = x.expressions.read(left, place);
    const value = x.expressions.read(right, place, target);
    x.routes.stored(target, value, left);
    if (left.type === "Identifier") this.store(target, value);
    else if (left.type === "MemberExpression" && left.object.type === "ThisExpression")
      this.storeField(node, left, x.jsDoc.typeOf(node, place) ?? value, place);
    return value;
  }

  private picked(property: t.ObjectProperty, owner: Expr, place: Place): Expr {
    const name = keyName(property.key, property.computed);
    if (name === undefined) {
      this.x.expressions.read(property.key, place);
      return UNKNOWN;
    }
    const value = this.x.expressions.named(owner, name, property.key, "reference");
    if (value.op === "member") this.aliases.add(value);
    return value;
  }

  private store(target: Expr, value: Expr): void {
    const variable = target.op === "name" ? this.assignedTo(target) : target;
    if (variable.op !== "union" || !this.assignable.has(variable) || value === OUTSIDE) return;
    if (variable.options.length < MAX_ASSIGNMENTS) variable.options.push(value);
  }

  private storeField(node: t.AssignmentExpression, left: t.MemberExpression, value: Expr, { receiver }: Place): void {
    const name = keyName(left.property, left.computed);
    // `this.save = this.save.bind(this)` makes no field that could hide an inherited method.
    const rebinds = node.right.type === "CallExpression" && value.op === "first" && isOwn(value.options[1], name);
    if (name === undefined || !receiver.assigned || rebinds) return;
    const field = remember(receiver.assigned, name, () => ({ ...spanOf(left), value: this.variable(undefined) }));
    this.store(field.value, value);
  }
}

function isOwn(value: Expr | undefined, name: string | undefined): boolean {
  return value?.op === "member" && value.name === name;
}
