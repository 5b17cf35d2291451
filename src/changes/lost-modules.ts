import { bindingsNamed } from "../graph/names.js";
import type { Expr } from "../languages/expression.js";
import type { SourceFile } from "../languages/source-file.js";
import type { Comparison } from "./comparison.js";

/**
 * Whether the name comes from a module that was this repository's at the base, and that nothing provides
 * at the head. The head alone cannot tell: there, a deleted top-level module looks like any library.
 */
export function comesFromLostModule(comparison: Comparison, file: SourceFile, target: Expr): boolean {
  const [before, after] = [comparison.base, comparison.head].map((side) => side.languageSearch(file.path)?.project);
  const root = rootOf(target);
  const imports = root.op === "name" ? bindingsNamed(file, root.name).map(({ value }) => rootOf(value)) : [root];
  const isLost = (source: Expr): boolean =>
    source.op === "module" &&
    after?.resolveModule(source.specifier, file) === "outside" &&
    typeof before?.resolveModule(source.specifier, file) === "object" &&
    Boolean(after.modules.isUndeclared?.(source.specifier));
  return imports.length > 0 && imports.every(isLost);
}

function rootOf(expr: Expr): Expr {
  return expr.op === "member" ? rootOf(expr.of) : expr;
}
