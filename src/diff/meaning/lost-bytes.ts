import type { Entity } from "../../source/entity.js";
import { ownTokens } from "../symbols/own-code.js";

const REPLACEMENT_CHARACTER = "\ufffd";

/** Whether code that reads the same may differ in bytes that are not UTF-8. Those in a comment change nothing. */
export function mayDifferInLostBytes(before: Entity, after: Entity): boolean {
  const isLossy = ownTokens(after).some(({ text }) => text.includes(REPLACEMENT_CHARACTER));
  return isLossy && before.file.source.differsInLostBytes(after.file.source);
}
