import type { Contents, Snapshot } from "../../../git/snapshot.js";
import { isBinary } from "../../../model/bytes.js";
import type { ChangedFile } from "../../../model/report.js";
import { decodeText } from "../../../model/text.js";
import type { Change } from "../../change.js";
import { hunksOf } from "../../files/hunks.js";

/** A file in the merge base, and what the two branches made of it. */
interface Versions {
  path: string;
  old: string;
  ours: string;
  theirs: string;
}

export interface MergedSnapshot extends Snapshot {
  /** Git will stop at these, and nobody knows how they will be settled. They hold the head's version. */
  conflicts: ReadonlySet<string>;
}

/**
 * What merging the head into the base branch gives. It is worked out in memory, since the head may be a
 * working tree, and `git merge-tree` would write objects into the repository.
 * @param landed What the base branch changed since the merge base.
 */
export async function mergedSnapshot(change: Change, landed: readonly ChangedFile[]): Promise<MergedSnapshot> {
  const { base, mergeBase, head } = change;
  const files = new Map(head.files);
  const fromBase = new Set<string>();
  const conflicts = new Set<string>();
  const shared: Versions[] = [];
  const ours = new Map(change.files.map((file) => [file.previousPath ?? file.path, file]));
  for (const { path, previousPath: old = path } of landed) {
    const own = ours.get(old);
    const blob = base.files.get(path);
    if (!own || head.files.get(own.path) === blob) {
      files.delete(old);
      if (blob) files.set(path, blob);
      fromBase.add(path);
    } else if (!blob || !head.files.has(own.path) || !mergeBase.files.has(old) || (own.previousPath && path !== old)) {
      conflicts.add(path).add(own.path);
    } else shared.push({ path: own.previousPath ? own.path : path, old, ours: own.path, theirs: path });
  }
  const [olds, heads, bases] = await Promise.all([
    mergeBase.read(shared.map(({ old }) => old)),
    head.read(shared.map(({ ours }) => ours)),
    base.read(shared.map(({ theirs }) => theirs)),
  ]);
  const texts = new Map<string, Contents>();
  for (const { path, old, ours, theirs } of shared) {
    const merged = mergeContents([olds.get(old), heads.get(ours), bases.get(theirs)]);
    if (merged === undefined) conflicts.add(ours).add(theirs);
    else {
      files.delete(ours);
      files.set(path, `${mergeBase.files.get(old)}+${head.files.get(ours)}+${base.files.get(theirs)}`);
      texts.set(path, Buffer.from(merged));
    }
  }
  async function read(paths: readonly string[]): Promise<Map<string, Contents>> {
    const stored = paths.filter((path) => files.has(path) && !texts.has(path));
    const sides = await Promise.all([
      base.read(stored.filter((path) => fromBase.has(path))),
      head.read(stored.filter((path) => !fromBase.has(path))),
    ]);
    return new Map([...sides[0], ...sides[1], ...[...texts].filter(([path]) => paths.includes(path))]);
  }
  return { commit: null, files, ...(head.modes && { modes: head.modes }), read, conflicts };
}

function mergeContents(versions: (Contents | undefined)[]): string | undefined {
  const texts = versions.flatMap((bytes) => (Buffer.isBuffer(bytes) && !isBinary(bytes) ? [decodeText(bytes)] : []));
  const [old, ours, theirs] = texts;
  return old !== undefined && ours !== undefined && theirs !== undefined ? mergeText(old, ours, theirs) : undefined;
}

/** A replacement of the old lines from `start` up to `end`, counted from 0. */
interface Edit {
  start: number;
  end: number;
  lines: string[];
}

/** Undefined when edits of the two sides touch, which git calls a conflict too. */
export function mergeText(old: string, ours: string, theirs: string): string | undefined {
  const distinct = new Map([ours, theirs].flatMap((side) => editsOf(old, side)).map((e) => [JSON.stringify(e), e]));
  const lines = old.split("\n");
  let limit = Number.POSITIVE_INFINITY;
  for (const edit of [...distinct.values()].sort((a, b) => b.start - a.start)) {
    if (edit.end >= limit) return undefined;
    lines.splice(edit.start, edit.end - edit.start, ...edit.lines);
    limit = edit.start;
  }
  return lines.join("\n");
}

function editsOf(old: string, now: string): Edit[] {
  let shift = 0;
  return hunksOf(old, now).map(({ line, removed, added }) => {
    const start = line - 1 - shift;
    shift += added.length - removed.length;
    return { start, end: start + removed.length, lines: added.map(({ text }) => text) };
  });
}
