import { compareText, remember } from "../../model/collections.js";
import type { PastIssue } from "../../model/report.js";
import type { Subject } from "../../model/subject.js";
import { excerpt } from "../../store/excerpt.js";
import { errorText, type Knowledge } from "../../store/knowledge.js";
import type { ErrorRow } from "../../store/knowledge-rows.js";
import { namingDistinctively, symbolName } from "../../store/symbol-names.js";

/** The solved errors and the discussions that name the subject distinctively, under its present or its former name. */
export function knownIssues(knowledge: Knowledge, subject: Subject): PastIssue[] {
  const errors = new Map<ErrorRow, PastIssue>();
  const discussions = new Map<string, PastIssue>();
  const names = subject.versions.flatMap(({ symbol }) => symbolName(symbol) ?? []);
  for (const name of names) {
    for (const row of namingDistinctively(knowledge.errorsAbout(name), errorText, name, subject)) {
      errors.set(row, { type: "error", summary: excerpt(row.solution), errorType: row.errorType });
    }
    const messages = namingDistinctively(knowledge.messagesAbout(name), ({ content }) => content, name, subject);
    for (const { discussion, content, date } of messages) {
      remember(discussions, discussion, () => ({
        type: "discussion" as const,
        summary: excerpt(content, name.name),
        date,
      }));
    }
  }
  const newestFirst = [...discussions.values()].sort((a, b) => compareText(b.date ?? "", a.date ?? ""));
  return [...errors.values(), ...newestFirst];
}
