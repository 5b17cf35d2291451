import { definition, type Expr, member, moduleOf, name, UNKNOWN } from "../../expression.js";
import type { Reference } from "../../facts.js";
import { inNamespace } from "../../toolkit/modules/namespaces.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Rule, Walker } from "../../toolkit/walk/walker.js";
import { forTypes, lastPart } from "./syntax.js";

/*
 * PHP settles a class's full name from the file alone, so each reference bears it. The namespace and the imports
 * stand in the scope, under keys that no variable has. An import that nothing uses loads nothing and cannot fail.
 */

export function namespaceAt({ scope }: Walker): string {
  const module = scope.find("namespace");
  return module?.op === "module" ? module.specifier : "";
}

function fullName(parts: readonly string[], namespace = ""): Expr {
  return member(moduleOf(parts.slice(0, -1).reduce(inNamespace, namespace)), parts.at(-1) ?? "");
}

/** The class that a name means, as code or a doc comment writes it. */
export function className(written: string, walker: Walker): Expr {
  if (/^(?:self|static)$/i.test(written)) return walker.within === undefined ? UNKNOWN : definition(walker.within);
  if (/^parent$/i.test(written)) return walker.scope.find("parent") ?? UNKNOWN;
  const [head = "", ...rest] = written.split("\\");
  if (head === "") return fullName(rest);
  const imported = walker.scope.find(`class ${head.toLowerCase()}`);
  if (imported?.op === "member" && imported.of.op === "module")
    return fullName([imported.name, ...rest], imported.of.specifier);
  return fullName(head === "namespace" ? rest : [head, ...rest], namespaceAt(walker));
}

/** A bare function or constant is sought in the namespace and then globally, which the file's wildcards do. */
export function valueName(written: string, kind: "function" | "const", walker: Walker): Expr {
  if (written.includes("\\")) return className(written, walker);
  return walker.scope.find(`${kind} ${written.toLowerCase()}`) ?? name(written);
}

/** `self`, `static` and `parent` are no uses, since they do not hold the class's name. */
export function referToClass(node: SyntaxNode, kind: Reference["kind"], walker: Walker): Expr {
  const type = className(node.text, walker);
  return /^(?:self|static|parent)$/i.test(node.text) ? type : walker.refer(kind, type, lastPart(node));
}

/** A new namespace starts without the imports of the last. */
export function enterNamespace(namespace: string, walker: Walker): Walker {
  const inner = walker.inBlock();
  inner.scope.declare("namespace", moduleOf(namespace));
  walker.facts.wildcards.push({ value: moduleOf(namespace), offset: 0, visible: "inside" });
  return inner;
}

const readUse: Rule = (node, walker) => {
  const prefix = node.child("namespace_name")?.text ?? "";
  for (const clause of (node.field("body") ?? node).childrenOfType("namespace_use_clause")) {
    const written = clause.namedChildren[0] ?? clause;
    const value = fullName(`${prefix}\\${written.text}`.split("\\").filter(Boolean));
    const kind = (clause.field("type") ?? node.field("type"))?.type ?? "class";
    const alias = lastPart(clause);
    walker.scope.declare(`${kind} ${alias.text.toLowerCase()}`, value);
    walker.facts.bindings.push({ name: alias.text, value, offset: alias.start, visible: "inside" });
  }
  return undefined;
};

const readConstantName: Rule = (node, walker) =>
  walker.refer("reference", valueName(node.text, "const", walker), lastPart(node));

export const NAME_RULES: Record<string, Rule> = {
  namespace_use_declaration: readUse,
  ...forTypes("name qualified_name relative_name", readConstantName),
};
