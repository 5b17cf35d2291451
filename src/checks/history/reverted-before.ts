import { posix } from "node:path";
import type { ClassifiedFile } from "../../diff/files/classify-files.js";
import type { Line } from "../../diff/files/hunks.js";
import type { FileEdit } from "../../git/log/commits.js";
import type { Revert } from "../../history/log/reverts.js";
import { DEFAULT_EXPORT } from "../../languages/expression.js";
import { firstOfEach, groupBy } from "../../model/collections.js";
import type { ChangedSymbol } from "../../model/report.js";
import { isScored } from "../../source/file-kinds.js";
import { excerpt } from "../../store/excerpt.js";
import { type CheckContext, type Draft, defineCheck } from "../check.js";
import { codeLinesOf, linesGained, oldCodeLinesOf } from "./code-lines.js";
import { returningLines } from "./returning-lines.js";

// The newest, so that a much reverted file bounds the versions that are read.
const MAX_REVERTED_EDITS = 100;

/** What one revert did to a file that the change edits. */
interface RevertedEdit {
  revert: Revert;
  edit: FileEdit;
  file: ClassifiedFile;
}

export const revertedBefore = defineCheck({
  id: "reverted-before",
  rules: {
    "brought-back": {
      level: "medium",
      title: "this was reverted before",
      description: "The change brings back what a revert of any age took out of the same file.",
    },
  },
  concerns: ({ symbols }) => symbols.some(isWritten),
  async run(context) {
    const edits = await revertedEdits(context);
    if (edits.length === 0) return [];
    const ids = edits.flatMap(({ edit }) => [edit.before ?? [], edit.after ?? []].flat());
    const blobs = await context.change.repository.readBlobs(ids);
    const linesIn = (blob = ""): Line[] => oldCodeLinesOf(blobs.get(blob));
    const returns = [...groupBy(edits, ({ file }) => file)].flatMap(([file, reverted]) => {
      const old = codeLinesOf(file.before);
      const added = linesGained(old, codeLinesOf(file.after));
      return reverted.flatMap(({ revert, edit }) => {
        const takenOut = linesGained(linesIn(edit.after), linesIn(edit.before));
        const places = returningLines(takenOut, old, added).map((line) => placeOf(line, file, context));
        return places
          .filter((place) => place !== undefined)
          .slice(0, 1)
          .map((place) => ({ revert, ...place }));
      });
    });
    // A revert of many files is news once, and so is a file that was reverted many times.
    const firstPlaces = firstOfEach(returns, ({ revert }) => revert);
    return [...groupBy(firstPlaces, ({ symbol }) => symbol.file).values()].map(findingFor);
  },
});

function isWritten({ change }: ChangedSymbol): boolean {
  return change === "added" || change === "modified";
}

/** A file that has moved since is known by its name. Its lines then have to bear that out. */
async function revertedEdits({ history, files, symbols, change }: CheckContext): Promise<RevertedEdit[]> {
  const written = new Set(symbols.filter(isWritten).map(({ file }) => file));
  const code = files.inside.filter(({ kind, path }) => isScored(kind) && written.has(path));
  const oldPathOf = ({ path, previousPath = path }: ClassifiedFile): string => previousPath;
  const byName = groupBy(code, (file) => posix.basename(oldPathOf(file)));
  const filesOf = ({ path }: FileEdit): ClassifiedFile[] =>
    (byName.get(posix.basename(path)) ?? []).filter(
      (file) => oldPathOf(file) === path || !change.mergeBase.files.has(path),
    );
  const reverts = code.length > 0 ? await history.reverts() : [];
  return reverts
    .flatMap((revert) => revert.edits.map((edit) => ({ revert, edit })))
    .filter(({ edit }) => edit.before !== undefined)
    .flatMap(({ revert, edit }) => filesOf(edit).map((file) => ({ revert, edit, file })))
    .slice(0, MAX_REVERTED_EDITS);
}

interface Place {
  symbol: ChangedSymbol;
  line: number;
}

/** Undefined for a line outside the symbols that changed, such as an import. */
function placeOf({ number }: Line, { path }: ClassifiedFile, { symbols }: CheckContext): Place | undefined {
  const holds = ({ file, startLine, endLine }: ChangedSymbol) =>
    file === path && startLine <= number && number <= endLine;
  const [symbol] = symbols.filter((each) => isWritten(each) && holds(each)).sort((a, b) => b.startLine - a.startLine);
  return symbol && { symbol, line: number };
}

function findingFor(returns: readonly (Place & { revert: Revert })[]): Draft<"brought-back"> {
  const { revert, symbol, line } = returns[0] as (typeof returns)[number];
  const place = symbol.name === DEFAULT_EXPORT ? posix.basename(symbol.file) : symbol.name;
  const when = ({ commit, date }: Revert): string => `\`${commit.slice(0, 7)}\` (${date.slice(0, 10)})`;
  const said = ({ title, reason }: Revert): string => `“${excerpt(reason || title)}”`;
  return {
    rule: "brought-back",
    about: symbol.file,
    message: `Brings back what the revert ${when(revert)} took out of \`${place}\`: ${said(revert)}`,
    remedy: "Check that its reason no longer holds.",
    file: symbol.file,
    line,
    symbol: symbol.id,
    evidence: returns.slice(1).map((earlier) => ({
      file: symbol.file,
      line: earlier.line,
      text: `Also reverted in ${when(earlier.revert)}: ${said(earlier.revert)}`,
    })),
  };
}
