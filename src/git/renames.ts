import { posix } from "node:path";
import { isBinary } from "../model/bytes.js";
import { compareText, groupBy, remember } from "../model/collections.js";
import { decodeText } from "../model/text.js";
import { type Contents, TOO_LARGE } from "./snapshot.js";

/** The earlier path of each renamed file, by its new path. */
export type Renames = Map<string, string>;

type ByPath<T> = ReadonlyMap<string, T>;

// Git's own threshold.
const MIN_SIMILARITY = 0.5;
// A line or a file name that more files share says little, and following it would compare every pair.
const MAX_SHARING_FILES = 16;
const CANDIDATES_PER_FILE = 4;

/** Pairs removed and added files that have the same blob id, those that kept their name first. */
export function exactRenames(removed: ByPath<string>, added: ByPath<string>): Renames {
  const renames: Renames = new Map();
  const taken = new Set<string>();
  for (const nameOf of [posix.basename, (): string => ""]) {
    const free = [...removed].filter(([path]) => !taken.has(path)).reverse();
    const sources = groupBy(free, ([path, id]) => `${id} ${nameOf(path)}`);
    for (const [path, id] of added) {
      const source = renames.has(path) ? undefined : sources.get(`${id} ${nameOf(path)}`)?.pop();
      if (!source) continue;
      renames.set(path, source[0]);
      taken.add(source[0]);
    }
  }
  return renames;
}

interface Text {
  path: string;
  /** How many characters each distinct line accounts for. */
  lines: Map<string, number>;
  size: number;
}

/** Pairs removed and added files that share at least half of their text, indentation aside. */
export function similarRenames(removed: ByPath<Contents>, added: ByPath<Contents>): Renames {
  const index = new Map<string, Text[]>();
  for (const source of textsOf(removed)) {
    for (const clue of cluesOf(source)) remember(index, clue, () => []).push(source);
  }
  const pairs: { from: string; to: string; score: number }[] = [];
  for (const target of textsOf(added)) {
    for (const source of likeliestSources(target, index)) {
      const score = similarity(source, target);
      if (score >= MIN_SIMILARITY) pairs.push({ from: source.path, to: target.path, score });
    }
  }
  pairs.sort((a, b) => b.score - a.score || compareText(a.to, b.to) || compareText(a.from, b.from));

  const renames: Renames = new Map();
  const taken = new Set<string>();
  for (const { from, to } of pairs) {
    if (renames.has(to) || taken.has(from)) continue;
    renames.set(to, from);
    taken.add(from);
  }
  return renames;
}

function* textsOf(files: ByPath<Contents>): Iterable<Text> {
  for (const [path, bytes] of files) {
    if (bytes === TOO_LARGE || isBinary(bytes)) continue;
    const text: Text = { path, lines: new Map(), size: 0 };
    for (const indented of decodeText(bytes).split("\n")) {
      const line = indented.trim();
      text.lines.set(line, (text.lines.get(line) ?? 0) + line.length);
      text.size += line.length;
    }
    text.lines.delete("");
    yield text;
  }
}

/** Its lines, and its name with and without its folder, behind a character that no line holds. */
function cluesOf({ path, lines }: Text): string[] {
  const { dir, name } = posix.parse(path);
  return [`\n${name}`, `\n${posix.basename(dir)}/${name}`, ...lines.keys()];
}

function likeliestSources(target: Text, index: ReadonlyMap<string, Text[]>): Text[] {
  const votes = new Map<Text, number>();
  for (const clue of cluesOf(target)) {
    const sources = index.get(clue) ?? [];
    if (sources.length > MAX_SHARING_FILES) continue;
    for (const source of sources) votes.set(source, (votes.get(source) ?? 0) + clue.length / sources.length);
  }
  return [...votes]
    .sort((a, b) => b[1] - a[1])
    .slice(0, CANDIDATES_PER_FILE)
    .map(([source]) => source);
}

function similarity(source: Text, target: Text): number {
  let shared = 0;
  for (const [line, size] of target.lines) shared += Math.min(size, source.lines.get(line) ?? 0);
  return shared / Math.max(source.size, target.size, 1);
}
