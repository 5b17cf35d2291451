import { getBOMEncoding, legacyHookDecode } from "@exodus/bytes/encoding-lite.js";

/** Text as its author saw it, with `\n` line ends. It is UTF-8 unless a byte-order mark says UTF-16. */
export function decodeText(bytes: Uint8Array): string {
  const text = legacyHookDecode(bytes);
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

/** For searching without decoding. Bytes with no UTF-16 mark come back as they are, valid or not. */
export function asUtf8(bytes: Buffer): Buffer {
  return getBOMEncoding(bytes)?.startsWith("utf-16") ? Buffer.from(decodeText(bytes)) : bytes;
}

/** "1 file", "3 files". */
export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

const NAMES_SHOWN = 3;

/** "`a`, `b`, `c` and 2 more". */
export function listNames(names: readonly string[], limit = NAMES_SHOWN): string {
  const shown = names.slice(0, limit).map((name) => `\`${name}\``);
  const last = names.length > limit ? `${names.length - limit} more` : shown.pop();
  return shown.length > 0 ? `${shown.join(", ")} and ${last}` : (last ?? "");
}

/** Converts offsets in one text to line numbers, which start at 1. */
export function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => countUpTo(starts, offset);
}

/** How many of the ascending `values` are at most `limit`. */
export function countUpTo(values: readonly number[], limit: number): number {
  let low = 0;
  let high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((values[middle] as number) <= limit) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** Whether it stands in the text other than as part of a longer word. */
export function holdsWord(text: string, word: string): boolean {
  for (let at = text.indexOf(word); at >= 0; at = text.indexOf(word, at + 1)) {
    if (isWholeWord(text, at, at + word.length)) return true;
  }
  return false;
}

/** Whether this span of the text is no part of a longer word. */
export function isWholeWord(text: string, start: number, end: number): boolean {
  const joins = (position: number): boolean => position > 0 && /\w\w/.test(text.slice(position - 1, position + 1));
  return !joins(start) && !joins(end);
}

/** A copy to keep for long. A piece that was cut from a string, such as a path from git's listing, holds on to all of it. */
export function detached(text: string): string {
  return Buffer.from(text).toString();
}

/** The text as part of a regular expression, outside a character class. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** How many characters two texts start with alike, and how many more they end with alike. */
export function sharedEnds(a: string, b: string): [head: number, tail: number] {
  const shorter = Math.min(a.length, b.length);
  const head = longestAlike(shorter, (from, to) => a.slice(from, to) === b.slice(from, to));
  const fromEnd = (text: string, from: number, to: number): string => text.slice(text.length - to, text.length - from);
  return [head, longestAlike(shorter - head, (from, to) => fromEnd(a, from, to) === fromEnd(b, from, to))];
}

/** By halving, since the engine compares whole strings many times faster than a loop compares characters. */
function longestAlike(limit: number, isAlike: (from: number, to: number) => boolean): number {
  let [low, high] = [0, limit];
  while (low < high) {
    const middle = (low + high + 1) >>> 1;
    if (isAlike(low, middle)) low = middle;
    else high = middle - 1;
  }
  return low;
}
