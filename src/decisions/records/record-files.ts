import { type Contents, type Snapshot, TOO_LARGE } from "../../git/snapshot.js";
import { isBinary, lfsObjectId, NOT_TEXT } from "../../model/bytes.js";
import { decodeText, detached } from "../../model/text.js";
import type { RecordFile } from "./discovery.js";
import type { ParsedFile } from "./parse/parse-file.js";

// The longest real records are near 150 kB.
const MAX_RECORD_BYTES = 1024 * 1024;

// Spares a repository with ordinary architecture documents the cost of loading the parsers.
const RECORD_MARK =
  /^[^\p{L}\n]{0,12}(status|decisi|décision|estado|statut|entscheidung|adr\b|ステータス|決定|状态|决)/imu;

/** Parsed files by blob id and path. Share one between the snapshots of a repository. */
export type RecordCache = Map<string, ParsedFile>;

/** Forgets the files whose blobs are not to `keep`. */
export function sweepRecords(cache: RecordCache, keep: ReadonlySet<string>): void {
  for (const key of cache.keys()) if (!keep.has(key.slice(0, key.indexOf(" ")))) cache.delete(key);
}

export async function readRecordFiles(
  snapshot: Snapshot,
  files: readonly RecordFile[],
  cache: RecordCache,
): Promise<ParsedFile> {
  const keyOf = ({ path, certain }: RecordFile): string => `${snapshot.files.get(path)} ${certain} ${path}`;
  const unread = files.filter((file) => !cache.has(keyOf(file)));
  const contents = unread.length > 0 ? await snapshot.read(unread.map(({ path }) => path)) : undefined;
  for (const file of unread) {
    const path = detached(file.path);
    cache.set(detached(keyOf(file)), await readFile({ ...file, path }, contents?.get(path)));
  }
  const parsed = files.flatMap((file) => cache.get(keyOf(file)) ?? []);
  return { records: parsed.flatMap(({ records }) => records), problems: parsed.flatMap(({ problems }) => problems) };
}

async function readFile({ path, certain }: RecordFile, contents: Contents | undefined): Promise<ParsedFile> {
  const subject = certain ? `The decision record \`${path}\`` : `\`${path}\`, which may be a decision record,`;
  const unreadable = (cause: string): ParsedFile => ({
    records: [],
    problems: [{ code: "unreadable-record", file: path, message: `${subject} was not read: ${cause}.` }],
  });
  if (contents === undefined) return unreadable("it is missing");
  if (contents === TOO_LARGE || contents.length > MAX_RECORD_BYTES) return unreadable("it is larger than 1 MB");
  if (isBinary(contents)) return unreadable(NOT_TEXT);
  if (lfsObjectId(contents)) return unreadable("it is stored in Git LFS");
  const text = decodeText(contents);
  if (!certain && !RECORD_MARK.test(text)) return { records: [], problems: [] };
  if (text.trim() === "") {
    return {
      records: [],
      problems: [{ code: "empty-record", file: path, message: "It is empty, so it is left out." }],
    };
  }
  const { parseFile } = await import("./parse/parse-file.js");
  return parseFile(path, text, certain);
}
