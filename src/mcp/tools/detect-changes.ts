import { z } from "zod";
import { analyze } from "../../analysis/analyze.js";
import { LEVELS } from "../../model/level.js";
import { defineTool } from "../tool.js";
import * as field from "./fields.js";

export const detectChanges = defineTool({
  name: "detect_changes",
  title: "What has changed",
  description:
    "Use after editing and before opening a pull request. Lists the files and symbols that really changed since the merge base, uncommitted work included, with their scores and the callers that they break.",
  input: {
    base_branch: field.text.optional().describe("By default the repository's default branch."),
    scope: z.enum(["symbols", "files"]).default("symbols").describe("files parses nothing."),
    depth: field.depth.unwrap().optional().describe("By default the configured depth, 5."),
    ...field.paging,
  },
  output: {
    changed_files: z.array(z.string()),
    changed_count: z.int(),
    impacted_symbols: z.array(
      z.object({
        ...field.symbolFields,
        change: z.string(),
        risk_score: z.int(),
        broken_callers: z.array(z.object({ file: z.string(), line: z.int(), reason: z.string() })),
        broken_count: z.int(),
      }),
    ),
    ...field.page,
    depth: z.int(),
    risk_score: z.int().optional(),
    risk_level: z.enum(LEVELS).optional().describe("The pull request's level, after escalations."),
    gate_level: z.enum(LEVELS).optional().describe("The same as risk_level."),
    escalations: z.array(z.string()).optional(),
    notices: field.notices,
  },
  async run(workspace, args) {
    const { sources, records } = workspace;
    const change = await workspace.changeSince(args.base_branch);
    const { depth = change.policy.settings.depth } = args;
    const policy = { ...change.policy, settings: { ...change.policy.settings, depth } };
    const report = args.scope === "symbols" ? await analyze({ ...change, policy }, { sources, records }) : undefined;
    const files = field.pageOf(change.files, args);
    const symbols = field.pageOf(report?.symbols.filter((symbol) => symbol.change !== "cosmetic") ?? [], args);
    return {
      changed_files: files.items.map(({ path }) => path),
      changed_count: files.total,
      impacted_symbols: symbols.items.map((symbol) => ({
        ...field.symbolRow(symbol),
        change: symbol.change,
        risk_score: symbol.score,
        broken_callers: symbol.brokenCallers.slice(0, args.limit),
        broken_count: symbol.brokenCallers.length,
      })),
      total: symbols.total,
      next_offset: symbols.next_offset ?? files.next_offset,
      depth,
      risk_score: report?.score,
      risk_level: report?.level,
      gate_level: report?.level,
      escalations: report?.escalations.map(({ reason }) => reason),
      notices: report?.notices ?? [],
    };
  },
});
