import { z } from "zod";
import type { FoundDecision } from "../../analysis/queries/decision-query.js";
import { MAX_DEPTH } from "../../config/settings.js";
import { LEVELS } from "../../model/level.js";
import type { AssessedSymbol, Caller } from "../../model/report.js";
import type { CodeSymbol } from "../../model/symbol.js";
import { capitalised } from "../../model/text.js";
import { factorSentences } from "../../render/content/factor-sentences.js";

const DEFAULT_LIMIT = 100;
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

export const riskFields = {
  risk_score: z.int(),
  risk_level: z.enum(LEVELS),
  factors: z.array(z.string()).describe("One sentence each on callers, decisions and past issues."),
};

export function riskOf(symbol: AssessedSymbol): z.output<z.ZodObject<typeof riskFields>> {
  return { risk_score: symbol.score, risk_level: symbol.level, factors: factorSentences(symbol) };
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
