import type { Comparison } from "../../../diff/comparison.js";
import { asksAboutAccess, asksPolicies, demandsAccess, lastNameOf } from "../read/names.js";
import type { GuardReader } from "../read/reader.js";
import { compact, type Step, termsOf } from "../read/step.js";

export interface Readers {
  base: GuardReader;
  head: GuardReader;
  comparison: Comparison;
}

export function writtenAs(step: Step): string {
  return compact(`${step.name}(${step.arguments})`);
}

/** By its name, or by what it was renamed to. */
export function isSameGuard(before: Step, after: Step, { comparison }: Readers): boolean {
  if (before.kind === "test" || after.kind === "test") {
    const isReworded = sameTerms(before, after) && after.refusal !== undefined;
    return before.kind === after.kind && (isReworded || before.actsOn?.name === (after.actsOn?.name ?? null));
  }
  if (before.registration && after.registration && before.registration !== after.registration) return false;
  if (before.name !== "" && lastNameOf(before.name) === lastNameOf(after.name)) return true;
  const target = before.target();
  return target !== undefined && after.target() !== undefined && comparison.successorOf(target) === after.target();
}

function sameTerms(a: Step, b: Step): boolean {
  return a.terms.size === b.terms.size && [...a.terms].every((term) => b.terms.has(term));
}

/** A test that is only likely a guard is known by the question that it ends in, whatever it is asked of. */
function asksTheSame(lost: Step, step: Step): boolean {
  const questionOf = ({ name }: Step): string | undefined => /\.(\w+)\(\)$/.exec(name)?.[1];
  return lost.refusal === "likely" && questionOf(lost) !== undefined && questionOf(lost) === questionOf(step);
}

/** The order of a wrapper's arguments, and the brackets and keywords around them, say nothing. */
function meaningOf({ arguments: given }: Step): string {
  const parts = given.replace(/\bvalue\s*=/, "").match(/\w+|[!|&~]/g) ?? [];
  return parts.toSorted().join();
}

/** A call that is handed other variables checks the same. One with another role or permission does not. */
export function saysSomethingElse(before: Step, after: Step): boolean {
  const constants = ({ arguments: given }: Step): string =>
    given
      .match(/(["'])[^"']*\1|\b[A-Z]\w+/g)
      ?.sort()
      .join() ?? "";
  if (before.kind === "test") return false;
  if (before.kind === "wrapper" && after.kind === "wrapper") return meaningOf(before) !== meaningOf(after);
  return (
    (demandsAccess(before.name) || asksAboutAccess(before.name)) &&
    compact(constants(before)) !== compact(constants(after))
  );
}

/** What makes the same check now: a helper, the router's middleware, or a guard that was there and includes it. */
export function standInFor(
  lost: Step,
  after: readonly Step[],
  fresh: readonly Step[],
  readers: Readers,
): Step | undefined {
  const { head, comparison } = readers;
  const own = new Set(after.map(({ owner }) => owner));
  const isEdited = ({ owner }: Step): boolean => owner !== undefined && comparison.changeOf(owner) !== undefined;
  // Laravel's `auth()` only hands out the session, and has the name of the middleware.
  const isNamesake = (step: Step): boolean =>
    lost.kind === "wrapper" && step.kind === "call" && !step.discarded && !step.arguments && !step.target();
  const repeats = (step: Step): boolean =>
    lost.kind === "test"
      ? step.refusal !== undefined && lost.terms.size > 0 && (sameTerms(lost, step) || asksTheSame(lost, step))
      : step.kind !== "test" &&
        isSameGuard(lost, step, readers) &&
        !isNamesake(step) &&
        !(lost.arguments && saysSomethingElse(lost, step));
  const isHoisted = (step: Step): boolean => {
    if (step.branch || !repeats(step)) return false;
    if (lost.kind === "wrapper" || step.kind === "wrapper") return true;
    // One that was there already may check another object, or run after the branch has returned.
    return fresh.includes(step) ? Boolean(lost.branch) : writtenAs(lost) === writtenAs(step) && step.start < lost.start;
  };
  const isHandedOn = (step: Step): boolean => step.kind === "call" && step.arguments.split(", ").includes(lost.name);
  if (lost.registration) return fresh.find((step) => isHandedOn(step) || covers(step, lost, readers));
  // A helper that throws now leaves nothing to test.
  const helper = lost.refusal ? undefined : lost.actsOn?.target();
  if (helper && comparison.changeOf(helper))
    return after.find((step) => lost.actsOn && isSameGuard(lost.actsOn, step, readers));
  const includes = (step: Step): boolean =>
    head
      .reachOf(step)
      .filter(({ owner }) => !owner || !own.has(owner) || step.name === "")
      .some((inner) => (!inner.branch || fresh.includes(step) || isEdited(inner)) && repeats(inner));
  return after.find(isHoisted) ?? after.find(includes) ?? fresh.find((step) => covers(step, lost, readers));
}

/** Whether a new guard looks at everything that the old one did. */
export function covers(step: Step, lost: Step, { base, head }: Readers): boolean {
  if (!head.certaintyOf(step) && !head.refuses(step)) return false;
  const termsIn = (steps: readonly Step[]): string[] => steps.flatMap(({ terms }) => [...terms]);
  const offered = new Set(termsIn([step, ...head.reachOf(step).filter((inner) => head.certaintyOf(inner))]));
  // Middleware that is written in place is all the guards that it calls.
  const decides = (inner: Step): boolean => Boolean(lost.name === "" ? base.certaintyOf(inner) : inner.refusal);
  const inlined = lost.kind === "test" ? [] : base.reachOf(lost).filter(decides);
  const isRespelled = asksPolicies(lost.name) && asksPolicies(step.name);
  const wanted = isRespelled
    ? [...termsOf(lost.arguments)]
    : termsIn(inlined.length > 0 && !lost.arguments ? inlined : [lost]);
  return wanted.length > 0 && wanted.every((term) => offered.has(term));
}
