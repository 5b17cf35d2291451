import { remember } from "../../model/collections.js";
import { holdsWord } from "../../model/text.js";
import type { Entity } from "../../source/entity.js";
import { type BlockJudge, HollowFile } from "../../source/hollow-file.js";
import type { SourceFile } from "../../source/source-file.js";
import { isSpanMark, type Mark, markOf, namesakeOf, type SpanMark, symbolOf } from "./mark.js";

/** Parses the versions of a file no further than it takes to find and compare the marked symbols. */
export class ParsedVersions {
  private readonly hollows = new Map<SourceFile, HollowFile | undefined>();
  private readonly names: readonly string[];

  constructor(marks: readonly Mark[]) {
    this.names = [...new Set(marks.filter(isSpanMark).map(({ witness }) => witness.name))];
  }

  /** The mark of the whole symbol that a heading stands for. */
  bodyAt(heading: SpanMark, version: SourceFile): SpanMark | undefined {
    return this.markIn(version, heading, (file, hollow) =>
      symbolOf({ ...heading, nameOffset: hollow?.fromWhole(heading.nameOffset) ?? heading.nameOffset }, file),
    );
  }

  /** The mark of the symbol's namesake in another version. */
  namesakeIn(version: SourceFile, mark: SpanMark): SpanMark | undefined {
    return this.markIn(version, mark, (file) => namesakeOf(mark.witness, file));
  }

  private markIn(
    version: SourceFile,
    { id }: Mark,
    find: (file: SourceFile, hollow?: HollowFile) => Entity | undefined,
  ): SpanMark | undefined {
    const hollow = remember(this.hollows, version, () => HollowFile.of(version, this.judgeOf(version)));
    const inHollow = hollow && find(hollow.file, hollow);
    const isSound = inHollow && hollow.isIntact(inHollow.definition);
    const symbol = isSound ? inHollow : find(version);
    const mark = symbol && markOf(id, symbol);
    if (!mark || !isSpanMark(mark)) return undefined;
    if (!isSound) return mark;
    const { start, end, nameOffset } = mark;
    return { ...mark, start: hollow.toWhole(start), end: hollow.toWhole(end), nameOffset: hollow.toWhole(nameOffset) };
  }

  private judgeOf({ source: { text } }: SourceFile): BlockJudge {
    const holdsName = (start: number, end: number): boolean => {
      const part = text.slice(start, end);
      return this.names.some((name) => holdsWord(part, name));
    };
    return ({ headingStart, start, end }) => {
      if (holdsName(headingStart, start)) return "keep";
      return holdsName(start, end) ? "enter" : "empty";
    };
  }
}
