import type { Constraint } from "../../config/settings.js";
import {
  boundBy,
  describeTarget,
  type ForbiddenUse,
  forbiddenUses,
} from "../../decisions/constraints/forbidden-uses.js";
import { matchEach } from "../../decisions/constraints/patterns.js";
import type { FileDiff } from "../../diff/files/file-diff.js";
import type { Line } from "../../diff/files/hunks.js";
import { groupBy } from "../../model/collections.js";
import type { Location } from "../../model/finding.js";
import { globMatcher } from "../../model/globs.js";
import { type CodeSymbol, fileSymbol } from "../../model/symbol.js";
import { listNames } from "../../model/text.js";
import { isScored } from "../../source/file-kinds.js";
import type { SourceFile } from "../../source/source-file.js";
import { excerpt } from "../../store/excerpt.js";
import type { CheckContext } from "../check.js";
import { fileLocation, symbolLocation } from "../locations.js";

export interface Violation extends Location {
  rule: "never-uses" | "never-adds" | "also-changes" | "unchecked";
  /** A sentence without its end: "`page` now uses `rows`". */
  what: string;
  about: string;
}

/** A use is new when its user did not have it, and the change has more such uses than it had. So old ones may move. */
export function newUses(constraint: Constraint, { diff: { comparison }, files }: CheckContext): Violation[] {
  if (constraint.neverUses.length === 0) return [];
  const source = new Set(files.inside.filter(({ kind }) => kind === "source").map(({ path }) => path));
  const pairs = comparison.pairs.filter(({ before, after }) => source.has((after ?? before)?.path ?? ""));
  const atHead = ({ target }: ForbiddenUse) => (typeof target === "string" ? target : comparison.successorOf(target));
  const old = groupBy(
    forbiddenUses(
      constraint,
      comparison.base,
      pairs.flatMap(({ before }) => before ?? []),
    ),
    atHead,
  );
  const now = groupBy(
    forbiddenUses(
      constraint,
      comparison.head,
      pairs.flatMap(({ after }) => after ?? []),
    ),
    ({ target }) => target,
  );
  const fresh = [...now].flatMap(([target, uses]) => {
    const had = old.get(target) ?? [];
    const oldUsers = new Set(had.map(({ user }) => comparison.successorOf(user)));
    const inCode = (some: ForbiddenUse[]): number => some.filter(({ isImport }) => !isImport).length;
    const hasGrown = inCode(uses) > 0 ? inCode(uses) > inCode(had) || had.length === 0 : uses.length > had.length;
    return hasGrown ? uses.filter(({ user }) => !oldUsers.has(user)) : [];
  });
  return [...groupBy(fresh, ({ user, pattern }) => `${user.file.path} ${pattern}`).values()].map((uses) => {
    const use = uses.find(({ isImport }) => !isImport) ?? (uses[0] as ForbiddenUse);
    const { user, line, pattern } = use;
    const what = `\`${user.kind === "module" ? user.file.path : user.qualifiedName}\` now uses ${describeTarget(use)}`;
    return { rule: "never-uses", what, about: pattern, file: user.file.path, line };
  });
}

interface PlacedLine extends Line {
  file: string;
}

/** A matching line that is edited or moved is not new, so only what exceeds the removed matches counts. */
export async function newAdditions(constraint: Constraint, { diff, files }: CheckContext): Promise<Violation[]> {
  if (constraint.neverAdds.length === 0) return [];
  const isBound = boundBy(constraint);
  const isNamed = globMatcher(constraint.from);
  const edited = await diff.read(
    files.inside.filter(({ kind, path }) => isScored(kind) || (kind === "other" && isNamed(path))),
  );
  const boundLines = (side: "added" | "removed", versionOf: (edit: FileDiff) => SourceFile | undefined): PlacedLine[] =>
    edited.flatMap((edit) => {
      const version = versionOf(edit);
      const lines = edit.hunks.flatMap((hunk) => hunk[side]);
      if (!version) return [];
      const symbols = version.symbols.map(({ symbol }) => symbol);
      const symbolOn = (line: number): CodeSymbol =>
        symbols.findLast(({ startLine, endLine }) => startLine <= line && line <= endLine) ??
        fileSymbol(version.path, line);
      return lines.filter(({ number }) => isBound(symbolOn(number))).map((line) => ({ ...line, file: version.path }));
    });
  const [added, removed] = [boundLines("added", ({ after }) => after), boundLines("removed", ({ before }) => before)];
  return constraint.neverAdds.flatMap((pattern): Violation[] => {
    const matches = matchEach(
      pattern,
      "",
      [...added, ...removed].map(({ text }) => text),
    );
    if (!matches) {
      const what = `It took too long to match the pattern \`${pattern}\``;
      return [{ rule: "unchecked", what, about: pattern, file: (added[0] ?? removed[0])?.file ?? "" }];
    }
    const [gained, lost] = [
      added.filter((_, at) => matches[at]),
      removed.filter((_, at) => matches[added.length + at]),
    ];
    const oldTexts = new Set(lost.map(({ text }) => text.trim()));
    const unseen = gained.filter(({ text }) => !oldTexts.has(text.trim()));
    const fresh = gained.length <= lost.length ? [] : unseen.length > 0 ? unseen : gained;
    return [...groupBy(fresh, ({ file }) => file)].map(([file, [first]]) => ({
      rule: "never-adds",
      what: `Adds \`${excerpt(first?.text ?? "").replaceAll("`", "'")}\``,
      about: pattern,
      file,
      line: first?.number,
    }));
  });
}

/** Layout, comments and tests ask for no companion. */
export function missingCompanions(constraint: Constraint, { files, symbols, change }: CheckContext): Violation[] {
  const isCompanion = globMatcher(constraint.alsoChanges);
  if (constraint.alsoChanges.length === 0 || files.all.some(({ path }) => isCompanion(path))) return [];
  const isBound = boundBy(constraint);
  const symbol = symbols.find((changed) => changed.change !== "cosmetic" && isBound(changed));
  const isNamed = globMatcher(constraint.from);
  const other = files.inside.find(
    ({ kind, path }) => kind === "other" && isNamed(path) && isBound(fileSymbol(path, 1)),
  );
  const location = symbol ? symbolLocation(symbol) : other && fileLocation(other.path, change);
  if (!location) return [];
  const what = `Changes \`${symbol?.name ?? location.file}\` and nothing in ${listNames(constraint.alsoChanges)}`;
  return [{ rule: "also-changes", what, about: constraint.alsoChanges.join(), ...location }];
}
