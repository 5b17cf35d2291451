import type { Token } from "../../languages/facts.js";
import { contains } from "../../languages/toolkit/meaning/locals.js";
import { groupBy, remember } from "../../model/collections.js";
import type { LineRange } from "../../model/report.js";
import type { SymbolVersion } from "../../model/subject.js";
import { commentLines, commentLinesAroundSymbols } from "../../source/comments.js";
import type { Entity } from "../../source/entity.js";
import { partitionBySymbol, type SourceFile } from "../../source/source-file.js";
import type { SourceText } from "../../source/source-text.js";

export interface Line {
  number: number;
  text: string;
}

// What is left between two members once both are taken out.
const FILLER = /^[\s,;]*$/;

const tokensByFile = new WeakMap<SourceFile, Map<Entity, Token[]>>();
const linesByFile = new WeakMap<SourceFile, Map<Entity, Line[]>>();

/** A symbol's tokens, without those of the symbols nested in it. */
export function ownTokens(symbol: Entity): readonly Token[] {
  const { file } = symbol;
  return remember(tokensByFile, file, () => splitTokens(file)).get(symbol) ?? [];
}

/** A local that two symbols share, as a function and a route in it may, is compared by its name. */
function splitTokens(file: SourceFile): Map<Entity, Token[]> {
  const { tokens } = file.source;
  const strays = tokens.filter(
    ({ local, offset }) => local !== undefined && file.symbolAt(local) !== file.symbolAt(offset),
  );
  const shared = new Set(strays.map(({ local }) => local));
  const plain = tokens.map((token) => (shared.has(token.local) ? { ...token, local: undefined } : token));
  return groupBy(plain, (token) => file.symbolAt(token.offset));
}

/** The tests of all the conditions around an offset. */
export function conditionsAt({ source }: SourceFile, offset: number): Token[] {
  const conditions = source.parseInFull().structure?.conditions ?? [];
  return conditions.flatMap((condition) => (contains(condition, offset) ? condition.test : []));
}

export function ownConditions({ file, kind, definition }: Entity): Token[] {
  return kind === "module" ? [] : conditionsAt(file, definition.end - 1);
}

/** A symbol's lines that are not blank, with the comment above it and without the symbols nested in it. */
export function ownLines(symbol: Entity): readonly Line[] {
  return remember(linesByFile, symbol.file, () => splitLines(symbol.file)).get(symbol) ?? [];
}

export function versionOf(symbol: Entity): SymbolVersion {
  const { startLine } = symbol.symbol;
  const ranges: LineRange[] = [];
  for (const { number } of ownLines(symbol)) {
    const last = ranges.at(-1);
    if (last && number <= last.end + 1) last.end = number;
    else if (number >= startLine) ranges.push({ start: number, end: number });
  }
  const { source } = symbol.file;
  return { symbol: symbol.symbol, text: source.text, ownLines: ranges, commentLines: () => commentLines(source) };
}

function splitLines(file: SourceFile): Map<Entity, Line[]> {
  const { text } = file.source;
  const { starts, owners } = partitionBySymbol(file, ({ definition }) => commentStart(file.source, definition.start));
  const lines = new Map<Entity, Line[]>();
  owners.forEach((owner, position) => {
    const start = starts[position] as number;
    const first = file.source.lineAt(start);
    const own = remember(lines, owner, () => []);
    for (const [offset, line] of text
      .slice(start, starts[position + 1])
      .split("\n")
      .entries()) {
      if (!FILLER.test(line)) own.push({ number: first + offset, text: line });
    }
  });
  return lines;
}

/** Where the run of comment lines directly above `offset` starts. */
function commentStart(source: SourceText, offset: number): number {
  const { text } = source;
  let start = offset;
  while (text[start - 1] === " " || text[start - 1] === "\t") start--;
  if (start > 0 && text[start - 1] !== "\n") return offset;
  const comments = commentLinesAroundSymbols(source);
  for (let line = source.lineAt(start) - 1; comments.has(line); line--) start = text.lastIndexOf("\n", start - 2) + 1;
  return start;
}
