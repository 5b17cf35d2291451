import { lineFinder } from "../../../model/text.js";
import type { DecisionRecord, Problem } from "../record.js";
import { splitExclusions } from "./declarations.js";
import { parseRecord } from "./parse-record.js";

const MARKER = /<!--\s*(DECISION(?:-[A-Z\d]+)+)\s*-->/gi;
const FENCE = /^[ \t]*(`{3,}|~{3,}).*?(?:^[ \t]*\1|(?!.))/gms;

/** The entries of a Decision Guardian file. Any other file has none. */
export function parseGuardianFile(file: string, text: string): { records: DecisionRecord[]; problems: Problem[] } {
  const records = new Map<string, DecisionRecord>();
  const problems: Problem[] = [];
  // A marker in a code block is an example.
  const markers =
    text.search(MARKER) < 0 ? [] : [...text.replace(FENCE, (code) => " ".repeat(code.length)).matchAll(MARKER)];
  const lineAt = lineFinder(markers.length > 0 ? text : "");
  for (const [index, marker] of markers.entries()) {
    const id = (marker[1] ?? "").toUpperCase();
    const line = lineAt(marker.index);
    const report = (code: string, message: string): void => void problems.push({ code, file, line, message });
    if (records.has(id)) {
      report("duplicate-number", `\`${id}\` appears twice, and only the first counts.`);
      continue;
    }
    const entry = parseEntry(
      file,
      id,
      text.slice(marker.index + marker[0].length, markers[index + 1]?.index),
      line - 1,
    );
    records.set(id, entry.record);
    problems.push(...entry.problems);
  }
  return { records: [...records.values()], problems };
}

/** An entry is a small record whose `Files` are its scope. `linesAbove` places it in its file. */
function parseEntry(
  file: string,
  id: string,
  block: string,
  linesAbove: number,
): { record: DecisionRecord; problems: Problem[] } {
  const asRecord = block
    .replace(/^[ \t]*#+[ \t]*Decision[ \t]*:[ \t]*/im, "# ")
    // A rule ends the entry, and does not make a heading of the line above it.
    .replace(/^---+[ \t]*$/gm, "***");
  const { record, problems } = parseRecord(`${id}.md`, asRecord);
  const placed = <Item extends { line?: number }>(item: Item): Item => ({
    ...item,
    line: (item.line ?? 1) + linesAbove,
  });
  const rules = rulesOf(block);
  const { paths, exclude } = splitExclusions(filesOf(block));
  // Exclusions alone stand for everything else.
  if (paths.length === 0 && exclude.length > 0 && rules === undefined) paths.push("**");
  return {
    record: {
      ...placed(record),
      path: `${file}#${id}`,
      file,
      id,
      source: "guardian",
      number: undefined,
      scope: { paths, symbols: [], exclude },
      rules,
      supersedes: record.supersedes.map(placed),
      supersededBy: record.supersededBy.map(placed),
      sentences: record.sentences.map(placed),
    },
    problems: problems.map((problem) => ({ ...placed(problem), file })),
  };
}

/** The JSON in the code block after `**Rules**:`, or the path that stands there. */
function rulesOf(block: string): string | undefined {
  const [, rest] = /^[ \t]*\*\*Rules(?:\*\*[ \t]*:|:\*\*)(.*)/ims.exec(block) ?? [];
  if (rest === undefined) return undefined;
  const inline = /^\s*(`{3,})\w*\n(.*?)\1/s.exec(rest)?.[2];
  return inline?.trim() ?? /[\w./-]+\.json(?=\W*$)/.exec(rest.trim().split("\n", 1)[0] ?? "")?.[0] ?? "";
}

/** One glob to a bullet, up to the first line that is neither a bullet nor blank. */
function filesOf(block: string): string[] {
  const lines = block
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  const start = lines.findIndex((line) => /^\*\*Files(\*\*\s*:|:\*\*)/i.test(line));
  const globs: string[] = [];
  for (const line of start < 0 ? [] : lines.slice(start + 1)) {
    const [, quoted, bare] = /^[-*]\s+(?:`([^`]+)`|(.+))/.exec(line) ?? [];
    const glob = quoted ?? bare;
    if (glob === undefined) break;
    globs.push(glob.trim());
  }
  return globs;
}
