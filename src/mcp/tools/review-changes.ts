import { z } from "zod";
import { analyze } from "../../analysis/analyze.js";
import type { Finding } from "../../model/finding.js";
import { LEVELS } from "../../model/level.js";
import { factorSentences } from "../../render/content/factor-sentences.js";
import { mostPressing } from "../../render/content/findings.js";
import { leadingSymbols } from "../../render/content/symbol-table.js";
import { headline } from "../../render/content/wording.js";
import { defineTool } from "../tool.js";
import * as field from "./fields.js";

// These keep an answer to a few kilobytes, however large the change.
const FINDINGS_SHOWN = 15;
const EVIDENCE_SHOWN = 3;
const SYMBOLS_SHOWN = 5;
const NOTICES_SHOWN = 10;

const location = {
  file: z.string(),
  line: z.int().optional(),
  at: z.enum(["mergeBase", "base"]).optional().describe("The commit that has the line, if not the working tree."),
};

const finding = z.object({
  check: z.string(),
  rule: z.string(),
  level: z.enum(LEVELS).describe("The floor that it sets under the change's level. low only informs."),
  message: z.string(),
  remedy: z.string().optional(),
  ...location,
  symbol: z.string().optional(),
  evidence: z.array(z.object({ ...location, text: z.string() })),
  evidence_count: z.int(),
  key: z.string().describe("The same from one call to the next."),
});

export const reviewChanges = defineTool({
  name: "review_changes",
  title: "What the gate will say",
  description:
    "Use before pushing, to learn what the pull request's gate will say of the working tree, uncommitted work included: its level, its score, the findings that a reviewer would stop at, with their remedies, and the riskiest symbols.",
  input: {
    base_branch: field.text.optional().describe("By default the repository's default branch."),
    ...field.paging,
    limit: field.paging.limit.unwrap().default(FINDINGS_SHOWN).describe("The most findings."),
  },
  output: {
    summary: z.string(),
    level: z.enum(LEVELS).describe("The score's level, or the highest finding's if that is higher."),
    score: z.int(),
    adr_review_needed: z.boolean(),
    findings: z.array(finding).describe("Highest level first."),
    ...field.page,
    symbols: z
      .array(z.object({ ...field.symbolFields, change: z.string(), risk_score: z.int(), factors: z.array(z.string()) }))
      .describe("The riskiest. detect_changes lists them all."),
    symbol_count: z.int(),
    notices: field.notices,
    notice_count: z.int(),
  },
  async run(workspace, args) {
    const { sources, records } = workspace;
    const report = await analyze(await workspace.changeSince(args.base_branch), { sources, records });
    const { items, ...page } = field.pageOf(mostPressing(report.findings), args);
    return {
      summary: headline(report),
      level: report.level,
      score: report.score,
      adr_review_needed: report.adrReviewNeeded,
      findings: items.map(findingRow),
      ...page,
      symbols: leadingSymbols(report, SYMBOLS_SHOWN).map((symbol) => ({
        ...field.symbolRow(symbol),
        change: symbol.change,
        risk_score: symbol.score,
        factors: factorSentences(symbol),
      })),
      symbol_count: report.symbols.filter(({ change }) => change !== "cosmetic").length,
      notices: report.notices.slice(0, NOTICES_SHOWN),
      notice_count: report.notices.length,
    };
  },
});

function findingRow({ title: _title, causes: _causes, owners: _owners, ...told }: Finding): z.output<typeof finding> {
  return { ...told, evidence: told.evidence.slice(0, EVIDENCE_SHOWN), evidence_count: told.evidence.length };
}
