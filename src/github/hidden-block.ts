import * as z from "zod/mini";
import { LEVELS } from "../model/level.js";

const VERSION = 1;
const OPENING = `<!-- faultline-state v${VERSION} `;
const CLOSING = " -->";

const MAX_TREND = 10;
const COMMIT_DIGITS = 12;

const trendEntry = z.object({
  commit: z.string().check(z.regex(/^[0-9a-f]{12}$/)),
  score: z.int().check(z.minimum(0), z.maximum(100)),
});

const memorySchema = z.object({
  trend: z.array(trendEntry).check(z.maxLength(MAX_TREND)),
  announced: z.object({ reviewers: z.enum(LEVELS), webhook: z.enum(LEVELS) }),
});

/**
 * What one run leaves for the next: each commit's score, and the level that each kind of notice last stood at.
 * Anyone with write access can edit a comment, so the gate never reads it.
 */
export type Memory = z.infer<typeof memorySchema>;

export function markerOf(instance: string): string {
  return `<!-- ${instance} -->`;
}

/** The marker, the hidden block and then what people see. */
export function commentBody(instance: string, memory: Memory | undefined, markdown: string): string {
  const block = memory ? `${OPENING}${JSON.stringify(memory)}${CLOSING}\n` : "";
  return `${markerOf(instance)}\n${block}\n${markdown}`;
}

/** Only the second line is read, so that text quoted in the report cannot pose as the block. */
export function readMemory(body: string | undefined): Memory | undefined {
  const line = body?.split("\n", 2)[1]?.trimEnd();
  if (!line?.startsWith(OPENING) || !line.endsWith(CLOSING)) return undefined;
  try {
    return memorySchema.parse(JSON.parse(line.slice(OPENING.length, -CLOSING.length)));
  } catch {
    return undefined;
  }
}

/** A commit has one entry, however often it is scored. */
export function extendTrend(trend: Memory["trend"], head: string, score: number): Memory["trend"] {
  const commit = head.slice(0, COMMIT_DIGITS);
  return [...trend.filter((entry) => entry.commit !== commit), { commit, score }].slice(-MAX_TREND);
}
