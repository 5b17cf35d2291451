import { posix } from "node:path";
import type { Codebase } from "../../graph/codebase.js";
import type { Expr } from "../../languages/expression.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison } from "../comparison.js";

/** The last of the places where a relative import is sought is the one that its text spells. */
export function pathOf(expr: Expr): string {
  if (expr.op === "module") return expr.specifier;
  if (expr.op === "member") return `${pathOf(expr.of)}.${expr.name}`;
  if (expr.op === "name") return expr.name;
  return "options" in expr ? pathOf(expr.options.at(-1) as Expr) : expr.op;
}

function libraryWildcards(codebase: Codebase, file: SourceFile): string[] {
  const { resolver } = codebase.searchFor(file);
  const isLibrary = (value: Expr): boolean => {
    const found = resolver.evaluateBinding(value, resolver.frameOf(file));
    return found.is === "outside" || found.is === "prelude";
  };
  return file.facts.wildcards.flatMap(({ value }) => (isLibrary(value) ? [pathOf(value)] : []));
}

/**
 * Whether all of one library was imported in the place of all of another, so that any name from outside may have
 * another meaning. An import that only goes was unused, and one that comes with new code is there for that code.
 */
export function switchesLibrary({ base, head, pairs }: Comparison, before: SourceFile, after: SourceFile): boolean {
  const [old, now] = [libraryWildcards(base, before), libraryWildcards(head, after)];
  const named = (file: SourceFile): string[] =>
    file.facts.bindings.flatMap(({ value }) => (value.op === "member" ? [pathOf(value.of)] : []));
  // A header of the repository's own that was renamed is no other library.
  const followsMove = (path: string): boolean =>
    pairs.some(
      (pair) =>
        pair.before &&
        pair.before.path !== pair.after?.path &&
        path.slice(1, -1).endsWith(posix.basename(pair.before.path)),
    );
  const isDropped = old.some((path) => !now.includes(path) && !followsMove(path) && !named(after).includes(path));
  const isGained = now.some((path) => !old.includes(path) && !named(before).includes(path));
  if (!isDropped || !isGained) return false;
  const words = new Set(before.source.tokens.map(({ text }) => text));
  return after.source.tokens.every(({ text }) => words.has(text) || !/^\w+$/.test(text));
}
