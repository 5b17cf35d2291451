import { certainCallers } from "../diff/breaks/find-breaks.js";
import type { CodeDiff } from "../diff/diff-code.js";
import type { ClassifiedFile } from "../diff/files/classify-files.js";
import type { ChangeKind } from "../model/report.js";
import type { SymbolVersion } from "../model/subject.js";
import { fileSymbol } from "../model/symbol.js";
import { commentLines } from "../source/comments.js";
import { isScored } from "../source/file-kinds.js";
import type { SourceFile } from "../source/source-file.js";
import type { Assessor } from "./assessor.js";
import { NO_BLAST_RADIUS } from "./blast-radius.js";
import type { Candidate } from "./candidate.js";

const SHELL_SCRIPT = /\.(?:ba|k|z)?sh$/;

/** The files that stand as one symbol: source whose symbols cannot be told apart, and files of any other kind that a record governs. */
export function wholeFiles(
  files: readonly ClassifiedFile[],
  { comparison: { unparsed }, breaks }: CodeDiff,
  found: readonly Candidate[],
  assessor: Assessor,
): Candidate[] {
  const notParsed = new Set(unparsed.map(({ pair }) => (pair.after ?? pair.before)?.path));
  const withSymbols = new Set(found.map(({ symbol }) => symbol.file));
  const standsAsOne = ({ kind, path, previousPath = path }: ClassifiedFile): boolean => {
    const hasSymbols = withSymbols.has(path) || withSymbols.has(previousPath);
    if (!isScored(kind)) return !hasSymbols && assessor.linksOfFile(path, previousPath).length > 0;
    return kind === "unsupported" || (notParsed.has(path) && !hasSymbols);
  };
  const brokenBy = ({ path }: ClassifiedFile) => breaks.filter(({ blame }) => blame === path);
  return files
    .filter((file) => standsAsOne(file) || brokenBy(file).length > 0)
    .map((file) => ({ ...wholeFile(file), brokenCallers: certainCallers(brokenBy(file)) }));
}

function wholeFile(file: ClassifiedFile): Candidate {
  const sides = isScored(file.kind) ? [file.after, file.before] : [];
  const versions = sides.flatMap((side) => (side ? [wholeVersion(side)] : []));
  const change = kindOfChange(file);
  const isSource = versions.length > 0;
  return {
    symbol: versions[0]?.symbol ?? fileSymbol(file.path, 1),
    previous:
      file.status === "added" ? undefined : (versions.at(-1)?.symbol ?? fileSymbol(file.previousPath ?? file.path, 1)),
    change,
    ...(file.previousPath && { previousId: fileSymbol(file.previousPath, 1).id }),
    signatureChanged: false,
    brokenCallers: [],
    subject: isSource ? { versions, underReview: true, isRemoved: !file.after, countDefinitions: () => 0 } : undefined,
    unknown: isSource && change !== "cosmetic" ? ["blastRadius"] : [],
    harmless: change === "cosmetic",
    measure: () => NO_BLAST_RADIUS,
  };
}

export function wholeVersion({ path, source }: SourceFile): SymbolVersion {
  const end = source.lineAt(Math.max(0, source.text.length - 1));
  return {
    symbol: fileSymbol(path, end),
    text: source.text,
    ownLines: [{ start: 1, end }],
    commentLines: () => commentLines(source),
  };
}

function kindOfChange({ path, status, before, after }: ClassifiedFile): ChangeKind {
  if (status === "added" || status === "removed") return status;
  const sameText = before && after && !before.source.unread && before.source.text === after.source.text;
  // A shell cannot start a script that has a byte-order mark or Windows line ends.
  const isScript = SHELL_SCRIPT.test(path) || after?.source.text.startsWith("#!");
  if (isScript && before?.source !== after?.source) return "modified";
  // Nothing is known of who refers to it, so a move cannot be called complete.
  return sameText && !before.source.differsInLostBytes(after.source) && status !== "renamed" ? "cosmetic" : "modified";
}
