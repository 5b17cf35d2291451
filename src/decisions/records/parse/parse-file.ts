import type { DecisionRecord, Problem } from "../record.js";
import { parseGuardianFile } from "./guardian.js";
import { parseRecord } from "./parse-record.js";

export interface ParsedFile {
  records: DecisionRecord[];
  problems: Problem[];
}

/** The decisions in one file. Unless the file is `certain` to be a record, it has to look like one. */
export function parseFile(path: string, saved: string, certain: boolean): ParsedFile {
  // Text pasted from a web page has no-break spaces, which neither Markdown nor YAML takes for spaces.
  const text = saved.replace(/[\u00a0\u202f\u3000]/g, " ");
  const entries = parseGuardianFile(path, text);
  if (entries.records.length > 0) return entries;
  const { record, looksLikeRecord, problems } = parseRecord(path, text);
  return certain || looksLikeRecord ? { records: [record], problems } : { records: [], problems: [] };
}
