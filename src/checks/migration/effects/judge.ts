import { groupBy } from "../../../model/collections.js";
import type { Evidence } from "../../../model/finding.js";
import { capitalised, counted, listNames } from "../../../model/text.js";
import type { CheckContext } from "../../check.js";
import { type MigrationDraft, RULES } from "../rules.js";
import { mentionFinder } from "./mentions.js";
import type { Step } from "./net-effects.js";
import { type Verdict, verdictsOn } from "./verdicts.js";

const EVIDENCE_SHOWN = 10;
const PHRASES_SHOWN = 3;
const ENDS_IN_NAME = /^([^`]*) `([^`]*)`$/;

/** One finding for each hazard, although a project may repeat it for each database, and one line for all the rest. */
export async function judgeEffects(steps: readonly Step[], context: CheckContext): Promise<MigrationDraft[]> {
  const judged = steps
    .flatMap((step) => verdictsOn(step).map((verdict) => ({ step, verdict })))
    // An edit is a finding already, so only the worst of what it does is told.
    .filter(({ step, verdict }) => !step.isEdit || isGrave(verdict));
  const hazards = judged.flatMap(({ step, verdict }) => (typeof verdict === "string" ? [] : { step, verdict }));
  const findMentions = mentionFinder(context);
  const drafts: MigrationDraft[] = [];
  for (const repeats of groupBy(hazards, ({ verdict }) => `${verdict.rule} ${verdict.about.toLowerCase()}`).values()) {
    const [{ step, verdict }, ...others] = repeats as [(typeof hazards)[number], ...typeof hazards];
    const { names, ...stated } = verdict;
    const mentions = names ? await findMentions(names) : [];
    const elsewhere = others.map(({ step: { file, line }, verdict: { message } }) => ({
      file,
      line,
      text: `${message}.`,
    }));
    drafts.push({
      ...stated,
      ...withMentions(verdict, mentions),
      file: step.file,
      line: step.line,
      evidence: [...mentions, ...elsewhere.filter(({ file, line }) => file !== step.file || line !== step.line)].slice(
        0,
        EVIDENCE_SHOWN,
      ),
      causes: repeats.map((repeat) => repeat.step.file),
    });
  }
  const harmless = judged.flatMap(({ step, verdict }) =>
    typeof verdict === "string" ? { step, phrase: verdict } : [],
  );
  return [...drafts, ...summary(harmless)];
}

const isGrave = (verdict: Verdict | string): boolean =>
  typeof verdict !== "string" && (RULES[verdict.rule].level === "high" || verdict.rule === "unreadable");

function withMentions(
  { message, remedy, names }: Verdict,
  mentions: readonly Evidence[],
): { message: string; remedy?: string } {
  const [first, ...rest] = mentions;
  if (!names) return { message: `${message}.` };
  if (!first) {
    const safer = remedy ?? "Check that the release now running does not use it, and that its data can go.";
    return { message: `${message}. No code was found that still names it.`, remedy: safer };
  }
  const more = rest.length > 0 ? ` and ${counted(rest.length, "more file")} still name` : " still names";
  const users = `\`${first.file}:${first.line}\`${more}`;
  // After "to `b`", "which" would mean the new name.
  const told = remedy ? `${message}, but ${users} the old one.` : `${message}, which ${users}.`;
  return { message: told, remedy: remedy ?? "Deploy code that no longer uses it first." };
}

/** What is created or added comes first. */
function summary(harmless: readonly { step: Step; phrase: string }[]): MigrationDraft[] {
  const isNews = ({ step }: { step: Step }): number =>
    Number(step.kind === "create-table" || step.kind === "add-column");
  const ordered = harmless.toSorted((a, b) => isNews(b) - isNews(a));
  const [first] = ordered;
  if (!first) return [];
  const byAction = groupBy(
    new Set(ordered.map(({ phrase }) => phrase)),
    (phrase) => ENDS_IN_NAME.exec(phrase)?.[1] ?? phrase,
  );
  const phrases = [...byAction].map(([action, alike]) => {
    const names = alike.flatMap((phrase) => ENDS_IN_NAME.exec(phrase)?.[2] ?? []);
    return names.length > 0 ? `${action} ${listNames(names)}` : action;
  });
  const shown = [...phrases.slice(0, PHRASES_SHOWN), ...(phrases.length > PHRASES_SHOWN ? ["and more"] : [])];
  const message = `${capitalised(shown.join("; "))}.`;
  const causes = harmless.map(({ step }) => step.file);
  return [{ rule: "summary", about: "schema", message, file: first.step.file, line: first.step.line, causes }];
}
