// GitHub rejects a comment past 65,536 characters, and counts a check run's 65,535 in bytes.
export const BODY_BYTES = 60_000;

// The runner drops a step's summary from 1 MiB on.
export const JOB_SUMMARY_BYTES = 1_000_000;

const ELLIPSIS = "…";

/** Cuts between characters, so that the text and its ellipsis fit in `maxBytes` of UTF-8. */
export function clipToBytes(text: string, maxBytes: number): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const { read } = new TextEncoder().encodeInto(text, new Uint8Array(maxBytes - Buffer.byteLength(ELLIPSIS)));
  return text.slice(0, read) + ELLIPSIS;
}

export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, " ");
}
