import type { Entity } from "../../source/entity.js";

const PACKAGE_FILE = /\/(?:__init__|index|mod)$/;
const QUALIFIER = /(?:[\w$-]{1,100}(?:::|[./:#$+])){1,20}$/;

/** Whether a name has several words, as `lateFee` and `late_fee` do. Such a name is seldom met by chance. */
export function isCompound(name: string): boolean {
  return /[a-z\d](?:[A-Z]|_[a-z])|[A-Z]_[A-Z]/.test(name);
}

/** The names before a symbol's own in its full name: its namespace or its file's path, then its types. */
export function placeOf(symbol: Entity): string[] {
  let outermost = symbol;
  while (outermost.parent?.parent) outermost = outermost.parent;
  const module = symbol.file.path.replace(/\.\w+$/, "").replace(PACKAGE_FILE, "");
  const outer = outermost.definition.namespace?.split(".") ?? module.split("/");
  return [...outer.filter(Boolean), ...symbol.qualifiedName.split(".").slice(0, -1)];
}

/**
 * How many names stand before this offset of the line, as `desk.fees:` does before `late_fee`.
 * It is 0 unless all of them lead to the place, so `other.fees:late_fee` names something else.
 */
export function qualifiersBefore(line: string, offset: number, place: readonly string[]): number {
  const written = QUALIFIER.exec(line.slice(Math.max(0, offset - 300), offset))?.[0];
  // After a slash comes the name of a file.
  if (written === undefined || written.endsWith("/")) return 0;
  // A bean's id is its class's name with a small first letter.
  const names = written
    .toLowerCase()
    .split(/[./:#$+]+/)
    .slice(0, -1);
  const expected = place.slice(-names.length).map((name) => name.toLowerCase());
  return names.join(".") === expected.join(".") ? names.length : 0;
}
