import type { LineRange } from "./report.js";
import type { CodeSymbol } from "./symbol.js";

/** A symbol as it stands in one snapshot. */
export interface SymbolVersion {
  symbol: CodeSymbol;
  /** The whole file. */
  text: string;
  /** Its lines, without those of the symbols nested in it and the comments above them. */
  ownLines: LineRange[];
  /** The numbers of the file's lines that hold only a comment. It may parse the file, so ask last. */
  commentLines(): ReadonlySet<number>;
}

/** The code that decisions and past issues are looked up for. */
export interface Subject {
  /** At the head, then at the merge base, where it exists. */
  versions: SymbolVersion[];
  /** Set when the versions are the sides of a change under review. Without it, whatever an edit could meet is wanted. */
  underReview?: boolean;
  /** Its only version is the one at the merge base. */
  isRemoved?: boolean;
  /** How many symbols outside tests have this name, counting a method once with its overrides. It parses files, so ask last. */
  countDefinitions(name: string): number;
}
