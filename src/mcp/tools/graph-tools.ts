import { z } from "zod";
import { trace } from "../../analysis/queries/trace.js";
import { compareText, tally } from "../../model/collections.js";
import { proximityOf } from "../../model/symbol.js";
import { defineTool } from "../tool.js";
import * as field from "./fields.js";

const MOST_CALLED_SHOWN = 20;

const direction = z.enum(["both", "inbound", "outbound"]);

export const tracePath = defineTool({
  name: "trace_path",
  title: "Callers and callees",
  description:
    "Use to see who reaches a symbol (inbound) or what it reaches (outbound), hop by hop, through imports, receiver types and interfaces. More exact than searching for its name.",
  input: {
    function_name: field.functionName,
    direction: direction.default("both"),
    depth: field.depth,
    risk_labels: z.boolean().default(false).describe("Label each result by its distance, from CRITICAL to LOW."),
    ...field.paging,
  },
  output: {
    results: z.array(
      z.object({
        ...field.symbolFields,
        route: z.string().optional().describe("For a route or its handler: the method and full path."),
        line: z.int(),
        hop: z.int(),
        direction,
        via: z.string().optional().describe("The symbol one hop nearer to the start."),
        risk: z.string().optional(),
      }),
    ),
    ...field.page,
    notices: field.notices,
  },
  async run(workspace, args) {
    const { steps, notices } = await trace(
      (await workspace.now()).view,
      args.function_name,
      args.direction,
      args.depth,
    );
    const { items, ...page } = field.pageOf(steps, args);
    const results = items.map(({ symbol, ...step }) => ({
      ...field.symbolRow(symbol),
      line: symbol.startLine,
      ...step,
      ...(args.risk_labels && { risk: proximityOf(step.hop) }),
    }));
    return { results, ...page, notices };
  },
});

export const impactStats = defineTool({
  name: "impact_stats",
  title: "Overview of the repository",
  description:
    "Use to get your bearings in a repository: the size of its call graph, its decisions by type and status, and the functions with the most direct callers. It parses every file, so the first call is the slowest of these tools.",
  input: { ...field.paging, limit: field.paging.limit.unwrap().default(MOST_CALLED_SHOWN) },
  output: {
    function_count: z.int(),
    edge_count: z.int(),
    decisions_by_type: z.record(z.string(), z.int()),
    decisions_by_status: z.record(z.string(), z.int()),
    high_impact_functions: z.array(z.object({ ...field.symbolFields, direct_callers: z.int() })),
    ...field.page,
    notices: field.notices,
  },
  async run(workspace, args) {
    const state = await workspace.now();
    const [{ store, notices }, assessor] = await Promise.all([state.view.wholeGraph(), state.draftAssessor()]);
    const { records } = assessor.decisions;
    const { items, ...page } = field.pageOf(store.mostCalled(), args);
    const totals = store.totals();
    return {
      function_count: totals.functions,
      edge_count: totals.edges,
      decisions_by_type: countsOf(records.map(({ type }) => type ?? "unspecified")),
      decisions_by_status: countsOf(records.map(({ status }) => status)),
      high_impact_functions: items.map((symbol) => ({
        ...field.symbolRow(symbol),
        direct_callers: symbol.directCallers,
      })),
      ...page,
      notices: [...notices, ...assessor.notices],
    };
  },
});

function countsOf(values: string[]): Record<string, number> {
  return Object.fromEntries(tally(values.toSorted(compareText)));
}
