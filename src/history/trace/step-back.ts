import { ownTokens } from "../../diff/symbols/own-code.js";
import { diffSymbols, type FilePair } from "../../diff/symbols/symbol-diff.js";
import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import { headingOf, isSpanMark, type Mark, markOf, type SpanMark, symbolOf, TextShift } from "./mark.js";
import type { ParsedVersions } from "./parsed-versions.js";

/** What one edit did to a symbol. */
export type EditEffect =
  /** `changed` is only to be trusted when the edit is a fix. */
  | { kind: "found"; earlier: Mark; changed: boolean }
  /** It was not in the earlier version: it is new, or came from another file. */
  | { kind: "new"; symbol: Entity }
  /** A version that could not be parsed hides it. */
  | { kind: "lost" };

export interface Origins {
  /** What each symbol was before. */
  earlier: ReadonlyMap<Entity, Entity>;
  /** By the symbol on either side. */
  modified: ReadonlySet<Entity>;
  parsed: boolean;
}

const originsByPair = new WeakMap<SourceFile, WeakMap<SourceFile, Origins>>();

export function originsOf(pairs: readonly FilePair[]): Origins {
  const { changes, successors, unparsed } = diffSymbols(pairs);
  const edited = changes.filter(({ change }) => change === "modified");
  return {
    earlier: new Map([...successors].map(([before, after]) => [after, before])),
    modified: new Set(edited.flatMap(({ before, after }) => [before ?? [], after ?? []].flat())),
    parsed: unparsed.length === 0,
  };
}

/** Takes marks back over one edit of one file, parsing only when the text does not settle it. */
export class StepBack {
  private readonly shift: TextShift;

  constructor(
    private readonly before: SourceFile,
    private readonly after: SourceFile,
    private readonly isFix: boolean,
    private readonly versions: ParsedVersions,
  ) {
    this.shift = new TextShift(before.source.text, after.source.text);
  }

  take(mark: Mark): EditEffect {
    if (mark.form === "file")
      return { kind: "found", earlier: mark, changed: this.isFix && this.differsBeyondLayout() };
    if (!isSpanMark(mark)) return this.isFix ? this.compare(mark) : { kind: "found", earlier: mark, changed: false };
    const known = this.isFix && mark.form === "heading" ? this.versions.bodyAt(mark, this.after) : mark;
    return (known && (this.byText(known) ?? this.byName(known))) ?? this.compare(mark);
  }

  /** Parses nothing. For an edit that is no fix, it is enough that the symbol was there. */
  private byText(mark: SpanMark): EditEffect | undefined {
    const earlier = this.shift.carry(mark) ?? (this.isFix ? undefined : this.shift.carry(headingOf(mark, this.after)));
    return earlier && { kind: "found", earlier, changed: false };
  }

  /** Parses only the earlier version. */
  private byName(mark: SpanMark): EditEffect | undefined {
    const earlier = this.versions.namesakeIn(this.before, mark);
    if (!earlier || earlier.witness.definition.exported !== mark.witness.definition.exported) return undefined;
    const [old, now] = [ownTokens(earlier.witness), ownTokens(mark.witness)];
    const changed = old.length !== now.length || old.some(({ text }, at) => text !== now[at]?.text);
    return { kind: "found", earlier, changed };
  }

  private compare(mark: Mark): EditEffect {
    const { before, after } = this;
    const known = remember(originsByPair, after, () => new WeakMap());
    const { earlier, modified, parsed } = remember(known, before, () => originsOf([{ before, after }]));
    const symbol = symbolOf(mark, after);
    if (!parsed) return this.acrossSyntaxError(mark, symbol, modified);
    if (!symbol) return { kind: "lost" };
    const was = earlier.get(symbol);
    return was
      ? { kind: "found", earlier: markOf(mark.id, was), changed: modified.has(symbol) }
      : { kind: "new", symbol };
  }

  private acrossSyntaxError(mark: Mark, symbol: Entity | undefined, modified: ReadonlySet<Entity>): EditEffect {
    const heading = isSpanMark(mark) ? this.shift.carry(headingOf(mark, this.after)) : mark;
    const was = symbolOf(heading ?? mark, this.before);
    const earlier = was ? markOf(mark.id, was) : heading;
    if (!earlier || (this.isFix && !was && !symbol)) return { kind: "lost" };
    return { kind: "found", earlier, changed: [was, symbol].some((side) => side && modified.has(side)) };
  }

  private differsBeyondLayout(): boolean {
    const [before, after] = [this.before, this.after].map(({ source }) => source.text.replace(/\s+/g, ""));
    return this.after.source.unread || before !== after;
  }
}
