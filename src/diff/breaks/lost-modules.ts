import { bindingsNamed } from "../../graph/resolve/names.js";
import type { Expr } from "../../languages/expression.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison } from "../comparison.js";

/**
 * Whether the name comes from a module that was this repository's at the base, and that nothing provides
 * at the head. The head alone cannot tell: there, a deleted top-level module looks like any library.
 */
export function comesFromLostModule(comparison: Comparison, file: SourceFile, target: Expr): boolean {
  const [before, after] = [comparison.base, comparison.head].map((side) => side.languageSearch(file.path)?.project);
  const imports = importsBehind(file, target);
  const isLost = (source: Expr): boolean =>
    source.op === "module" &&
    after?.resolveModule(source.specifier, file) === "outside" &&
    typeof before?.resolveModule(source.specifier, file) === "object" &&
    Boolean(after.modules.isUndeclared?.(source.specifier));
  return imports.length > 0 && imports.every(isLost);
}

/** Whether the name comes from an import that fails at the head, and that the code is prepared to do without. */
export function comesFromCaughtImport(comparison: Comparison, file: SourceFile, target: Expr): boolean {
  if (!importsBehind(file, target).some((source) => source.op === "module" && source.optional)) return false;
  let imported = target;
  while (imported.op === "member" && imported.of.op !== "module") imported = imported.of;
  const { resolver } = comparison.head.searchFor(file);
  return (
    resolver.evaluateBinding(imported, resolver.frameOf(file)).is === "missing" ||
    comesFromLostModule(comparison, file, target)
  );
}

function importsBehind(file: SourceFile, target: Expr): Expr[] {
  const root = rootOf(target);
  return root.op === "name" ? bindingsNamed(file, root.name).map(({ value }) => rootOf(value)) : [root];
}

function rootOf(expr: Expr): Expr {
  return expr.op === "member" ? rootOf(expr.of) : expr;
}
