import type { Comparison } from "../../../diff/comparison.js";
import { within } from "../read/code.js";
import { asksAboutAccess, demandsAccess, lastNameOf } from "../read/names.js";
import type { GuardReader } from "../read/reader.js";
import { compact, type Step } from "../read/step.js";
import type { Pair } from "./subjects.js";

export interface Readers {
  base: GuardReader;
  head: GuardReader;
  comparison: Comparison;
}

/** How the guards of one route or function differ. A guard that only moved or was renamed is in no list. */
export interface Difference {
  lost: Step[];
  /** Guards that are new here, and do not stand for an old one. */
  gained: Step[];
  /** The same guard with other arguments. */
  changed: Pair<Step>[];
  exemptions: Step[];
}

export function differenceOf(steps: Pair<readonly Step[]>, readers: Readers): Difference {
  const { base, head } = readers;
  const { gone, fresh } = unmatched(steps, readers);
  const exemptions = fresh.filter((step) => head.exempts(step) && !wasExempt(step, gone, steps.before));
  const missing = gone.filter((step) => base.certaintyOf(step) && !wentWithItsBranch(step, steps, gone));
  if (missing.length === 0) return { lost: [], gained: [], changed: [], exemptions };

  const spare = new Set(fresh);
  const changed: Pair<Step>[] = [];
  const lost = missing.filter((before) => {
    const after = [...spare].find((step) => isSameGuard(before, step, readers));
    if (after) spare.delete(after);
    if (after && saysSomethingElse(before, after)) changed.push({ before, after });
    return !after;
  });
  const standIns = new Map(lost.map((step) => [step, standInFor(step, steps.after, fresh, readers)]));
  const used = new Set(standIns.values());
  const isGuard = (step: Step): boolean => head.certaintyOf(step) !== undefined || head.refuses(step);
  const left = lost.filter((step) => !standIns.get(step));
  return {
    lost: left.filter((step) => !isPartOfAnother(step, left, missing)),
    gained:
      left.length > 0 ? [...spare].filter((step) => isGuard(step) && !(used.has(step) && step.kind === "test")) : [],
    changed,
    exemptions,
  };
}

/** Pairs equal steps one to one, so that of two like checks one can be lost. The most exact matches go first. */
function unmatched({ before, after }: Pair<readonly Step[]>, readers: Readers): { gone: Step[]; fresh: Step[] } {
  const written = (step: Step): string => compact(`${step.name}(${step.arguments})`);
  const matches: ((old: Step, now: Step) => boolean)[] = [
    (old, now) => old.key === now.key && written(old) === written(now) && old.branch?.test === now.branch?.test,
    (old, now) => old.key === now.key && written(old) === written(now),
    (old, now) => old.key === now.key,
    (old, now) => old.refusal !== undefined && now.refusal !== undefined && written(old) === written(now),
    (old, now) => old.kind === "wrapper" && old.arguments === now.arguments && isSameGuard(old, now, readers),
  ];
  const [gone, fresh] = [new Set(before), new Set(after)];
  for (const match of matches) {
    for (const old of gone) {
      const now = [...fresh].find((step) => match(old, step));
      if (now && fresh.delete(now)) gone.delete(old);
    }
  }
  return { gone: [...gone], fresh: [...fresh] };
}

/** By its name, or by what it was renamed to. */
function isSameGuard(before: Step, after: Step, { comparison }: Readers): boolean {
  if (before.kind === "test" || after.kind === "test") {
    const isReworded = sameTerms(before, after) && after.refusal !== undefined;
    return before.kind === after.kind && (isReworded || before.actsOn?.name === (after.actsOn?.name ?? null));
  }
  if (before.name !== "" && lastNameOf(before.name) === lastNameOf(after.name)) return true;
  const target = before.target();
  return target !== undefined && after.target() !== undefined && comparison.successorOf(target) === after.target();
}

function sameTerms(a: Step, b: Step): boolean {
  return a.terms.size === b.terms.size && [...a.terms].every((term) => b.terms.has(term));
}

/** The order of a wrapper's arguments, and the brackets and keywords around them, say nothing. */
function meaningOf({ arguments: given }: Step): string {
  const parts = given.replace(/\bvalue\s*=/, "").match(/\w+|[!|&~]/g) ?? [];
  return parts.toSorted().join();
}

/** A call that is handed other variables checks the same. One with another role or permission does not. */
function saysSomethingElse(before: Step, after: Step): boolean {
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
function standInFor(lost: Step, after: readonly Step[], fresh: readonly Step[], readers: Readers): Step | undefined {
  const { head, comparison } = readers;
  const own = new Set(after.map(({ owner }) => owner));
  const isEdited = ({ owner }: Step): boolean => owner !== undefined && comparison.changeOf(owner) !== undefined;
  const repeats = (step: Step): boolean =>
    lost.kind === "test"
      ? step.refusal !== undefined && lost.terms.size > 0 && sameTerms(lost, step)
      : step.kind !== "test" && isSameGuard(lost, step, readers) && !(lost.arguments && saysSomethingElse(lost, step));
  const isHoisted = (step: Step): boolean =>
    !step.branch &&
    repeats(step) &&
    (lost.kind === "wrapper" ||
      step.kind === "wrapper" ||
      Boolean(lost.branch) ||
      compact(lost.name + lost.arguments) === compact(step.name + step.arguments));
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
  const inlined = lost.kind === "test" ? [] : base.reachOf(lost).filter(({ refusal }) => refusal);
  const wanted = termsIn(inlined.length > 0 && !lost.arguments ? inlined : [lost]);
  return wanted.length > 0 && wanted.every((term) => offered.has(term));
}

/** The branch that it protected is gone as well, as when a handler drops one of its methods. */
function wentWithItsBranch(step: Step, { before, after }: Pair<readonly Step[]>, gone: readonly Step[]): boolean {
  const { branch } = step;
  if (!branch || after.some((other) => other.branch?.test === branch.test)) return false;
  const guarded = before.filter(
    (other) =>
      other.kind === "call" && other.start >= step.end && other.branch?.start === branch.start && within(branch, other),
  );
  return guarded.length > 0 && guarded.every((other) => gone.includes(other));
}

/** `if (!allowed(user))` is one guard, although it is a test and a call. The call speaks for both. */
function isPartOfAnother(step: Step, lost: readonly Step[], missing: readonly Step[]): boolean {
  const { actsOn } = step;
  return actsOn !== undefined && (lost.includes(actsOn) || (!step.refusal && missing.includes(actsOn)));
}

/** An exemption that is written another way, or that names fewer paths, is not new. */
function wasExempt(step: Step, gone: readonly Step[], before: readonly Step[]): boolean {
  const alike = before.filter((old) => old.kind !== "test" && lastNameOf(old.name) === lastNameOf(step.name));
  if (step.kind === "option" || alike.length === 0) return false;
  if (step.kind === "wrapper") return true;
  const paths: string[] = step.arguments.match(/"[^"]*"/g) ?? [];
  const isKnown = (path: string): boolean => alike.some((old) => old.arguments.includes(path));
  return paths.length > 0 ? paths.every(isKnown) : alike.some((old) => gone.includes(old));
}
