export function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}
