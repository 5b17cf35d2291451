import type { Line } from "../../diff/files/hunks.js";
import { groupBy, sumOf } from "../../model/collections.js";

// Shorter lines, such as `else {` and `break;`, come back all the time.
const LEAST_TOKENS = 2;

/**
 * The added lines that restore what a revert took out. None unless at least half of it returns.
 * @param present The file before the change. What is there again already cannot return.
 */
export function returningLines(takenOut: readonly Line[], present: readonly Line[], added: readonly Line[]): Line[] {
  const [findPresent, findAdded] = [finderFor(present), finderFor(added)];
  const telling = takenOut.filter(({ text }) => tokensOf(text).length >= LEAST_TOKENS && /\w/.test(text));
  const stillOut = telling.filter((line) => !findPresent(line));
  const returned = stillOut.flatMap((line) => findAdded(line) ?? []);
  // When most of it has been back for a while, the revert was overruled.
  const isRestored =
    sizeOf(stillOut.filter(findAdded)) * 2 >= sizeOf(stillOut) && stillOut.length * 2 >= telling.length;
  return isRestored ? returned.sort((a, b) => a.number - b.number) : [];
}

/** In tokens, so that a `return None` is not half of anything. */
function sizeOf(lines: readonly Line[]): number {
  return sumOf(lines, ({ text }) => tokensOf(text).length);
}

/** Words and operators. Brackets, quotes, separators and the signs of assignment vary with the way it is written. */
function tokensOf(text: string): string[] {
  return text.match(/[\p{L}\p{N}_$]+|[=!<>]=+|[-+*/%<>!&|^]+/gu) ?? [];
}

/** Finds a line that ends in the same tokens, as `cookie.SameSite = Strict` does for `SameSite: Strict,`. */
function finderFor(lines: readonly Line[]): (wanted: Line) => Line | undefined {
  const spelled = lines.map((line) => ({ line, tokens: tokensOf(line.text) }));
  const byEnding = groupBy(spelled, ({ tokens }) => tokens.slice(-LEAST_TOKENS).join(" "));
  return ({ text }) => {
    const tokens = tokensOf(text);
    const alike = byEnding.get(tokens.slice(-LEAST_TOKENS).join(" "));
    return alike?.find((found) => found.tokens.slice(-tokens.length).join(" ") === tokens.join(" "))?.line;
  };
}
