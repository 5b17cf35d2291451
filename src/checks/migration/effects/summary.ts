import { groupBy } from "../../../model/collections.js";
import { capitalised, listNames } from "../../../model/text.js";
import type { MigrationDraft } from "../rules.js";
import type { Step } from "./net-effects.js";

const PHRASES_SHOWN = 3;
const ENDS_IN_NAME = /^([^`]*) `([^`]*)`$/;

/** One line for all that is harmless. What is created or added comes first. */
export function summary(harmless: readonly { step: Step; phrase: string }[]): MigrationDraft[] {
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
