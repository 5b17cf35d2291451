import type { ClassifiedFile } from "../../diff/files/classify-files.js";
import type { FileEdit } from "../../git/log/commits.js";
import { sumOf } from "../../model/collections.js";
import { isScored } from "../../source/file-kinds.js";
import { type CheckContext, defineCheck } from "../check.js";
import { isSchemaDump } from "../migration/drift/schema-files.js";
import { isOwnMigration } from "../migration/paths.js";
import { codeLinesOf, editedParts, guessedCodeLines, linesGained } from "./code-lines.js";

const LEAST_LINES = 400;
const CHANGES_COMPARED = 100;
// With fewer, the repository has no habit to compare with, and the least size decides.
const LEAST_CHANGES = 20;
const LARGEST_SHARE = 0.1;
// An earlier change to more files than this is a sweep. Reading it would cost more than all the others.
const MAX_FILES_READ = 200;
// Some frameworks keep their texts in source files, such as `lang/pt_BR/auth.php`.
const TRANSLATION = /(?:^|\/)(?:lang|locales?|i18n)\/[a-z]{2}(?:[-_]\w+)?\/[^/]+\.(?:php|[jt]s)$/;

export const largeChange = defineCheck({
  id: "large-change",
  rules: {
    "added-lines": {
      level: "medium",
      title: "the change is large",
      description: `It adds at least ${LEAST_LINES} lines of production code, and more than nine in ten of the latest changes did.`,
    },
  },
  concerns: (context) => sumOf(editedCode(context), lastLineOf) >= LEAST_LINES || editedMigrations(context).length > 0,
  async run(context) {
    const migrations = await context.diff.read(editedMigrations(context));
    const inMigrations = sumOf(migrations, ({ hunks }) => sumOf(hunks, ({ added }) => added.length));
    const mostLines = linesOfChangedSymbols(context) + inMigrations;
    if (mostLines < LEAST_LINES) return [];
    const code = [...editedCode(context), ...migrations.map(({ file, before, after }) => ({ ...file, before, after }))];
    const sizes = code.map(({ path, before, after }) => ({ path, old: codeLinesOf(before), now: codeLinesOf(after) }));
    const gained = new Set(
      linesGained(
        sizes.flatMap(({ old }) => old),
        sizes.flatMap(({ now }) => now),
      ),
    );
    const count = Math.min(gained.size, mostLines);
    if (count < LEAST_LINES) return [];
    const earlier = await earlierSizes(context, count);
    const isKnown = earlier.length >= LEAST_CHANGES;
    const smaller = earlier.filter((size) => size < count).length;
    if (isKnown && smaller < earlier.length * (1 - LARGEST_SHARE)) return [];
    const byFile = sizes.map(({ path, now }) => ({ path, added: now.filter((line) => gained.has(line)).length }));
    const grown = byFile.filter(({ added }) => added > 0).sort((a, b) => b.added - a.added);
    const comparison = isKnown
      ? `, more than ${smaller === earlier.length ? "any" : smaller} of the last ${earlier.length} changes did`
      : "";
    const where = grown.length > 1 ? ` The largest part is in \`${grown[0]?.path}\`.` : "";
    return [
      {
        rule: "added-lines",
        about: "size",
        message: `Adds ${count.toLocaleString("en")} lines of production code${comparison}.${where}`,
        remedy: "Split it, or allow more time for the review.",
        file: grown[0]?.path as string,
        causes: grown.map(({ path }) => path),
      },
    ];
  },
});

/** Nobody reads a translation or a dump of the schema line by line. */
function isReadByPeople(path: string): boolean {
  return !TRANSLATION.test(path) && !isSchemaDump(path);
}

function editedCode({ files }: CheckContext): ClassifiedFile[] {
  return files.inside.filter(({ kind, path }) => isScored(kind) && isReadByPeople(path));
}

/** SQL and Liquibase's XML run in production too, though they have no symbols. */
function editedMigrations({ files }: CheckContext): ClassifiedFile[] {
  return files.inside.filter(
    ({ kind, path }) => kind === "other" && /\.(?:sql|xml)$/.test(path) && isOwnMigration(path, files.kinds),
  );
}

function lastLineOf({ after }: ClassifiedFile): number {
  return after?.source.lineAt(after.source.text.length) ?? 0;
}

/** No more is new than this, whatever a formatter did to the other lines. */
function linesOfChangedSymbols({ symbols }: CheckContext): number {
  const written = symbols.filter(({ change }) => change === "added" || change === "modified");
  return sumOf(written, ({ startLine, endLine }) => endLine - startLine + 1);
}

/** A size below `least` may be overstated, and still is below it. */
async function earlierSizes({ history, files, change }: CheckContext, least: number): Promise<number[]> {
  const isCode = ({ path }: FileEdit): boolean =>
    files.isInside(path) && isScored(files.kinds.of(path)) && isReadByPeople(path);
  const changes = (await history.latestEdits(CHANGES_COMPARED))
    .map((edits) => edits.filter(isCode))
    .filter((edits) => edits.length <= MAX_FILES_READ);
  if (changes.length < LEAST_CHANGES) return [];
  const ids = changes.flat().flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const blobs = await change.repository.readBlobs(ids);
  return changes.map((edits) => {
    const parts = edits.map(({ before = "", after = "" }) => editedParts(blobs.get(before), blobs.get(after)));
    const most = sumOf(parts, ([, now]) => now.split("\n").length);
    if (most < least) return most;
    const sides = parts.map(([old, now]) => [guessedCodeLines(old), guessedCodeLines(now)] as const);
    return linesGained(
      sides.flatMap(([old]) => old),
      sides.flatMap(([, now]) => now),
    ).length;
  });
}
