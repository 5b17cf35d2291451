import { diffArrays } from "diff";

// The comparison's cost grows with the square of the lines that differ.
const MAX_DIFFERING_LINES = 2000;

export interface Line {
  /** From 1, in the version that has the line. */
  number: number;
  text: string;
}

/** A run of lines that differ, without the lines around it. */
export interface Hunk {
  /** Its first line at the head. For a deletion, the line that follows. */
  line: number;
  removed: Line[];
  added: Line[];
}

/** A text that was mostly rewritten is one hunk. */
export function hunksOf(before: string, after: string): Hunk[] {
  const [old, now] = [linesOf(before), linesOf(after)];
  const comparator = (a: Line, b: Line): boolean => a.text === b.text;
  const parts = diffArrays(old, now, { comparator, maxEditLength: MAX_DIFFERING_LINES });
  if (!parts) return [{ line: 1, removed: old, added: now }];
  const hunks: Hunk[] = [];
  let line = 1;
  for (const [position, { added, removed, value }] of parts.entries()) {
    const previous = parts[position - 1];
    if (added || removed) {
      if (!previous?.added && !previous?.removed) hunks.push({ line, removed: [], added: [] });
      (hunks.at(-1) as Hunk)[added ? "added" : "removed"] = value;
    }
    if (!removed) line += value.length;
  }
  return hunks;
}

function linesOf(text: string): Line[] {
  const lines = text === "" ? [] : text.replace(/\n$/, "").split("\n");
  return lines.map((line, index) => ({ number: index + 1, text: line }));
}
