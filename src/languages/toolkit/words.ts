export function setOf(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** One declaration for each of the names, to keep a prelude short. */
export function each(names: string, declare: (name: string) => string): string {
  return [...setOf(names)].map(declare).join(" ");
}
