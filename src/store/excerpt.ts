const MAX_LENGTH = 240;

/** `text` on one line, cut to a length that suits a comment while keeping `focus` in view. */
export function excerpt(text: string, focus = ""): string {
  const line = text.replace(/\s+/g, " ").trim();
  if (line.length <= MAX_LENGTH) return line;
  const at = line.indexOf(focus);
  const start = at + focus.length < MAX_LENGTH ? 0 : Math.min(at, line.indexOf(" ", at - MAX_LENGTH / 2) + 1);
  const limit = start + MAX_LENGTH;
  const space = line.lastIndexOf(" ", limit);
  const end = limit < line.length && space > Math.max(at, start + MAX_LENGTH / 2) ? space : limit;
  // A cut may fall between the halves of an emoji.
  const part = line.slice(start, end).replace(/\p{Surrogate}/gu, "");
  return `${start > 0 ? "…" : ""}${part}${end < line.length ? "…" : ""}`;
}
