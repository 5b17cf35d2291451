import type { Comparison } from "../../diff/comparison.js";
import type { Route } from "../../graph/routes/route.js";
import { groupBy, sortedUnique } from "../../model/collections.js";
import type { Evidence, Location } from "../../model/finding.js";
import { listNames } from "../../model/text.js";
import type { Entity } from "../../source/entity.js";
import type { Draft } from "../check.js";
import { hunkRemoving } from "./compare/edits.js";
import { lineOf, type Step } from "./read/step.js";
import type { RuleId } from "./rules.js";

/** A route or function at the head. */
export interface Subject {
  name: string;
  entity: Entity;
  route?: Route;
}

/** What happened to one guard of one subject. */
export interface Verdict {
  kind: "lost" | "may-be-lost" | "exempted" | "may-be-exempted" | "changed";
  subject: Subject;
  before?: Step | undefined;
  /** The exemption, or the guard that takes or may take its place. */
  after?: Step | undefined;
}

const MAX_CODE_LENGTH = 70;
const MAX_EVIDENCE = 10;

const REMEDIES: Partial<Record<Verdict["kind"], string>> = {
  lost: "Put the guard back, unless these callers are meant to get through.",
  exempted: "Drop the exemption, unless these callers are meant to get through.",
};

const VERBS: Record<Step["kind"], [one: string, many: string]> = {
  test: ["checks", "check"],
  call: ["calls", "call"],
  wrapper: ["passes", "pass"],
  option: ["sets", "set"],
};

const stepOf = ({ kind, before, after }: Verdict): Step => (kind.endsWith("exempted") ? after : before) as Step;

const namesOf = (verdicts: readonly Verdict[]): string[] => [...new Set(verdicts.map(({ subject }) => subject.name))];

/** The subjects that one edit affects share a finding, and so do the guards that they lose together. */
export function draftsOf(verdicts: readonly Verdict[], comparison: Comparison): Draft<RuleId>[] {
  const byStep = groupBy(verdicts, (it) => `${it.kind} ${stepOf(it).file.path} ${stepOf(it).start}`);
  const together = groupBy(byStep.values(), (same) => {
    const verdict = same[0] as Verdict;
    return `${verdict.kind} ${stepOf(verdict).kind} ${verdict.subject.entity.file.path} ${namesOf(same)}`;
  });
  return [...together.values()].map((groups) => draftOf(groups.flat(), comparison));
}

function draftOf(same: readonly Verdict[], comparison: Comparison): Draft<RuleId> {
  const verdict = same.find(({ before }) => before && hunkRemoving(before, comparison)) ?? (same[0] as Verdict);
  const { kind, before, after, subject } = verdict;
  const changed = new Set(comparison.pairs.flatMap((pair) => [pair.before?.path, pair.after?.path]));
  const location = locationOf(verdict, comparison);
  const causes = [location.file, before?.file.path, after?.file.path, subject.route?.file].filter((it) =>
    changed.has(it),
  );
  const remedy = REMEDIES[kind];
  return {
    rule: kind === "may-be-exempted" ? "may-be-lost" : kind,
    about: `${subject.name} ${stepOf(verdict).name}`,
    message: messageOf(verdict, same),
    ...(remedy && { remedy }),
    ...location,
    ...(comparison.changeOf(subject.entity) && { symbol: subject.entity.id }),
    evidence: evidenceOf(same),
    causes: sortedUnique((causes.length > 0 ? causes : [...changed]).flatMap((path) => path ?? [])),
  };
}

function evidenceOf(same: readonly Verdict[]): Evidence[] {
  const former = same.flatMap(({ before }): Evidence[] =>
    before
      ? [{ file: before.file.path, line: lineOf(before), at: "mergeBase", text: `The guard was ${listed([before])}` }]
      : [],
  );
  const subjects = same.map(({ subject }) => ({ ...placeOf(subject), text: `\`${subject.name}\`` }));
  const all = [...former, ...(namesOf(same).length > 1 ? subjects : [])];
  return [...new Map(all.map((evidence) => [evidence.text, evidence])).values()].slice(0, MAX_EVIDENCE);
}

function messageOf({ kind, before, after }: Verdict, same: readonly Verdict[]): string {
  const names = namesOf(same);
  const subjects = listNames(names);
  const form = names.length > 1 ? 1 : 0;
  const does = (step: Step | undefined): string => VERBS[step?.kind ?? "wrapper"][form];
  const [old, now] = [listed(same.map((it) => it.before)), listed(same.map((it) => it.after))];
  const gain = `${subjects} ${form ? "gain" : "gains"} ${now}`;
  const loss = `${subjects} no longer ${does(before)} ${old}`;
  switch (kind) {
    case "changed":
      return `${subjects} now ${does(after)} ${now} in place of ${old}.`;
    case "exempted":
      return old ? `${gain} in place of ${old}.` : `${gain}.`;
    case "may-be-exempted":
      return `${gain}, which may open existing paths.`;
    case "lost":
      return `${loss}.`;
    case "may-be-lost":
      return after
        ? `${loss}; \`${after.file.path}:${lineOf(after)}\` may make up for it.`
        : `${loss}, which may be a guard.`;
  }
}

function listed(steps: readonly (Step | undefined)[]): string {
  return listNames([...new Set(steps.flatMap((step) => (step ? shown(step) : [])))]);
}

function shown({ kind, name, source, arguments: given, file, start, end }: Step): string {
  const written = kind === "call" || given !== "" ? `${name}(${given})` : source ? `${source}(…)` : name;
  const whole = (written || file.source.text.slice(start, end)).replace(/\s+/g, " ").replaceAll("`", "'");
  return whole.length > MAX_CODE_LENGTH ? `${whole.slice(0, MAX_CODE_LENGTH - 1)}…` : whole;
}

/** The line of the edit: where the new code stands, or where the old guard stood. */
function locationOf({ kind, before, after, subject }: Verdict, comparison: Comparison): Location {
  if (after && kind !== "may-be-lost") return { file: after.file.path, line: lineOf(after) };
  const [file, hunk] = before ? [comparison.headFileOf(before.file), hunkRemoving(before, comparison)] : [];
  if (!file || !hunk) return placeOf(subject);
  return { file: file.path, line: Math.min(hunk.line, file.source.lineAt(file.source.text.length - 1)) };
}

function placeOf({ route, entity }: Subject): Location {
  return route ? { file: route.file, line: route.line } : { file: entity.file.path, line: entity.symbol.startLine };
}
