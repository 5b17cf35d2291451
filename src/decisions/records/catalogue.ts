import type { DeclaredScope } from "../../config/settings.js";
import { excerpt } from "../../store/excerpt.js";
import type { DecisionRow } from "../../store/knowledge-rows.js";
import { RecordDirectory } from "./directory.js";
import { pathsIn } from "./parse/sentences.js";
import { type DecisionRecord, newRecord, type Problem, type Sentence } from "./record.js";

export function knowledgeRecord({ file, id, decision, ...details }: DecisionRow): DecisionRecord {
  const sentence = (text: string, role: Sentence["role"]): Sentence => ({
    line: 1,
    text,
    role,
    paths: pathsIn(file, text),
  });
  const sentences = [sentence(decision, "decision")];
  if (details.rationale) sentences.push(sentence(details.rationale, "rationale"));
  const title = excerpt(decision);
  return newRecord({
    ...details,
    path: `${file}#${id}`,
    file,
    id,
    source: "knowledge",
    title,
    status: "accepted",
    decision,
    sentences,
  });
}

/** Adds what the configuration declares to what each record declares itself. */
export function withConfiguredScopes(
  records: readonly DecisionRecord[],
  scopes: readonly DeclaredScope[],
): { records: DecisionRecord[]; problems: Problem[] } {
  const directory = new RecordDirectory(scopes.length > 0 ? records : []);
  const extended = new Map<DecisionRecord, DecisionRecord>();
  const problems: Problem[] = [];
  for (const { decision, paths, symbols, exclude, owners, severity, always, constraints } of scopes) {
    const [found, another] = directory.find(decision, "");
    if (!found || another) {
      const message = `A scope in the configuration has no effect: \`${decision}\` is ${found ? "more than one" : "not a"} decision record.`;
      problems.push({ code: "scope-without-record", file: decision, message });
      continue;
    }
    const record = extended.get(found) ?? found;
    const { scope } = record;
    extended.set(found, {
      ...record,
      scope: {
        paths: [...scope.paths, ...paths],
        symbols: [...scope.symbols, ...symbols],
        exclude: [...scope.exclude, ...exclude],
      },
      owners: [...new Set([...record.owners, ...owners])],
      severity: severity ?? record.severity,
      always: always || record.always,
      constraints: [...record.constraints, ...constraints],
    });
  }
  return { records: records.map((record) => extended.get(record) ?? record), problems };
}
