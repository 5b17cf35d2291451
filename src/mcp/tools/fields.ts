import { z } from "zod";
import type { FoundDecision } from "../../analysis/queries/decision-query.js";
import { MAX_DEPTH } from "../../config/settings.js";
import { ruleIdOf } from "../../model/finding.js";
import type { GatedSymbol, Impact } from "../../model/impact.js";
import { LEVELS } from "../../model/level.js";
import type { Caller, PastIssue } from "../../model/report.js";
import type { CodeSymbol } from "../../model/symbol.js";
import { capitalised } from "../../model/text.js";
import { factorSentences } from "../../render/content/factor-sentences.js";

export const DEFAULT_LIMIT = 100;
const MAX_LIMIT = 5000;

export const text = z.string().trim().min(1).max(2000);

export const functionName = text.describe(
  "A bare name, Class.method, a route such as POST /api/send, or a symbol id such as src/search.ts#Index.find.",
);

export const depth = z.int().min(1).max(MAX_DEPTH).default(5).describe("How many hops to follow.");

export const paging = {
  limit: z.int().min(1).max(MAX_LIMIT).default(DEFAULT_LIMIT).describe("The most items in each list."),
  offset: z.int().min(0).default(0).describe("Where each list starts. Pass the last result's next_offset."),
};

export const page = {
  total: z.int().describe("The length of the whole list."),
  next_offset: z.int().nullable().describe("The offset of the next page, or null on the last."),
};

export const notices = z
  .array(z.object({ code: z.string(), message: z.string(), file: z.string().optional() }))
  .describe("What could not be seen.");

export interface Page<T> {
  items: T[];
  total: number;
  next_offset: number | null;
}

export function pageOf<T>(all: readonly T[], { limit, offset }: { limit: number; offset: number }): Page<T> {
  const end = offset + limit;
  return { items: all.slice(offset, end), total: all.length, next_offset: end < all.length ? end : null };
}

export const symbolFields = { name: z.string(), qualified_name: z.string(), label: z.string(), file: z.string() };

export function symbolRow({
  id,
  name,
  kind,
  file,
}: Pick<CodeSymbol, "id" | "name" | "kind" | "file">): z.output<z.ZodObject<typeof symbolFields>> {
  return { name, qualified_name: id, label: capitalised(kind), file };
}

export const levelFields = {
  risk_score: z.int(),
  risk_level: z.enum(LEVELS).describe("The score's level alone."),
  gate_level: z
    .enum(LEVELS)
    .describe("The level that the gate would give any edit, after rules and critical decisions."),
  unknown: z
    .array(z.enum(["blastRadius", "decisions", "history"]))
    .describe("The factors that could not be seen. Their counts and the score are only lower bounds."),
};

export function levelsOf({ score, level, gate, unknown }: GatedSymbol): z.output<z.ZodObject<typeof levelFields>> {
  return { risk_score: score, risk_level: level, gate_level: gate.level, unknown };
}

export const riskFields = {
  ...levelFields,
  gate_reasons: z.array(z.string()).describe("The rules that set a floor under gate_level."),
  factors: z.array(z.string()).describe("One sentence each on callers, decisions and past issues."),
};

/** The riskiest symbol's score, and the gate for them all. */
export function riskOf({ symbols: [riskiest], gate }: Impact): z.output<z.ZodObject<typeof riskFields>> {
  return {
    ...levelsOf({ ...riskiest, gate }),
    gate_reasons: gate.floors.map((floor) => `${capitalised(floor.title)} (${ruleIdOf(floor)}, ${floor.level}).`),
    factors: factorSentences(riskiest),
  };
}

export const pastIssues = z.array(
  z.object({
    type: z.string(),
    error_type: z.string().nullable(),
    solution: z.string(),
    commit: z.string().optional(),
    date: z.string().optional(),
  }),
);

export function pastIssueRows(history: readonly PastIssue[]): z.output<typeof pastIssues> {
  return history.map(({ type, errorType, summary, commit, date }) => ({
    type,
    error_type: errorType ?? null,
    solution: summary,
    commit,
    date,
  }));
}

export const blastRadius = z.object({ total_affected: z.int(), direct_callers: z.int(), indirect_callers: z.int() });

export function countCallers(callers: readonly Pick<Caller, "hop">[]): z.output<typeof blastRadius> {
  const direct = callers.filter(({ hop }) => hop === 1).length;
  return { total_affected: callers.length, direct_callers: direct, indirect_callers: callers.length - direct };
}

export const decisionConstraint = z.object({
  decision_id: z.string(),
  path: z.string(),
  title: z.string(),
  status: z.string(),
  severity: z.string(),
  decision: z.string(),
  decision_type: z.string().nullable(),
  rationale: z.string().nullable(),
  confidence: z.number().nullable(),
  relevance_score: z.number(),
  tags: z.array(z.string()),
  link: z.enum(["confirmed", "likely", "related"]),
  evidence: z.object({ file: z.string(), line: z.int(), text: z.string() }),
});

export function constraintOf({
  record,
  link,
  relevance,
  evidence,
}: FoundDecision): z.output<typeof decisionConstraint> {
  const { id, path, title, status, severity, decision, type, rationale, confidence, tags } = record;
  return {
    decision_id: id,
    path,
    title,
    status,
    severity,
    decision,
    decision_type: type ?? null,
    rationale: rationale ?? null,
    confidence: confidence ?? null,
    relevance_score: relevance,
    tags,
    link,
    evidence,
  };
}
