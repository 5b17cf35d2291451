import { compareText } from "../model/collections.js";
import type { PastIssue } from "../model/report.js";
import type { Subject } from "../model/subject.js";
import { excerpt } from "../store/excerpt.js";
import { errorText, type Knowledge } from "../store/knowledge.js";
import type { ErrorRow } from "../store/knowledge-rows.js";
import { namesDistinctively, phrasesOf, symbolName } from "../store/symbol-names.js";

/** The solved errors and the discussions that name the subject distinctively, under its present or its former name. */
export function knownIssues(knowledge: Knowledge, subject: Subject): PastIssue[] {
  const errors = new Map<ErrorRow, PastIssue>();
  const discussions = new Map<string, PastIssue>();
  for (const name of subject.versions.flatMap(({ symbol }) => symbolName(symbol) ?? [])) {
    for (const row of phrasesOf(name).flatMap(knowledge.errorsWith)) {
      if (errors.has(row) || !namesDistinctively(errorText(row), name, subject)) continue;
      errors.set(row, { type: "error", summary: excerpt(row.solution), errorType: row.errorType });
    }
    for (const { discussion, content, date } of phrasesOf(name).flatMap(knowledge.messagesWith)) {
      if (discussions.has(discussion) || !namesDistinctively(content, name, subject)) continue;
      discussions.set(discussion, { type: "discussion", summary: excerpt(content, name.name), date });
    }
  }
  const newestFirst = [...discussions.values()].sort((a, b) => compareText(b.date ?? "", a.date ?? ""));
  return [...errors.values(), ...newestFirst];
}
