import { z } from "zod";
import { impactOfFile, impactOfSymbol, impactOfTarget } from "../../analysis/queries/impact.js";
import { trace } from "../../analysis/queries/trace.js";
import { defineTool } from "../tool.js";
import * as field from "./fields.js";

const LATEST_FIXES = 5;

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
    possible_uses: z
      .array(z.object({ kind: z.string(), file: z.string(), line: z.int(), text: z.string() }))
      .describe(
        "Lines of templates, configuration, strings and unresolved imports that name it. Check them before a rename.",
      ),
    routes: z.array(z.string()),
    tests: z.array(z.string()),
    decision_constraints: z.array(field.decisionConstraint),
    historical_issues: field.pastIssues,
    risk_assessment: z.object(field.riskFields).describe("At the configured depth, as in the pull request."),
    notices: field.notices,
  },
  async run(workspace, args) {
    const state = await workspace.now();
    const impact = await impactOfSymbol(state, args.function_name);
    const [symbol] = impact.symbols;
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
      possible_uses: symbol.possibleUses ?? [],
      routes: symbol.routes,
      tests: symbol.tests,
      decision_constraints: symbol.decisions.flatMap((link) => {
        const record = link.scored ? decisions.recordAt(link.path) : undefined;
        return record ? [field.constraintOf({ ...link, record })] : [];
      }),
      historical_issues: field.pastIssueRows(symbol.history),
      risk_assessment: field.riskOf(impact),
      notices: impact.notices,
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
        ...field.levelFields,
        blast_radius: field.blastRadius,
      }),
    ),
    ...field.page,
    blast_radius: field.blastRadius,
    historical_issues: field.pastIssues.describe("The fixes anywhere in the file, newest first."),
    risk_assessment: z.object(field.riskFields),
    notices: field.notices,
  },
  async run(workspace, args) {
    const impact = await impactOfFile(await workspace.now(), args.file_path);
    const { symbols, callers, history, notices } = impact;
    const { items, ...page } = field.pageOf(symbols, args);
    return {
      file_path: symbols[0].file,
      functions: items.map((symbol) => ({
        ...field.symbolRow(symbol),
        line: symbol.startLine,
        ...field.levelsOf(symbol),
        blast_radius: field.countCallers(symbol.callers),
      })),
      ...page,
      blast_radius: field.countCallers(callers),
      historical_issues: field.pastIssueRows(history.slice(0, args.limit)),
      risk_assessment: field.riskOf(impact),
      notices,
    };
  },
});

export const assessRisk = defineTool({
  name: "assess_risk",
  title: "Risk of changing a symbol",
  description:
    "Use for a short answer to how risky it is to edit one symbol or file: the score from 0 to 100 with the reason for every point, the level that the gate would give, and the latest fixes.",
  input: { function_name: field.text.describe("A bare name, Class.method, a symbol id, or the path of any file.") },
  output: {
    qualified_name: z.string(),
    ...field.riskFields,
    historical_issues: field.pastIssues.describe(`The latest ${LATEST_FIXES}.`),
    notices: field.notices,
  },
  async run(workspace, args) {
    const impact = await impactOfTarget(await workspace.now(), args.function_name);
    return {
      qualified_name: impact.symbols[0].id,
      ...field.riskOf(impact),
      historical_issues: field.pastIssueRows(impact.history.slice(0, LATEST_FIXES)),
      notices: impact.notices,
    };
  },
});
