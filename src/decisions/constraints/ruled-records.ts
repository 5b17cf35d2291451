import { posix } from "node:path";
import type { CodeDiff } from "../../diff/diff-code.js";
import type { Snapshot } from "../../git/snapshot.js";
import { globMatcher } from "../../model/globs.js";
import type { ChangedFile } from "../../model/report.js";
import { decodeText } from "../../model/text.js";
import type { ScopeTest } from "../links/links.js";
import type { DecisionRecord, Problem } from "../records/record.js";
import { type ContentRules, parseContentRules } from "./content-rules.js";

export interface RuledRecords {
  /** In the same order. The rules' patterns have taken the place of each entry's `Files`. */
  records: DecisionRecord[];
  /** By the record's path. */
  rules: Map<string, ContentRules>;
  problems: Problem[];
}

/** Reads the `Rules` of Decision Guardian entries, which stand inline or in a JSON file beside them. */
export async function withContentRules(records: readonly DecisionRecord[], snapshot: Snapshot): Promise<RuledRecords> {
  const result: RuledRecords = { records: [], rules: new Map(), problems: [] };
  for (const record of records) {
    const { path, file, line, rules: written } = record;
    try {
      const rules = written === undefined ? undefined : parseContentRules(await jsonOf(written, file, snapshot));
      if (rules) result.rules.set(path, rules);
      result.records.push(rules ? { ...record, scope: { ...record.scope, paths: rules.paths } } : record);
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
      const message = `The \`Rules\` of \`${path}\` cannot be read, so it is never scored: ${error.message}.`;
      result.problems.push({ code: "unsupported-rules", file, line, message });
      result.records.push(record);
    }
  }
  return result;
}

/** Reads only the changed files that some rule covers. */
export async function matchRules(
  rules: RuledRecords["rules"],
  files: readonly ChangedFile[],
  read: CodeDiff["read"],
): Promise<ScopeTest> {
  const isCovered = globMatcher([...rules.values()].flatMap(({ paths }) => paths));
  const diffs = await read(files.filter(({ path }) => isCovered(path)));
  const matches = new Map(
    [...rules].map(([record, own]) => [record, new Set(own.match(diffs).map(({ file }) => file.path))]),
  );
  return (record, path) => matches.get(record.path)?.has(path) ?? false;
}

async function jsonOf(written: string, file: string, snapshot: Snapshot): Promise<string> {
  if (!written.endsWith(".json")) return written;
  const path = posix.join(posix.dirname(file), written);
  const contents = (await snapshot.read([path])).get(path);
  if (!Buffer.isBuffer(contents)) throw new SyntaxError(`\`${path}\` is not in the repository`);
  return decodeText(contents);
}
