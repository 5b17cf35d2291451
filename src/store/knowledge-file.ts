import { createHash } from "node:crypto";
import { readFile, realpath, stat } from "node:fs/promises";
import { isAbsolute, join, posix, relative, sep } from "node:path";
import { type Snapshot, TOO_LARGE } from "../git/snapshot.js";
import { lfsObjectId } from "../model/bytes.js";
import { UserError } from "../model/errors.js";

// sql.js holds a whole database in memory, and its text is indexed beside it.
const MAX_DATABASE_BYTES = 256 * 1024 * 1024;

export interface KnowledgeFile {
  bytes: Buffer;
  /** Whether a write-ahead log beside it holds rows that the file lacks. */
  hasPendingWrites: boolean;
}

/**
 * From the base branch when git tracks the file there, otherwise from disk. A `UserError` gives the cause.
 * Only a configuration on disk can hold an absolute path; any other path stays inside `root`.
 */
export async function readKnowledgeFile(base: Snapshot, root: string, path: string): Promise<KnowledgeFile> {
  const tracked = posix.normalize(path);
  const blobId = base.files.get(tracked);
  if (blobId === undefined) return readFromDisk(root, path);
  const bytes = (await base.read([tracked])).get(tracked) ?? TOO_LARGE;
  if (bytes === TOO_LARGE) {
    const isSame = (copy: Buffer): boolean => blobIdOf(copy, blobId.length === 40 ? "sha1" : "sha256") === blobId;
    return readCheckedOut(root, path, "is too large to read from git", isSame);
  }
  const lfsId = lfsObjectId(bytes);
  if (lfsId === undefined) return { bytes, hasPendingWrites: false };
  const isSame = (copy: Buffer): boolean => createHash("sha256").update(copy).digest("hex") === lfsId;
  return readCheckedOut(root, path, "is stored in Git LFS", isSame);
}

function blobIdOf(bytes: Buffer, algorithm: string): string {
  return createHash(algorithm).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
}

/** The copy on disk stands in for the base branch's only when it is the same file. */
async function readCheckedOut(
  root: string,
  path: string,
  cause: string,
  isSame: (copy: Buffer) => boolean,
): Promise<KnowledgeFile> {
  const copy = await readFromDisk(root, path).catch(() => undefined);
  if (copy && isSame(copy.bytes)) return copy;
  throw new UserError(`it ${cause}, and the base branch's version is not checked out`);
}

async function readFromDisk(root: string, path: string): Promise<KnowledgeFile> {
  const file = isAbsolute(path) ? path : await confined(root, path);
  const stats = await stat(file).catch(explainMissing);
  if (!stats.isFile()) throw new UserError("it is not a file");
  if (stats.size > MAX_DATABASE_BYTES) throw new UserError("it is larger than 256 MB");
  const log = await stat(`${file}-wal`).catch(() => undefined);
  return { bytes: await readFile(file), hasPendingWrites: (log?.size ?? 0) > 0 };
}

async function confined(root: string, path: string): Promise<string> {
  const refuseOutside = (folder: string, file: string): string => {
    const route = relative(folder, file);
    if (route.split(sep)[0] !== ".." && !isAbsolute(route)) return file;
    throw new UserError("it lies outside the repository");
  };
  const named = refuseOutside(root, join(root, path));
  return refuseOutside(await realpath(root), await realpath(named).catch(explainMissing));
}

function explainMissing(error: NodeJS.ErrnoException): never {
  const missing = error.code === "ENOENT" || error.code === "ENOTDIR";
  throw missing ? new UserError("it is neither on the base branch nor on disk") : error;
}
