import { definition, type Expr, first, OUTSIDE, UNKNOWN, union } from "../../expression.js";
import type { Definition } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { declareTypeParameters, looksLikeType, readAnnotation, typeVariablesIn } from "../values/annotations.js";
import { classOf } from "../values/protocols.js";
import type { Scope } from "../values/scope.js";
import { readExportList } from "./imports.js";
import { finalName, keywordArgument, parts, positionalArguments, unwrap } from "./syntax.js";
import { assign, assignAttribute, type Binder, bind, defineName, globalValues, NONE } from "./targets.js";

export function readAssignment(node: SyntaxNode, scope: Scope): void {
  const targets: SyntaxNode[] = [];
  let right: SyntaxNode | undefined = node;
  for (; right?.type === "assignment"; right = right.field("right")) targets.push(right.field("left") ?? right);
  const [target] = targets;
  const annotation = node.field("type");
  if (!target) return;
  scope.file.routeSyntax.assignments.push(node);
  if (scope.kind === "module" && target.type === "identifier" && right) {
    if (defineType(node, target.text, right, scope)) return;
    if (target.text === "__all__") readExportList(right, scope);
  }
  const declared = readAnnotation(annotation, scope);
  const given = right?.type === "none" || !right ? NONE : scope.file.read.expression(right, scope);
  const isDeclared = declared.op !== "unknown";
  const value = !isDeclared ? given : given === NONE || declared.op === "outside" ? declared : first(declared, given);
  if (isDeclared && target.type === "attribute") assignAttribute(target, value, true, scope);
  else if (isDeclared && scope.kind === "function") {
    scope.declared.set(target.text, value);
    assign(target, value, scope);
  } else {
    const binder = binderFor(node, isDeclared, scope);
    for (const each of targets) assign(each, value, scope, binder);
  }
}

/** At the top level, `LIMITS += [...]` is one more definition of the variable, so that an edit reaches its readers. */
export function readAugmentedAssignment(node: SyntaxNode, scope: Scope): void {
  const [target, right] = parts(node);
  scope.file.routeSyntax.assignments.push(node);
  if (scope.kind === "module" && target?.type === "identifier") {
    if (target.text === "__all__" && right) readExportList(right, scope);
    scope.file.define({ name: target.text, kind: "variable", start: node.start, end: node.end, value: OUTSIDE });
  } else scope.file.read.expression(target, scope);
  scope.file.read.expression(right, scope);
}

export function readTypeAlias(node: SyntaxNode, scope: Scope): void {
  const [left, right] = parts(node).map(unwrap);
  // The grammar takes `type(x).name = value` for an alias.
  if (!left || !right || (left.type !== "identifier" && left.type !== "generic_type")) {
    for (const side of parts(node)) scope.file.read.expression(side, scope);
    return;
  }
  const inner = scope.inner("inline");
  const typeParameters = declareTypeParameters(left.child("type_parameter"), inner);
  const [name, value] = [finalName(left), readAnnotation(right, inner)];
  const { start, end } = node;
  scope.file.routeSyntax.assignments.push(node);
  if (scope.holdsDefinitions) defineName({ name, kind: "type", start, end, value, typeParameters }, scope);
  else bind(name, classOf(value), node, scope);
}

function binderFor(statement: SyntaxNode, isDeclared: boolean, scope: Scope): Binder | undefined {
  if (scope.kind === "module") return variableBinder(statement, scope);
  const { owner } = scope;
  if (scope.kind !== "class" || owner?.index === undefined) return undefined;
  return ({ text: name, start, end }, given) => {
    const options = [owner.isEnum && !isDeclared ? owner.instance : given];
    if (!isDeclared) owner.attributes.set(name, options);
    // A `None` in the class body only holds the place of what methods, or other code, assign.
    if (given === NONE) options[0] = UNKNOWN;
    const value: Expr = isDeclared || given.op === "name" || given.op === "member" ? given : { op: "union", options };
    const field: Definition = { name, kind: "field", start, end, value };
    if (statement.field("right")) defineName(field, scope);
    else owner.members.set(name, definition(scope.file.define({ ...field, parent: owner.index })));
  };
}

/** In `a, b = ...` the first name spans the statement, and the others depend on it. */
function variableBinder(statement: SyntaxNode, scope: Scope): Binder {
  const { file } = scope;
  let leader: Expr | undefined;
  return (name, given) => {
    const { start, end } = leader ? name : statement;
    const value: Expr = given === NONE ? { op: "union", options: globalValues(name.text, scope) } : given;
    const index = file.define({ name: name.text, kind: "variable", start, end, value });
    if (leader) file.refer("reference", leader, start);
    leader ??= definition(index);
  };
}

/** Defines an alias, a `NewType` or a `TypeVar`, if the assignment is one. */
function defineType(statement: SyntaxNode, name: string, right: SyntaxNode, scope: Scope): boolean {
  const { file } = scope;
  const annotation = statement.field("type");
  const factory = right.type === "call" ? finalName(right) : "";
  const entry: Definition = { name, kind: "type", start: statement.start, end: statement.end };
  if (factory === "TypeVar" || factory === "NewType") {
    const bound = keywordArgument(right, "bound");
    const options = (bound ? [bound] : positionalArguments(right).slice(1)).map((type) => readAnnotation(type, scope));
    entry.value = union(options);
    if (factory === "TypeVar") file.typeVariables.set(name, { op: "generic", name, bound: entry.value });
  } else if (annotation ? finalName(annotation) === "TypeAlias" : looksLikeType(right)) {
    entry.typeParameters = typeVariablesIn([right], scope);
    entry.value = readAnnotation(right, scope);
  } else return false;
  file.define(entry);
  return true;
}
