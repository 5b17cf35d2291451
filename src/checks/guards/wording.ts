import type { Comparison } from "../../diff/comparison.js";
import { hunksOf } from "../../diff/files/hunks.js";
import type { Route } from "../../graph/routes/route.js";
import { groupBy, sortedUnique } from "../../model/collections.js";
import type { Evidence, Location } from "../../model/finding.js";
import { listNames } from "../../model/text.js";
import type { Entity } from "../../source/entity.js";
import type { Draft } from "../check.js";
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

/** The subjects that one edit affects share a finding. */
export function draftsOf(verdicts: readonly Verdict[], comparison: Comparison): Draft<RuleId>[] {
  const edits = groupBy(verdicts, ({ kind, before, after }) => {
    const step = (kind.endsWith("exempted") ? after : before) as Step;
    return `${kind} ${step.file.path} ${step.start}`;
  });
  return [...edits.values()].map((same) => draftOf(same, comparison));
}

function draftOf(same: readonly Verdict[], comparison: Comparison): Draft<RuleId> {
  const verdict = same[0] as Verdict;
  const { kind, before, after, subject } = verdict;
  const names = [...new Set(same.map((it) => it.subject.name))];
  const changed = new Set(comparison.pairs.flatMap((pair) => [pair.before?.path, pair.after?.path]));
  const location = locationOf(verdict, comparison);
  const involved = [location.file, before?.file.path, after?.file.path, subject.route?.file];
  const causes = involved.filter((path) => changed.has(path));
  const former: Evidence[] = before
    ? [{ file: before.file.path, line: lineOf(before), at: "mergeBase", text: `The guard was ${quoted(before)}` }]
    : [];
  const others = same.length > 1 ? same.slice(0, MAX_EVIDENCE) : [];
  const remedy = REMEDIES[kind];
  return {
    rule: kind === "may-be-exempted" ? "may-be-lost" : kind,
    about: `${names[0]} ${(before ?? after)?.name}`,
    message: messageOf(verdict, listNames(names), names.length > 1),
    ...(remedy && { remedy }),
    ...location,
    ...(comparison.changeOf(subject.entity) && { symbol: subject.entity.id }),
    evidence: [...former, ...others.map((it) => ({ ...placeOf(it.subject), text: `\`${it.subject.name}\`` }))],
    causes: sortedUnique((causes.length > 0 ? causes : [...changed]).flatMap((path) => path ?? [])),
  };
}

function messageOf({ kind, before, after }: Verdict, subjects: string, several: boolean): string {
  const verb = (one: string, many: string): string => (several ? many : one);
  const [old, now] = [before && quoted(before), after && quoted(after)];
  const does = (step: Step | undefined): string =>
    step?.kind === "test"
      ? verb("checks", "check")
      : step?.kind === "call"
        ? verb("calls", "call")
        : verb("passes", "pass");
  if (kind === "changed") return `${subjects} now ${does(after)} ${now} in place of ${old}.`;
  if (kind === "exempted") return `${subjects} ${verb("gains", "gain")} ${now}${old ? ` in place of ${old}` : ""}.`;
  if (kind === "may-be-exempted") return `${subjects} ${verb("gains", "gain")} ${now}, which may open existing paths.`;
  const loss = `${subjects} no longer ${does(before)} ${old}`;
  if (kind === "lost") return `${loss}.`;
  return after
    ? `${loss}; \`${after.file.path}:${lineOf(after)}\` may make up for it.`
    : `${loss}, which may be a guard.`;
}

function quoted({ kind, name, arguments: given }: Step): string {
  if (name === "") return "its inline middleware";
  const whole = given === "" || kind === "test" ? name : `${name}(${given})`;
  const shown = whole.length > MAX_CODE_LENGTH ? `${whole.slice(0, MAX_CODE_LENGTH - 1)}…` : whole;
  return `\`${shown.replaceAll("`", "'")}\``;
}

/** The line of the edit: where the new code stands, or where the old guard stood. */
function locationOf({ kind, before, after, subject }: Verdict, comparison: Comparison): Location {
  if (after && kind !== "may-be-lost") return { file: after.file.path, line: lineOf(after) };
  const file = before && comparison.headFileOf(before.file);
  if (!before || !file || file === before.file) return placeOf(subject);
  const { text } = file.source;
  const hunk = hunksOf(before.file.source.text, text).find(({ removed }) =>
    removed.some(({ number }) => number === lineOf(before)),
  );
  return hunk ? { file: file.path, line: Math.min(hunk.line, file.source.lineAt(text.length - 1)) } : placeOf(subject);
}

function placeOf({ route, entity }: Subject): Location {
  return route ? { file: route.file, line: route.line } : { file: entity.file.path, line: entity.symbol.startLine };
}
