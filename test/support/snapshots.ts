import { createHash } from "node:crypto";
import { changedFiles } from "../../src/git/changed-files.js";
import { MAX_FILE_BYTES, readPaths, type Snapshot, TOO_LARGE } from "../../src/git/snapshot.js";
import type { Files } from "./repository.js";

function objectId(type: string, bytes: Buffer) {
  return createHash("sha1").update(`${type} ${bytes.length}\0`).update(bytes).digest("hex");
}

/** A commit that holds these files, in memory. Their order and blob ids are those that git gives. */
export async function snapshotOf(contents: Files): Promise<Snapshot> {
  const files = new Map();
  const blobs = new Map();
  for (const path of Object.keys(contents).sort((a, b) => Buffer.from(a).compare(Buffer.from(b)))) {
    if (contents[path] === null) continue;
    const bytes = Buffer.from(contents[path]);
    const id = objectId("blob", bytes);
    files.set(path, id);
    blobs.set(id, bytes.length > MAX_FILE_BYTES ? TOO_LARGE : bytes);
  }
  const commit = objectId("commit", Buffer.from(JSON.stringify([...files])));
  return { commit, files, modes: new Map(), read: (paths) => readPaths(paths, files, async () => blobs) };
}

/** A branch that applies `change` to `start`, while `landed` reaches the base branch after the fork. */
export async function sidesOf(start: Files, change: Files, landed: Files = {}) {
  const [base, mergeBase, head] = await Promise.all(
    [landed, {}, change].map((edits) => snapshotOf({ ...start, ...edits })),
  );
  return { base, mergeBase, head, files: await changedFiles(mergeBase, head) };
}

/** The same text as editors on other systems save it. */
export function savedForms(text: string) {
  return {
    "a byte-order mark": Buffer.from(`\ufeff${text}`),
    CRLF: Buffer.from(text.replaceAll("\n", "\r\n")),
    "UTF-16": Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"),
    "big-endian UTF-16": Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
    "no-break spaces": Buffer.from(text.replaceAll(" ", "\u00a0")),
    "trailing spaces": Buffer.from(text.replaceAll("\n", "  \n")),
  };
}
