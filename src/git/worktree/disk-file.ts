import { createHash, type Hash } from "node:crypto";
import {
  closeSync,
  constants,
  openSync,
  type PathLike,
  readFileSync,
  readlinkSync,
  readSync,
  type Stats,
} from "node:fs";
import { isBinaryToGit, lfsPointer } from "../../model/bytes.js";
import { type Contents, MAX_FILE_BYTES, TOO_LARGE } from "../snapshot.js";

/** A file or symlink on disk, under the id that git would give it. */
export interface DiskFile {
  id: string;
  /** Absent when it is the blob that the index has. */
  read?: () => Contents;
}

export interface Reading {
  /** `sha1` or `sha256`. */
  hashName: string;
  normaliseLineEnds: boolean;
  /** Keep the bytes, so that they stay true to their id while the user goes on editing. */
  hold: boolean;
  /** The id in the index, when the file still has the size that the index recorded. */
  expectedId: string | undefined;
}

// FAT's is the longest.
const CLOCK_TICK_MS = 2000;
const CHUNK_BYTES = 1024 * 1024;

export function readDiskFile(location: PathLike, stats: Stats, reading: Reading): DiskFile {
  const { hashName, expectedId, normaliseLineEnds, hold } = reading;
  if (expectedId !== undefined && stats.isFile() && isCheckoutOf(expectedId, location, stats.size, hashName)) {
    return { id: expectedId };
  }
  if (stats.size > MAX_FILE_BYTES) {
    // It is never read, so its id only has to change when it does.
    return { id: blobId(hashName, Buffer.from(stampOf(stats))), read: () => TOO_LARGE };
  }
  const read = (): Buffer => {
    if (stats.isSymbolicLink()) return readlinkSync(location, "buffer");
    const bytes = withFile(location, (descriptor) => readFileSync(descriptor));
    return normaliseLineEnds ? withLfLineEnds(bytes) : bytes;
  };
  return heldOrReread(read, hashName, hold);
}

/** Whether the next edit is certain to change the stamp, as it need not within one tick of the file system's clock. */
export function isSettled(stats: Stats): boolean {
  return Date.now() - stats.ctimeMs > CLOCK_TICK_MS;
}

export function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino} ${size} ${mtimeMs} ${ctimeMs}`;
}

function heldOrReread(read: () => Buffer, hashName: string, hold: boolean): DiskFile {
  const bytes = read();
  const held = hold ? bytes : undefined;
  return { id: blobId(hashName, bytes), read: () => held ?? read() };
}

/** Whether the file is that blob: as it is, with CRLF line ends, or in place of its LFS pointer. No filter is run. */
function isCheckoutOf(id: string, location: PathLike, size: number, hashName: string): boolean {
  const isBlob = (bytes: Buffer): boolean => blobId(hashName, bytes) === id;
  const isPointer = (sha256: string): boolean => isBlob(lfsPointer(sha256, size));
  if (size > MAX_FILE_BYTES) {
    return digest(location, blobHash(hashName, size)) === id || isPointer(digest(location, createHash("sha256")));
  }
  const bytes = withFile(location, (descriptor) => readFileSync(descriptor));
  return isBlob(bytes) || isBlob(withLfLineEnds(bytes)) || isPointer(createHash("sha256").update(bytes).digest("hex"));
}

function withLfLineEnds(bytes: Buffer): Buffer {
  return isBinaryToGit(bytes) ? bytes : Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
}

function blobHash(hashName: string, size: number): Hash {
  return createHash(hashName).update(`blob ${size}\0`);
}

function blobId(hashName: string, bytes: Buffer): string {
  return blobHash(hashName, bytes.length).update(bytes).digest("hex");
}

function digest(location: PathLike, hash: Hash): string {
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  return withFile(location, (descriptor) => {
    for (let size = readSync(descriptor, chunk); size > 0; size = readSync(descriptor, chunk)) {
      hash.update(chunk.subarray(0, size));
    }
    return hash.digest("hex");
  });
}

function withFile<T>(location: PathLike, use: (descriptor: number) => T): T {
  const descriptor = openSync(location, constants.O_RDONLY | constants.O_NOFOLLOW);
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
