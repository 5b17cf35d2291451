import { z } from "zod";
import { impactOfFile, impactOfSymbol } from "../../analysis/queries/impact.js";
import { trace } from "../../analysis/queries/trace.js";
import { LEVELS } from "../../model/level.js";
import { defineTool } from "../tool.js";
import * as field from "./fields.js";

export const analyzeImpact = defineTool({
  name: "analyze_impact",
  title: "Impact of changing a symbol",
  description:
    "Use before editing, renaming or deleting a function, method, class or constant. Gives its callers, the architecture decisions that govern it, the bugs fixed in it before, its nearest tests, and the risk score that a pull request editing it would get.",
  input: {
    function_name: field.functionName,
    include_indirect: z.boolean().default(true).describe("False lists direct callers only."),
    max_depth: field.depth,
    ...field.paging,
  },
  output: {
    function_name: z.string(),
    qualified_name: z.string(),
    blast_radius: field.blastRadius,
    callers: z.array(z.object({ ...field.symbolFields, hop: z.int() })),
    ...field.page,
    possible_callers: z.int().describe("Calls of this name on receivers of unknown type. They are not scored."),
    routes: z.array(z.string()),
    tests: z.array(z.string()),
    decision_constraints: z.array(field.decisionConstraint),
    historical_issues: z.array(
      z.object({
        type: z.string(),
        error_type: z.string().nullable(),
        solution: z.string(),
        commit: z.string().optional(),
        date: z.string().optional(),
      }),
    ),
    risk_assessment: z.object(field.riskFields).describe("At the configured depth, as in the pull request."),
    notices: field.notices,
  },
  async run(workspace, args) {
    const state = await workspace.now();
    const { symbols, notices } = await impactOfSymbol(state, args.function_name);
    const [symbol] = symbols;
    const { steps } = await trace(state.view, symbol.id, "inbound", args.include_indirect ? args.max_depth : 1);
    const { items, ...page } = field.pageOf(steps.slice(1), args);
    const { decisions } = await state.assessor();
    return {
      function_name: args.function_name,
      qualified_name: symbol.id,
      blast_radius: field.countCallers(steps.slice(1)),
      callers: items.map((step) => ({ ...field.symbolRow(step.symbol), hop: step.hop })),
      ...page,
      possible_callers: symbol.possibleCallers,
      routes: symbol.routes,
      tests: symbol.tests,
      decision_constraints: symbol.decisions.flatMap((link) => {
        const record = link.scored ? decisions.recordAt(link.path) : undefined;
        return record ? [field.constraintOf({ ...link, record })] : [];
      }),
      historical_issues: symbol.history.map(({ type, errorType, summary, commit, date }) => ({
        type,
        error_type: errorType ?? null,
        solution: summary,
        commit,
        date,
      })),
      risk_assessment: field.riskOf(symbol),
      notices,
    };
  },
});

export const analyzeFileImpact = defineTool({
  name: "analyze_file_impact",
  title: "Impact of changing a file",
  description:
    "Use before reworking or deleting a whole file, or to find its most delicate part. Scores each of its symbols, riskiest first, and counts the callers in other files.",
  input: { file_path: field.text.describe("From the repository's root, or absolute."), ...field.paging },
  output: {
    file_path: z.string(),
    functions: z.array(
      z.object({
        ...field.symbolFields,
        line: z.int(),
        risk_score: z.int(),
        risk_level: z.enum(LEVELS),
        blast_radius: field.blastRadius,
      }),
    ),
    ...field.page,
    blast_radius: field.blastRadius,
    risk_assessment: z.object(field.riskFields),
    notices: field.notices,
  },
  async run(workspace, args) {
    const { symbols, callers, notices } = await impactOfFile(await workspace.now(), args.file_path);
    const { items, ...page } = field.pageOf(symbols, args);
    return {
      file_path: symbols[0].file,
      functions: items.map((symbol) => ({
        ...field.symbolRow(symbol),
        line: symbol.startLine,
        risk_score: symbol.score,
        risk_level: symbol.level,
        blast_radius: field.countCallers(symbol.callers),
      })),
      ...page,
      blast_radius: field.countCallers(callers),
      risk_assessment: field.riskOf(symbols[0]),
      notices,
    };
  },
});

export const assessRisk = defineTool({
  name: "assess_risk",
  title: "Risk of changing a symbol",
  description:
    "Use for a short answer to how risky it is to edit one symbol: the score from 0 to 100 and the level that a pull request editing it would get at most, with the reason for every point.",
  input: { function_name: field.functionName },
  output: { qualified_name: z.string(), ...field.riskFields, notices: field.notices },
  async run(workspace, args) {
    const { symbols, notices } = await impactOfSymbol(await workspace.now(), args.function_name);
    return { qualified_name: symbols[0].id, ...field.riskOf(symbols[0]), notices };
  },
});
