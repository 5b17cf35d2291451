import type { Span } from "../../languages/facts.js";
import { sharedEnds } from "../../model/text.js";
import { commentLinesAroundSymbols } from "../../source/comments.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";

/** Where a symbol stands in one version of a file, in a form that can be found in another without parsing. */
export type Mark = WholeMark | SpanMark;

interface WholeMark {
  /** The id of the symbol whose history is wanted. */
  id: string;
  form: "file" | "module";
}

export interface SpanMark extends Span {
  id: string;
  /** `body`: the span is all of its text and more. `heading`: it is the line that names it. */
  form: "body" | "heading";
  /** The symbol in the last version that was parsed. While the form is `body`, its text is the same here. */
  witness: Entity;
  nameOffset: number;
}

// A directive belongs to the code beside it, so it cannot bound a span.
const BLANK_OR_DIRECTIVE = /^\s*(?:$|#)/;
// A change with more symbols than this in its range is quicker to parse than to search for each.
const MAX_SEARCHES = 100;

const lineStart = (text: string, offset: number): number => (offset > 0 ? text.lastIndexOf("\n", offset - 1) + 1 : 0);
const lineEnd = (text: string, offset: number): number => text.indexOf("\n", offset) + 1 || text.length;

export function isSpanMark(mark: Mark): mark is SpanMark {
  return "witness" in mark;
}

/** The span reaches to a line of code on either side, or a deleted decorator or last statement would go unseen. */
export function markOf(id: string, witness: Entity): Mark {
  const { kind, name, definition, file } = witness;
  if (kind === "module") return { id, form: "module" };
  const { text } = file.source;
  const comments = commentLinesAroundSymbols(file.source);
  const holdsCode = (offset: number): boolean =>
    !comments.has(file.source.lineAt(offset)) && !BLANK_OR_DIRECTIVE.test(text.slice(offset, lineEnd(text, offset)));
  let start = lineStart(text, definition.start);
  do start = lineStart(text, start - 1);
  while (start > 0 && !holdsCode(start));
  let below = lineEnd(text, definition.end - 1);
  while (below < text.length && !holdsCode(below)) below = lineEnd(text, below);
  const end = lineEnd(text, below);
  const nameOffset = definition.start + Math.max(0, text.slice(definition.start, definition.end).indexOf(name));
  return { id, form: "body", witness, nameOffset, start, end };
}

export function headingOf(mark: SpanMark, { source: { text } }: SourceFile): SpanMark {
  return { ...mark, form: "heading", start: lineStart(text, mark.nameOffset), end: lineEnd(text, mark.nameOffset) };
}

/** Parses the file, with tokens since a comparison follows. Nothing when the symbol is not there after all. */
export function symbolOf(mark: Mark, file: SourceFile): Entity | undefined {
  file.source.keepTokens();
  if (file.source.problem !== undefined) return undefined;
  if (!isSpanMark(mark)) return file.module;
  const { name } = mark.witness;
  const found = file.symbolAt(mark.nameOffset);
  return found.name === name ? found : file.entitiesNamed(name).find(({ isSymbol }) => isSymbol);
}

/** The symbol of the same name and kind in another version, or the same overload, when neither has a second. Parses the file. */
export function namesakeOf(symbol: Entity, file: SourceFile): Entity | undefined {
  file.source.keepTokens();
  if ((file.facts.unparsed?.length ?? 0) !== (symbol.file.facts.unparsed?.length ?? 0)) return undefined;
  const versions = [symbol.file, file].map((version) => overloadsIn(version, symbol));
  const isOverloaded = versions.some((overloads) => overloads.length > 1);
  const [here, there] = versions.map((overloads) =>
    overloads.filter(({ definition }) => !isOverloaded || definition.variant === symbol.definition.variant),
  );
  return here?.length === 1 && there?.length === 1 && there[0]?.kind === symbol.kind ? there[0] : undefined;
}

/** The definitions in a version that have the symbol's full name. */
function overloadsIn(version: SourceFile, symbol: Entity): Entity[] {
  return version.entitiesNamed(symbol.name).filter(({ qualifiedName }) => qualifiedName === symbol.qualifiedName);
}

/** Finds text of a later version in an earlier one. */
export class TextShift {
  private readonly commonStart: number;
  private readonly commonEnd: number;
  private searches = 0;

  constructor(
    private readonly before: string,
    private readonly after: string,
  ) {
    const [start, end] = sharedEnds(before, after);
    this.commonStart = start;
    this.commonEnd = after.length - end;
  }

  /** The mark in the earlier version, if its text stands there unchanged and cannot be mistaken. */
  carry(mark: SpanMark): SpanMark | undefined {
    const by = this.distance(mark);
    if (by === undefined) return undefined;
    return { ...mark, start: mark.start + by, end: mark.end + by, nameOffset: mark.nameOffset + by };
  }

  private distance({ start, end }: Span): number | undefined {
    const { before, after } = this;
    if (end < this.commonStart) return 0;
    if (start > this.commonEnd) return before.length - after.length;
    if (this.searches++ > MAX_SEARCHES) return undefined;
    const wanted = after.slice(start, end);
    const found = onlyPlaceOf(wanted, before);
    if (found === undefined || onlyPlaceOf(wanted, after) === undefined) return undefined;
    // At an end of the file, that end stands in for the neighbouring line.
    const keepsEnds = (start > 0 || found === 0) && (end < after.length || found + wanted.length === before.length);
    return keepsEnds ? found - start : undefined;
  }
}

function onlyPlaceOf(wanted: string, text: string): number | undefined {
  const found = text.indexOf(wanted);
  return found >= 0 && !text.includes(wanted, found + 1) ? found : undefined;
}
