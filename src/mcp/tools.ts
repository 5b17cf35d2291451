import { didYouMean, UserError } from "../model/errors.js";
import type { Tool } from "./tool.js";
import { detectChanges } from "./tools/detect-changes.js";
import { findDecisions } from "./tools/find-decisions.js";
import { impactStats, tracePath } from "./tools/graph-tools.js";
import { analyzeFileImpact, analyzeImpact, assessRisk } from "./tools/impact-tools.js";
import { reviewChanges } from "./tools/review-changes.js";

export const TOOLS: readonly Tool[] = [
  analyzeImpact,
  analyzeFileImpact,
  findDecisions,
  assessRisk,
  impactStats,
  detectChanges,
  tracePath,
  reviewChanges,
];

const ALIASES = new Map([["trace_call_path", tracePath]]);

export class UnknownTool extends UserError {}

export function toolNamed(name: string): Tool {
  const tool = ALIASES.get(name) ?? TOOLS.find((known) => known.name === name);
  if (tool) return tool;
  const names = TOOLS.map((known) => known.name);
  throw new UnknownTool(`There is no tool "${name}".${didYouMean(name, names)} The tools are ${names.join(", ")}.`);
}
