import { remember } from "../../../model/collections.js";
import { definition, type Expr, first, member, UNKNOWN, union } from "../../expression.js";
import type { Definition, Span } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { mention, use } from "../values/names.js";
import { itemOf, listOf, unpacked } from "../values/protocols.js";
import type { PythonClass, Scope } from "../values/scope.js";
import { parts } from "./syntax.js";

const SEQUENCES = new Set(["pattern_list", "tuple_pattern", "list_pattern", "tuple", "list"]);

/** Stands for `None` in an assignment. */
export const NONE: Expr = { op: "outside" };

export type Binder = (name: SyntaxNode, value: Expr) => void;

/** Gives a value to whatever stands left of `=`, or after `for` or `as`. */
export function assign(
  target: SyntaxNode | undefined,
  value: Expr,
  scope: Scope,
  bindName: Binder = (name, held) => bind(name.text, held, name, scope),
): void {
  if (!target) return;
  const items = parts(target);
  const isGroup = target.type === "tuple_pattern" && items.length === 1 && !target.child(",");
  if (target.type === "identifier") bindName(target, value);
  else if (target.type === "attribute") assignAttribute(target, value, false, scope);
  else if (isGroup || target.type === "as_pattern_target" || target.type === "parenthesized_expression") {
    assign(items[0], value, scope, bindName);
  } else if (SEQUENCES.has(target.type)) {
    items.forEach((item, position) => {
      if (item.type.startsWith("list_splat")) assign(parts(item)[0], listOf(itemOf(value)), scope, bindName);
      else assign(item, unpacked(value, position), scope, bindName);
    });
  } else {
    const [container] = items.map((item) => scope.file.read.expression(item, scope));
    if (container && target.type === "subscript") addContent(container, value, scope);
  }
}

/** Binds a name that is no symbol. At the top level and in a class it becomes a field. */
export function bind(name: string, value: Expr, span: Span, scope: Scope): void {
  const borrowed = scope.borrowed.get(name);
  if (scope.holdsDefinitions) {
    defineName({ name, kind: "field", start: span.start, end: span.end, value }, scope);
  } else if (borrowed === "global") {
    if (value !== NONE) globalValues(name, scope).push(value);
  } else if (value === NONE) scope.locals.assignNone(name);
  else {
    const declared = scope.declared.get(name);
    const holder = borrowed && scope.outer?.kind === "function" ? scope.outer : scope;
    holder.locals.assign(name, declared && declared !== value ? first(value, declared) : value);
    if (scope.kind === "class") scope.owner?.members.set(name, value);
  }
}

export function globalValues(name: string, { file }: Scope): Expr[] {
  return remember(file.globalValues, name, () => []);
}

/** Adds a definition to the module or class whose body is being read. */
export function defineName(entry: Definition, scope: Scope): number {
  const owner = scope.kind === "class" ? scope.owner : undefined;
  entry.parent = owner?.index;
  const index = scope.file.define(entry);
  if (owner) {
    const value = definition(index);
    owner.members.set(entry.name, value);
    scope.locals.assign(entry.name, value);
    scope.file.aliases.add(value);
  }
  return index;
}

/** `self.name = value` declares a field of the class. Any other attribute is only used. */
export function assignAttribute(target: SyntaxNode, value: Expr, isDeclared: boolean, scope: Scope): void {
  const found = mention(target, scope);
  use(found, "reference", scope);
  if (scope.locals.now(target.text)) scope.locals.narrow(target.text, found.target ?? UNKNOWN);
  const name = target.field("attribute");
  const { owner } = scope;
  if (!name || !owner || !isOwnAttribute(found.target, owner)) return;
  if (!owner.members.has(name.text)) declareAttribute(name, isDeclared ? value : undefined, owner, scope);
  if (value !== NONE) owner.attributes.get(name.text)?.push(value);
}

function isOwnAttribute(target: Expr | undefined, owner: PythonClass): boolean {
  return target?.op === "member" && target.of.op === "self" && target.of.declared === owner.instance;
}

function declareAttribute(at: SyntaxNode, declared: Expr | undefined, owner: PythonClass, { file }: Scope): void {
  const { text: name, start, end } = at;
  const options: Expr[] = [];
  if (!declared) owner.attributes.set(name, options);
  // A base may declare the attribute's type, or assign to it too.
  const value = declared ?? union([member(owner.inherited, name), { op: "union", options }]);
  const parent = owner.index;
  const isLocal = parent === undefined;
  owner.members.set(
    name,
    isLocal ? value : definition(file.define({ name, kind: "field", parent, start, end, value })),
  );
}

/** Notes what is put in a list or dict that began as a literal, in a local or in an attribute of `self`. */
export function addContent(container: Expr, item: Expr, { file, owner }: Scope): void {
  const isAttribute = container.op === "member" && owner && isOwnAttribute(container, owner);
  const literal = isAttribute ? owner.attributes.get(container.name)?.[0] : container;
  if (literal) file.contents.get(literal)?.push(item);
}
