import type { Settings } from "../config/settings.js";
import type { CodeDiff } from "../diff/diff-code.js";
import type { Snapshot } from "../git/snapshot.js";
import type { ChangedFile, DecisionLink, Notice } from "../model/report.js";
import type { Subject } from "../model/subject.js";
import { FileKinds } from "../source/file-kinds.js";
import { DecisionSearch, keywordsOf } from "../store/decision-search.js";
import { excerpt } from "../store/excerpt.js";
import type { Knowledge } from "../store/knowledge.js";
import { type ChangeSides, type RecordReview, reviewRecordChanges } from "./audit/record-changes.js";
import { matchRules, withContentRules } from "./constraints/ruled-records.js";
import { Conventions } from "./links/conventions.js";
import { gistOf, Linker, type ScopeTest } from "./links/links.js";
import { knowledgeRecord, withConfiguredScopes } from "./records/catalogue.js";
import { findRecordFiles } from "./records/discovery.js";
import { type DecisionRecord, NO_RECORDS, type Problem, type Quote } from "./records/record.js";
import { type RecordCache, readRecordFiles } from "./records/record-files.js";
import { applySupersession } from "./records/supersession.js";

export type { DecisionRecord, RecordCache };

/** Problems that hide a decision from the analysis. A report states these; the rest are for `faultline decisions`. */
const BLIND_SPOTS = new Set([
  "unreadable-record",
  "decisions-path-empty",
  "scope-without-record",
  "unreadable-constraint",
  "unsupported-rules",
]);

export interface RecordMatch {
  record: DecisionRecord;
  /** From 0 to 1. */
  relevance: number;
  evidence: DecisionLink["evidence"];
}

/** The decisions of one snapshot and of the knowledge databases. */
export interface Decisions {
  /** Files by path, then knowledge rows. */
  readonly records: readonly DecisionRecord[];
  readonly problems: readonly Problem[];
  readonly notices: Notice[];
  /** False when a record or a knowledge database could not be read. */
  readonly complete: boolean;
  /** The record that a link's `path` names. */
  recordAt(path: string): DecisionRecord | undefined;
  /** Most relevant first. */
  linksOf(subject: Subject): DecisionLink[];
  /** For a file that is not source, which a record reaches by its scope or by naming it. */
  linksOfFile(path: string): DecisionLink[];
  /** The records about some free text, most relevant first. */
  search(text: string): RecordMatch[];
  /** Whether its scope is so wide that it earns no points and sets no label. */
  isConvention(record: DecisionRecord): boolean;
  /** The same decisions, in which an entry with content rules governs only the files that match them. */
  forChange(files: readonly ChangedFile[], read: CodeDiff["read"]): Promise<Decisions>;
  reviewChange(sides: ChangeSides): Promise<RecordReview>;
  close(): void;
}

export async function openDecisions(
  snapshot: Snapshot,
  settings: Settings,
  knowledge: Pick<Knowledge, "decisions" | "complete">,
  cache: RecordCache = new Map(),
): Promise<Decisions> {
  const found = await findRecordFiles(snapshot, settings.decisions);
  const written = await readRecordFiles(snapshot, found.files, cache);
  const ruled = await withContentRules(written.records, snapshot);
  const scoped = withConfiguredScopes(
    [...ruled.records, ...knowledge.decisions.map(knowledgeRecord)],
    settings.decisions.scopes,
  );
  const { records, problems: supersessionProblems } = applySupersession(scoped.records);
  const problems = [
    ...found.problems,
    ...written.problems,
    ...ruled.problems,
    ...scoped.problems,
    ...supersessionProblems,
  ];
  const resolved = new Map(records.map((record) => [record.path, record]));
  const search = await DecisionSearch.open(records);
  const kinds = new FileKinds(settings);
  const conventions = new Conventions(snapshot.files, kinds);
  const linker = records.length > 0 ? new Linker(records, search, snapshot, conventions, kinds) : undefined;
  const linking = (matches: ScopeTest): Pick<Decisions, "linksOf" | "linksOfFile"> => {
    const applies: ScopeTest = (record, path) => record.rules === undefined || matches(record, path);
    return {
      linksOf: (subject) => linker?.linksOf(subject, applies) ?? [],
      linksOfFile: (path) => linker?.linksOfFile(path, applies) ?? [],
    };
  };
  const decisions: Decisions = {
    records,
    problems,
    notices: noticesFor(records, problems),
    complete: knowledge.complete && !problems.some(({ code }) => code === "unreadable-record"),
    recordAt: (path) => resolved.get(path),
    ...linking(({ path }) => ruled.rules.has(path)),
    isConvention: (record) => conventions.has(record),
    forChange: async (files, read) => ({ ...decisions, ...linking(await matchRules(ruled.rules, files, read)) }),
    search: (text) =>
      search.about(text).map(({ item: record, rank }) => {
        const { line, text: quoted } = bestSentence(record, keywordsOf(text));
        return {
          record,
          relevance: Math.ceil(rank * 100) / 100,
          evidence: { file: record.file, line, text: excerpt(quoted) },
        };
      }),
    reviewChange: (sides) =>
      reviewRecordChanges(sides, { written: written.records, resolved }, settings.decisions, cache),
    close: () => search.close(),
  };
  return decisions;
}

function noticesFor(records: readonly DecisionRecord[], problems: readonly Problem[]): Notice[] {
  const notices: Notice[] = problems
    .filter(({ code }) => BLIND_SPOTS.has(code))
    .map(({ code, message, file }) => ({ code, message, file }));
  return records.length === 0 && notices.length === 0 ? [{ code: "no-decisions", message: NO_RECORDS }] : notices;
}

/** The first sentence with the most of the words. */
function bestSentence(record: DecisionRecord, words: string[]): Quote {
  const hitsIn = ({ text }: Quote): number => words.filter((word) => text.toLowerCase().includes(word)).length;
  return record.sentences.reduce(
    (best, sentence) => (hitsIn(sentence) > hitsIn(best) ? sentence : best),
    gistOf(record),
  );
}
