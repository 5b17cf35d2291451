// Parsing is most of a report's time, and a question about one function does not need the others. This finds
// their bodies by indentation alone, in any language. It only guesses, so the result is checked before use.
import type { Span } from "../languages/facts.js";
import { SourceFile } from "./source-file.js";
import { SourceText } from "./source-text.js";

/** The lines between an opening line and its end. */
export interface Block extends Span {
  /** Where the lines that introduce it start: after the last empty line, or the block before it. */
  headingStart: number;
}

/** `enter` keeps a block's own lines, and asks about the blocks inside it. */
export type BlockJudge = (block: Block) => "keep" | "enter" | "empty";

/** A span of the whole text that is left out. */
interface Cut extends Span {
  /** Its place in the hollow text. */
  at: number;
  /** How much earlier the text after it stands there. */
  shift: number;
}

// With more of the text left than this, a second parse in full would cost more than the first one saved.
const MAX_SHARE_LEFT = 0.7;

// Each level of nesting scans its lines once more.
const MAX_INDENT = 32;

// A brace, Ruby's `do`, or a `def` whose parameters are closed on the same line or on one that starts with `)`.
const OPENER = /\{$|\bdo(?: \|[^|\n]*\|)?$|^[ \t]*(?:(?:async )?def .*[^,([\s]|\)(?: ->.*)?:)$/gm;
const TRIPLE_QUOTE = /"""|'''/g;
const FIRST_INDENT = /\s*\n([ \t]+)/y;

/** A file without the insides of some blocks. */
export class HollowFile {
  private constructor(
    readonly file: SourceFile,
    private readonly cuts: readonly Cut[],
  ) {}

  /** Parsed with its tokens. Undefined when the whole file is as cheap, or what is left has a syntax error. */
  static of({ path, source, templateOf }: SourceFile, judge: BlockJudge): HollowFile | undefined {
    if (source.hasTokens || templateOf) return undefined;
    const { text } = source;
    const cuts: Cut[] = [];
    let left = "";
    for (const { start, end } of blocksToEmpty(text, judge)) {
      left += text.slice(cuts.at(-1)?.end ?? 0, start);
      // A block that opens with a colon cannot be empty.
      const filler = text[start - 1] === ":" ? " 0" : "";
      cuts.push({ start, end, at: left.length, shift: end - left.length - filler.length });
      left += filler;
    }
    left += text.slice(cuts.at(-1)?.end ?? 0);
    if (left.length >= text.length * MAX_SHARE_LEFT) return undefined;
    const hollow = new SourceText(Buffer.from(left), path, source.frontend);
    hollow.keepTokens();
    if (hollow.problem !== undefined || hollow.unparsed.length > 0) return undefined;
    return new HollowFile(new SourceFile(path, hollow), cuts);
  }

  /** Whether nothing was cut from this span of the hollow file. */
  isIntact({ start, end }: Span): boolean {
    return !this.cuts.some(({ at }) => start < at && at < end);
  }

  /** Where an offset of the hollow file is in the whole one. */
  toWhole(offset: number): number {
    return offset + (this.cuts.findLast(({ at }) => at < offset)?.shift ?? 0);
  }

  /** The reverse, for an offset that was not cut. */
  fromWhole(offset: number): number {
    return offset - (this.cuts.findLast(({ end }) => end <= offset)?.shift ?? 0);
  }
}

function blocksToEmpty(text: string, judge: BlockJudge): Span[] {
  const blocks: Span[] = [];
  const opener = new RegExp(OPENER);
  let since = 0;
  for (let found = opener.exec(text); found; found = opener.exec(text)) {
    const start = opener.lastIndex;
    const end = endOfBlock(text, start);
    if (end === undefined) continue;
    const headingStart = since + Math.max(0, text.slice(since, found.index).lastIndexOf("\n\n"));
    const verdict = judge({ headingStart, start, end });
    if (verdict === "empty") blocks.push({ start, end });
    since = verdict === "enter" ? start : end;
    opener.lastIndex = since;
  }
  return blocks;
}

/** The end of the last line that is indented as far as the first. Undefined when the layout shows no block. */
function endOfBlock(text: string, start: number): number | undefined {
  FIRST_INDENT.lastIndex = start;
  const indent = FIRST_INDENT.exec(text)?.[1];
  if (indent === undefined || indent.length > MAX_INDENT) return undefined;
  if (text.startsWith(indent, text.lastIndexOf("\n", start - 1) + 1)) return undefined;
  const closer = text[start - 1] === "{" ? "}" : "";
  let end = start;
  let isInString = false;
  for (let at = start + 1; at < text.length; ) {
    const lineEnd = (text.indexOf("\n", at) + 1 || text.length + 1) - 1;
    const line = text.slice(at, lineEnd);
    if (isInString || line.startsWith(indent)) end = lineEnd;
    else if (line.trim() !== "") return line.trimStart().startsWith(closer) ? end : undefined;
    if (line.match(TRIPLE_QUOTE)?.length === 1) isInString = !isInString;
    at = lineEnd + 1;
  }
  return closer === "" ? end : undefined;
}
