import { closest, distance } from "fastest-levenshtein";

/** A failure that the user can fix. The message names the value and the remedy; no stack is printed. */
export class UserError extends Error {
  override name = "UserError";
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** ` Did you mean "main"?` when a choice is close enough to be a slip, otherwise nothing. */
export function didYouMean(typed: string, choices: readonly string[]): string {
  if (choices.length === 0) return "";
  const nearest = closest(typed, choices);
  const slips = distance(typed.toLowerCase(), nearest.toLowerCase());
  return slips <= Math.max(2, typed.length / 3) ? ` Did you mean "${nearest}"?` : "";
}
