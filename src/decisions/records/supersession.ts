import { remember } from "../../model/collections.js";
import { RecordDirectory } from "./directory.js";
import { type DecisionRecord, isInForce, type Problem, type Reference } from "./record.js";

interface Replacement {
  old: DecisionRecord;
  next: DecisionRecord;
  /** The record that states it. */
  by: DecisionRecord;
  line: number;
}

/** Retires the records that others replace, and points each retired record to the one that stands in its place. */
export function applySupersession(records: readonly DecisionRecord[]): {
  records: DecisionRecord[];
  problems: Problem[];
} {
  const problems: Problem[] = [];
  const replacements = findReplacements(records, problems);
  const successors = new Map<DecisionRecord, DecisionRecord>();
  const admitted = new Map<DecisionRecord, Set<DecisionRecord>>();
  for (const { old, next, by } of replacements) {
    if (by === old) remember(admitted, old, () => new Set()).add(next);
    // A proposal retires nothing. A record that was itself replaced later did, in its day.
    if (by === old || isInForce(next.status) || next.status === "superseded") successors.set(old, next);
  }
  const ends = chainEnds(successors);
  for (const { old, next, by, line } of replacements) {
    const report = (code: string, message: string): void => void problems.push({ code, file: by.file, line, message });
    if (successors.get(old) !== next) continue;
    if (!ends.get(old))
      report("supersession-cycle", `The records that supersede \`${old.path}\` go round in a circle.`);
    else if (!admitted.get(old)?.has(next)) {
      report("one-sided-supersession", `It supersedes \`${old.path}\`, which does not say so.`);
    }
  }
  const resolved = records.map((record): DecisionRecord => {
    const end = ends.get(record);
    if (!end || (isInForce(record.status) && !isInForce(end.status))) return record;
    const keepsStatus = record.status === "rejected" || record.status === "deprecated";
    return { ...record, status: keepsStatus ? record.status : "superseded", successor: end.path };
  });
  return { records: resolved, problems };
}

function findReplacements(records: readonly DecisionRecord[], problems: Problem[]): Replacement[] {
  const directory = new RecordDirectory(records);
  const resolve = (record: DecisionRecord, { target, line }: Reference): DecisionRecord[] => {
    const found = directory.find(target, record.file).filter((other) => other !== record);
    if (found.length === 1) return found;
    const message = `Its supersession names \`${target}\`, which is ${found.length === 0 ? "no record here" : "more than one record"}.`;
    problems.push({
      code: found.length === 0 ? "missing-target" : "ambiguous-target",
      file: record.file,
      line,
      message,
    });
    return [];
  };
  return records.flatMap((by) => [
    ...by.supersedes.flatMap((reference) =>
      resolve(by, reference).map((old) => ({ old, next: by, by, line: reference.line })),
    ),
    ...by.supersededBy.flatMap((reference) =>
      resolve(by, reference).map((next) => ({ old: by, next, by, line: reference.line })),
    ),
  ]);
}

/** The last record in each chain of successors, or undefined for a chain that runs into a cycle. */
function chainEnds(successors: Map<DecisionRecord, DecisionRecord>): Map<DecisionRecord, DecisionRecord | undefined> {
  const ends = new Map<DecisionRecord, DecisionRecord | undefined>();
  for (const start of successors.keys()) {
    const chain = new Set<DecisionRecord>();
    let at = start;
    while (successors.has(at) && !ends.has(at) && !chain.has(at)) {
      chain.add(at);
      at = successors.get(at) ?? at;
    }
    const end = successors.has(at) ? ends.get(at) : at;
    for (const record of chain) ends.set(record, end);
  }
  return ends;
}
