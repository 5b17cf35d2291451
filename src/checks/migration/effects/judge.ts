import { groupBy } from "../../../model/collections.js";
import type { Evidence } from "../../../model/finding.js";
import { counted, listNames } from "../../../model/text.js";
import type { CheckContext } from "../../check.js";
import { keyOf } from "../operations.js";
import { type MigrationDraft, RULES } from "../rules.js";
import { fillsRequiredColumns } from "./lenient-database.js";
import { mentionFinder } from "./mentions.js";
import type { Step } from "./net-effects.js";
import { summary } from "./summary.js";
import { type Verdict, verdictOn } from "./verdicts.js";

interface Hazard {
  step: Step;
  verdict: Verdict;
}

const EVIDENCE_SHOWN = 10;

const FILLED_BY_MYSQL =
  "without a default. MySQL is set to fill in an empty value, but strict mode or another database would refuse it.";

const isGrave = ({ rule }: Verdict): boolean => RULES[rule].level === "high";

/** A finding for each grave hazard, one for each kind of lesser hazard, and one line for all the rest. */
export async function judgeEffects(steps: readonly Step[], context: CheckContext): Promise<MigrationDraft[]> {
  const hazards: Hazard[] = [];
  const harmless: { step: Step; phrase: string }[] = [];
  for (const step of steps) {
    const verdict = step.kind === "unreadable" ? undefined : verdictOn(step);
    // An edit is a finding already, so only the worst of what it does is told.
    if (typeof verdict === "object" && (!step.isEdit || isGrave(verdict))) hazards.push({ step, verdict });
    else if (typeof verdict === "string" && !step.isEdit) harmless.push({ step, phrase: verdict });
  }
  const findMentions = mentionFinder(context);
  const drafts: MigrationDraft[] = [];
  for (const [about, alike] of groupBy(hazards, ({ verdict }) => aboutOf(verdict))) {
    const { step, verdict } = alike[0] as Hazard;
    const draft = draftOf(about, alike, verdict.names && (await findMentions(verdict.names)));
    const isFilled = verdict.rule === "required-column" && (await fillsRequiredColumns(step.file, context));
    drafts.push(isFilled ? { ...draft, level: "medium", message: `${sentenceOf(verdict)} ${FILLED_BY_MYSQL}` } : draft);
  }
  return [...drafts, ...unreadable(steps), ...summary(harmless)];
}

/** A project may repeat a migration for each of its databases. */
const aboutOf = (verdict: Verdict): string =>
  isGrave(verdict) ? `${verdict.action} ${keyOf(verdict.subject)}` : verdict.action;

function sentenceOf({ action, subject, detail = "" }: Verdict): string {
  return `${action} \`${subject}\`${detail}`;
}

function draftOf(about: string, alike: readonly Hazard[], mentions: readonly Evidence[] | undefined): MigrationDraft {
  const [{ step, verdict }, ...others] = alike as [Hazard, ...Hazard[]];
  const { rule, action, outcome = "", remedy } = verdict;
  const subjects = [...new Map(alike.map(({ verdict: { subject } }) => [keyOf(subject), subject])).values()];
  const sentence = subjects.length > 1 ? `${action} ${listNames(subjects)}` : sentenceOf(verdict);
  const elsewhere = others
    .filter((other) => other.step.file !== step.file || other.step.line !== step.line)
    .map(({ step: { file, line }, verdict }) => ({ file, line, text: `\`${verdict.subject}\`` }));
  return {
    rule,
    about,
    ...(mentions ? withMentions(verdict, mentions) : { message: `${sentence}${outcome}.`, ...(remedy && { remedy }) }),
    file: step.file,
    line: step.line,
    evidence: [...(mentions ?? []), ...elsewhere].slice(0, EVIDENCE_SHOWN),
    causes: alike.map((hazard) => hazard.step.file),
  };
}

function withMentions(verdict: Verdict, [first, ...rest]: readonly Evidence[]): { message: string; remedy: string } {
  const sentence = sentenceOf(verdict);
  if (!first) {
    const remedy = verdict.remedy ?? "Check that the release now running does not use it, and that its data can go.";
    return { message: `${sentence}. No code was found that still names it.`, remedy };
  }
  const more = rest.length > 0 ? ` and ${counted(rest.length, "more file")} still name` : " still names";
  const users = `\`${first.file}:${first.line}\`${more}`;
  // After a new name, "which" would mean that one.
  const message = verdict.detail ? `${sentence}, but ${users} the old one.` : `${sentence}, which ${users}.`;
  return { message, remedy: verdict.remedy ?? "Deploy code that no longer uses it first." };
}

/** One finding for each file. */
function unreadable(steps: readonly Step[]): MigrationDraft[] {
  const faults = steps.filter((step) => step.kind === "unreadable");
  return [...groupBy(faults, ({ file }) => file)].map(([file, inFile]) => {
    const [{ line, cause }, ...others] = inFile as [(typeof faults)[number], ...typeof faults];
    return {
      rule: "unreadable",
      about: file,
      message: `The migration cannot be read in full, because ${cause}.`,
      remedy: "Read it for drops and locks yourself.",
      file,
      line,
      evidence: others
        .slice(0, EVIDENCE_SHOWN)
        .map((other) => ({ file, line: other.line, text: `Here ${other.cause}.` })),
    };
  });
}
