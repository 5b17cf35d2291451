import type { ChangeKind } from "../model/report.js";
import type { SymbolVersion } from "../model/subject.js";
import { fileSymbol } from "../model/symbol.js";
import type { SourceFile } from "../source/source-file.js";
import { NO_BLAST_RADIUS } from "./blast-radius.js";
import type { Candidate } from "./candidate.js";
import type { ClassifiedFile } from "./classify-files.js";

/** A changed file as one symbol: source whose symbols cannot be told apart, or a file that is no source. */
export function wholeFile(file: ClassifiedFile): Candidate {
  const versions = [file.after, file.before].flatMap((side) => (side ? [wholeVersion(side)] : []));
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
    subject: isSource ? { versions, underReview: true, countDefinitions: () => 0 } : undefined,
    unknown: isSource && change !== "cosmetic" ? ["blastRadius"] : [],
    harmless: change === "cosmetic",
    measure: () => NO_BLAST_RADIUS,
  };
}

export function wholeVersion({ path, source }: SourceFile): SymbolVersion {
  const end = source.lineAt(Math.max(0, source.text.length - 1));
  return { symbol: fileSymbol(path, end), text: source.text, ownLines: [{ start: 1, end }] };
}

function kindOfChange({ status, before, after }: ClassifiedFile): ChangeKind {
  if (status === "added" || status === "removed") return status;
  const sameText = before && after && !before.source.unread && before.source.text === after.source.text;
  // Nothing is known of who refers to it, so a move cannot be called complete.
  return sameText && status !== "renamed" ? "cosmetic" : "modified";
}
