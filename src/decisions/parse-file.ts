import { parseGuardianFile } from "./guardian.js";
import { parseRecord } from "./parse-record.js";
import type { DecisionRecord, Problem } from "./record.js";

export interface ParsedFile {
  records: DecisionRecord[];
  problems: Problem[];
}

/** The decisions in one file. Unless the file is `certain` to be a record, it has to look like one. */
export function parseFile(path: string, text: string, certain: boolean): ParsedFile {
  const entries = parseGuardianFile(path, text);
  if (entries.records.length > 0) return entries;
  const { record, looksLikeRecord, problems } = parseRecord(path, text);
  return certain || looksLikeRecord ? { records: [record], problems } : { records: [], problems: [] };
}
