import type { PossibleUse } from "../../model/report.js";
import type { SourceFile } from "../../source/source-file.js";

// Enough of a line to judge a name by, and to show.
const CONTEXT = 400;
const SHOWN = 120;

/** One place where a word stands, with the rest of its line on either side. */
export interface Hit {
  file: SourceFile;
  name: string;
  offset: number;
  before: string;
  after: string;
}

export function hitsIn(file: SourceFile, name: string): Hit[] {
  const { text } = file.source;
  const hits: Hit[] = [];
  for (let offset = text.indexOf(name); offset >= 0 && name !== ""; offset = text.indexOf(name, offset + 1)) {
    const end = offset + name.length;
    if (!/\w/.test(text.charAt(offset - 1) + text.charAt(end))) hits.push(hitAt(file, name, offset));
  }
  return hits;
}

export function hitAt(file: SourceFile, name: string, offset: number): Hit {
  const { text } = file.source;
  const end = offset + name.length;
  const above = text.slice(Math.max(0, offset - CONTEXT), offset);
  const [after = ""] = text.slice(end, end + CONTEXT).split("\n", 1);
  return { file, name, offset, before: above.slice(above.lastIndexOf("\n") + 1), after };
}

export function possibleUse({ file, name, offset, before, after }: Hit, kind: PossibleUse["kind"]): PossibleUse {
  const text = `${before.slice(-SHOWN / 2)}${name}${after}`.trim().slice(0, SHOWN);
  return { kind, file: file.path, line: file.source.lineAt(offset), text };
}
