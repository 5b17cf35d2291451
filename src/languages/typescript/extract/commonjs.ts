import type * as t from "@babel/types";
import { DEFAULT_EXPORT, type Expr, member, UNKNOWN } from "../../expression.js";
import type { Definition, Span } from "../../facts.js";
import { OWN_MODULE } from "../modules/specifiers.js";
import { dottedName, isNamed, keyName, spanOf, startOf, stringOf } from "../syntax/nodes.js";
import type { Use } from "./expressions.js";
import type { Extractor } from "./extractor.js";
import { methodOf } from "./objects.js";
import type { Place } from "./place.js";

/** Reads `require` and `module.exports`. */
export class CommonJs {
  private readonly required = new Map<string, Expr>();
  private hasExports = false;

  constructor(private readonly x: Extractor) {}

  moduleNamed(name: string): Expr | undefined {
    return this.required.get(name);
  }

  noteRequired(name: string, value: Expr): void {
    if (value.op === "module") this.required.set(name, value);
  }

  /** A required module that is passed around stands for what it assigned to `module.exports`. */
  useWhole(module: Expr, node: t.Node): void {
    this.x.refer("reference", member(module, DEFAULT_EXPORT), startOf(node));
  }

  /** Code that gets hold of the object itself may add anything to it. */
  exportsObject(use: Use): Expr {
    if (use === "reference") this.x.facts.open = true;
    return this.x.linkage.module(OWN_MODULE);
  }

  /** Reads a top-level `const { a, b } = require("./c")` as imports. Says whether the declarator was one. */
  readRequire(node: t.VariableDeclarator, place: Place): boolean {
    const { id, init } = node;
    const value = init && this.requiredBy(init);
    const names = id.type === "ObjectPattern" ? plainPicks(id) : [];
    if (!value || !names || (id.type !== "Identifier" && id.type !== "ObjectPattern")) return false;
    const { linkage } = this.x;
    if (id.type === "Identifier") {
      this.noteRequired(id.name, value);
      linkage.bind(id.name, value, id, "inside", place);
    }
    for (const { local, key, name } of names) linkage.bind(local, member(value, name), key, "inside", place);
    linkage.bindingNodes.add(node);
    return true;
  }

  /** The name that an assignment to this target exports. */
  exportedName(target: t.Node): string | undefined {
    if (target.type !== "MemberExpression") return undefined;
    const { object, property, computed } = target;
    if (isNamed(object, "module")) return isNamed(property, "exports") ? DEFAULT_EXPORT : undefined;
    const isExports =
      isNamed(object, "exports") || (object.type === "MemberExpression" && dottedName(object) === "module.exports");
    return isExports ? keyName(property, computed) : undefined;
  }

  isExport(target: t.Node, place: Place): boolean {
    return this.exportedName(target) !== undefined && !place.scope.find("exports");
  }

  /** An export inside a function, a condition or another expression. */
  exportElsewhere(node: t.AssignmentExpression, place: Place): Expr {
    const value = this.x.expressions.read(node.right, place);
    this.addExport(this.exportedName(node.left) as string, value, node.left);
    return value;
  }

  addExport(name: string, value: Expr, node: t.Node): void {
    this.hasExports = true;
    this.x.facts.bindings.push({ name, value, offset: startOf(node), visible: "outside" });
  }

  /** A top-level `exports.name = value`, or `module.exports = value`. Gives what was exported. */
  readExport(name: string, node: t.Node, whole: t.Node, span: Span, place: Place): Expr {
    const { x } = this;
    this.hasExports = true;
    if (name === DEFAULT_EXPORT && node.type === "ObjectExpression") return this.exportEach(node, place);
    const alias =
      node.type === "Identifier" && node.name !== "undefined" ? x.name(node.name, place) : this.requiredBy(node);
    if (!alias) return x.declarations.defineExport(name, node, span, place);
    x.linkage.bind(name, alias, node, "outside", place);
    if (name === DEFAULT_EXPORT && alias.op === "module") x.linkage.exportAll(alias, node, place);
    x.linkage.bindingNodes.add(whole);
    return alias;
  }

  finish(): void {
    if (!this.hasExports) return;
    const { facts, linkage } = this.x;
    const assigned = [
      ...facts.definitions.filter(({ name }) => name === DEFAULT_EXPORT),
      ...facts.bindings.filter(({ name }) => name === DEFAULT_EXPORT).map(({ value }) => this.definitionOf(value)),
    ];
    if (!assigned.every(showsItsMembers)) facts.open = true;
    // Without a `module.exports` of its own, the module is what a default import of it gets.
    if (assigned.length === 0)
      facts.bindings.push({ name: DEFAULT_EXPORT, value: linkage.module(OWN_MODULE), offset: 0, visible: "outside" });
  }

  private definitionOf(value: Expr): Definition | undefined {
    if (value.op === "definition") return this.x.definitionAt(value.index);
    return value.op === "name" ? this.x.declarations.named(value.name) : undefined;
  }

  private exportEach(node: t.ObjectExpression, place: Place): Expr {
    const { x } = this;
    const own = x.linkage.module(OWN_MODULE);
    const inner = { ...place, receiver: { self: own } };
    for (const property of node.properties) {
      const name = property.type === "SpreadElement" ? undefined : keyName(property.key, property.computed);
      if (property.type === "SpreadElement") {
        x.linkage.exportAll(x.expressions.use(property.argument, place, "import"), property, place);
      } else if (name === undefined) {
        x.objects.literal({ ...node, properties: [property] }, place, UNKNOWN);
        x.facts.open = true;
      } else {
        this.readExport(
          name,
          methodOf(property) ?? (property as t.ObjectProperty).value,
          property,
          spanOf(property),
          inner,
        );
      }
    }
    return own;
  }

  /** For `require("./a")` and `require("./a").b`. */
  private requiredBy(node: t.Node): Expr | undefined {
    if (node.type === "MemberExpression") {
      const owner = this.requiredBy(node.object);
      const name = keyName(node.property, node.computed);
      return owner && name !== undefined ? member(owner, name) : undefined;
    }
    const specifier =
      node.type === "CallExpression" && isNamed(node.callee, "require") ? stringOf(node.arguments[0]) : undefined;
    return specifier === undefined ? undefined : this.x.linkage.module(specifier);
  }
}

/** Undefined when the pattern has a default, a rest or another pattern in it. */
function plainPicks(pattern: t.ObjectPattern): { local: string; name: string; key: t.Node }[] | undefined {
  const picks = pattern.properties.flatMap((property) => {
    if (property.type !== "ObjectProperty" || property.value.type !== "Identifier") return [];
    const name = keyName(property.key, property.computed);
    return name === undefined ? [] : { local: property.value.name, name, key: property.key };
  });
  return picks.length === pattern.properties.length ? picks : undefined;
}

/** Whether a name that is not found on it is certainly not there. */
function showsItsMembers(exported: Definition | undefined): boolean {
  if (!exported || exported.bases?.length) return false;
  const { value } = exported;
  return !value || (value.op === "record" && !value.rest?.length);
}
