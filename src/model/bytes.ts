import { decodeText } from "./text.js";

// Git looks this far for a zero byte before it calls a file text.
const BINARY_PROBE_BYTES = 8000;
const MAX_STRAY_ZEROS = 3;

const LFS_POINTER = /^version https:\/\/git-lfs\S+\noid sha256:([0-9a-f]{64})/;
const LFS_PROBE_BYTES = 200;

/** Why a file that `isBinary` was not read, and the remedy. It follows "because" or a colon. */
export const NOT_TEXT = "it is not text. If it should be, save it as UTF-8";

/** A zero is legal inside a string, so it takes several, or a tenth of a tiny file. UTF-16 without its mark is binary. */
export function isBinary(bytes: Uint8Array): boolean {
  const probe = bytes.subarray(0, BINARY_PROBE_BYTES);
  if (!probe.includes(0)) return false;
  const zeros = decodeText(probe).split("\0").length - 1;
  return zeros > Math.min(MAX_STRAY_ZEROS, probe.length / 10);
}

/** Git's stricter rule for leaving a file's line ends alone. Only for working out the blob that git would store. */
export function isBinaryToGit(bytes: Uint8Array): boolean {
  return bytes.includes(0);
}

/** The SHA-256 of the file that these bytes stand in for, when they are a Git LFS pointer. */
export function lfsObjectId(bytes: Uint8Array): string | undefined {
  return LFS_POINTER.exec(decodeText(bytes.subarray(0, LFS_PROBE_BYTES)))?.[1];
}

/** What git stores in place of a file in Git LFS. */
export function lfsPointer(sha256: string, size: number): Buffer {
  return Buffer.from(`version https://git-lfs.github.com/spec/v1\noid sha256:${sha256}\nsize ${size}\n`);
}
