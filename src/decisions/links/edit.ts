import { diffArrays } from "diff";
import type { LineRange } from "../../model/report.js";
import type { Subject, SymbolVersion } from "../../model/subject.js";
import { countUpTo } from "../../model/text.js";
import { type FileLines, withCommentAbove } from "./comments.js";
import { termsIn } from "./tf-idf.js";

// Comparing costs the square of this. A symbol with more changed lines is as good as rewritten.
const MAX_CHANGED_LINES = 1000;
// Up to this, a symbol does one thing, and any edit is an edit of that.
const MAX_LINES_OF_SHORT_SYMBOL = 12;

interface Line {
  number: number;
  text: string;
  isComment: boolean;
}

/**
 * What a change did to one symbol and the comment above it. Every line counts as changed when the symbol
 * is added or removed, or changed in a way that its own lines do not show.
 */
export class Edit {
  readonly versions: readonly SymbolVersion[];
  readonly isShort: boolean;
  /** Whether the symbol is there both before and after. */
  readonly isRevision: boolean;
  /** Whether it removes or renames the symbol. */
  readonly dropsName: boolean;
  /** Whether it changes only operators, numbers or the order of words. */
  readonly isWordless: boolean;
  /** What the change is about. Both leave out the symbol's name, which is often the evidence itself. */
  readonly terms: ReadonlySet<string>;
  readonly codeTerms: ReadonlySet<string>;
  private readonly codeLines: ReadonlyMap<SymbolVersion, readonly number[]>;

  constructor({ versions, isRemoved = false }: Subject, linesIn: (version: SymbolVersion) => FileLines) {
    const { name, startLine, endLine } = (versions[0] as SymbolVersion).symbol;
    const whole = versions.map((version) => linesOf(version, linesIn(version)));
    const changed = differences(whole) ?? whole;
    const nameTerms = new Set(termsIn(name));
    const termsOf = (lines: Line[]): Set<string> =>
      new Set(lines.flatMap(({ text }) => termsIn(text)).filter((term) => !nameTerms.has(term)));
    const [now, old] = [termsOf(changed[0] ?? []), termsOf(changed[1] ?? [])];
    const gainedOrLost = new Set([...now, ...old].filter((term) => now.has(term) !== old.has(term)));
    const code = changed.map((lines) => lines.filter(({ isComment }) => !isComment));

    this.versions = versions;
    this.codeLines = new Map(versions.map((version, side) => [version, code[side]?.map(({ number }) => number) ?? []]));
    this.isShort = endLine - startLine < MAX_LINES_OF_SHORT_SYMBOL;
    this.isRevision = versions.length > 1;
    this.dropsName = isRemoved || versions.some(({ symbol }) => symbol.name !== name);
    this.isWordless = this.isRevision && gainedOrLost.size === 0;
    this.terms = this.isShort ? new Set([...now, ...old]) : gainedOrLost;
    this.codeTerms = termsOf(code.flat());
  }

  /** Whether it changes code in these lines. Comments are often tidied in passing. */
  touches(version: SymbolVersion, { start, end }: LineRange): boolean {
    const numbers = this.codeLines.get(version) ?? [];
    return countUpTo(numbers, end) > countUpTo(numbers, start - 1);
  }
}

/** For each version, the lines that the other lacks. */
function differences([now, old]: Line[][]): Line[][] | undefined {
  if (!now || !old) return undefined;
  const parts = diffArrays(old, now, { comparator: (a, b) => a.text === b.text, maxEditLength: MAX_CHANGED_LINES });
  const added = parts?.flatMap((part) => (part.added ? part.value : [])) ?? [];
  const removed = parts?.flatMap((part) => (part.removed ? part.value : [])) ?? [];
  return added.length + removed.length > 0 ? [added, removed] : undefined;
}

function linesOf(version: SymbolVersion, file: FileLines): Line[] {
  return withCommentAbove(version, file)
    .flatMap(({ start, end }) =>
      file.lines.slice(start - 1, end).map((text, offset) => ({ number: start + offset, text })),
    )
    .filter(({ text }) => text !== "")
    .map((line) => ({ ...line, isComment: file.comments.has(line.number) }));
}
