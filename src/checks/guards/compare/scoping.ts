// A test of a record's owner is often replaced by a look-up that takes the caller. The query itself is not read.
import { spoken } from "../read/names.js";
import type { Step } from "../read/step.js";

const CALLER = /\b(?:user|owner|tenant|account|uid)\b/;

/** `note.userId != user.id`. */
export function comparesOwner({ kind, name }: Step): boolean {
  return kind === "test" && /[!=]=/.test(name) && CALLER.test(spoken(name));
}

/** A new call that is handed the caller and whose result is used, unless one that went was handed it too. */
export function newlyScoped(fresh: readonly Step[], gone: readonly Step[]): Step | undefined {
  const takesCaller = ({ kind, arguments: given }: Step): boolean => kind === "call" && CALLER.test(spoken(given));
  return gone.some(takesCaller) ? undefined : fresh.find((step) => takesCaller(step) && !step.discarded);
}
