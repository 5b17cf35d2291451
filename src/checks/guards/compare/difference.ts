import { within } from "../read/code.js";
import { lastNameOf } from "../read/names.js";
import type { Step } from "../read/step.js";
import { isSameGuard, type Readers, saysSomethingElse, standInFor, writtenAs } from "./likeness.js";
import { newlyScoped } from "./scoping.js";
import type { Pair } from "./subjects.js";

/** How the guards of one route or function differ. A guard that only moved or was renamed is in no list. */
export interface Difference {
  lost: Step[];
  /** Guards that are new here, and do not stand for an old one. */
  gained: Step[];
  /** The same guard with other arguments. */
  changed: Pair<Step>[];
  exemptions: Step[];
  /** A call that is newly told who the caller is, and so may find only what is theirs. */
  scoped?: Step | undefined;
}

export function differenceOf({ before: old, after: now }: Pair<readonly Step[]>, readers: Readers): Difference {
  const { base, head } = readers;
  const lostItsExit = ({ key, fallsThrough }: Step): boolean =>
    Boolean(fallsThrough) && !old.some((step) => step.key === key && step.fallsThrough);
  const steps = { before: old, after: now.filter((step) => !lostItsExit(step)) };
  const { gone, fresh } = unmatched(steps, readers);
  const exemptions = fresh.filter((step) => head.exempts(step) && !wasExempt(step, gone, steps.before));
  const missing = gone.filter(
    (step) => base.certaintyOf(step) && !stillThrows(step, old, gone) && !wentWithItsBranch(step, steps, gone),
  );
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
    scoped: newlyScoped(fresh, gone),
  };
}

/** Pairs equal steps one to one, so that of two like checks one can be lost. The most exact matches go first. */
function unmatched({ before, after }: Pair<readonly Step[]>, readers: Readers): { gone: Step[]; fresh: Step[] } {
  const matches: ((old: Step, now: Step) => boolean)[] = [
    (old, now) =>
      old.kind === now.kind &&
      old.key === now.key &&
      writtenAs(old) === writtenAs(now) &&
      old.branch?.test === now.branch?.test,
    (old, now) => old.key === now.key && writtenAs(old) === writtenAs(now),
    (old, now) => old.key === now.key,
    (old, now) => old.refusal !== undefined && now.refusal !== undefined && writtenAs(old) === writtenAs(now),
    (old, now) =>
      old.kind === "wrapper" &&
      old.registration === now.registration &&
      old.arguments === now.arguments &&
      isSameGuard(old, now, readers),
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

/** Without its `catch`, what was tried still stops the handler. */
function stillThrows(step: Step, before: readonly Step[], gone: readonly Step[]): boolean {
  const tried = step.catches
    ? before.filter((it) => it.kind === "call" && it.file === step.file && within(step, it))
    : [];
  return tried.some((call) => !gone.includes(call));
}

/** The branch that it protected is gone as well, as when a handler drops one of its methods. */
function wentWithItsBranch(step: Step, { before, after }: Pair<readonly Step[]>, gone: readonly Step[]): boolean {
  const { branch, registration } = step;
  if (registration) return gone.some((other) => other.registration === registration && other.name === "/");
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
