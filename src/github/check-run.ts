import type { LineRange } from "../model/report.js";
import type { GitHub } from "./client.js";
import { clipToBytes, oneLine } from "./limits.js";

export type Conclusion = "success" | "neutral" | "action_required" | "failure";

export interface Annotation {
  path: string;
  lines: LineRange;
  level: "notice" | "warning" | "failure";
  title: string;
  /** Plain text: GitHub renders no Markdown here. */
  message: string;
}

export interface CheckRun {
  name: string;
  conclusion: Conclusion;
  title: string;
  /** Markdown of at most `BODY_BYTES`. */
  summary: string;
  /** The most important first. */
  annotations: Annotation[];
  url: string;
}

// One request takes 50. More would need updates, which append again when they are retried.
const MAX_ANNOTATIONS = 50;
const TITLE_BYTES = 250;
const MESSAGE_BYTES = 4000;

/** Always a new, completed run, so that a cancelled job leaves none hanging. */
export async function createCheckRun({ api, repository }: GitHub, commit: string, run: CheckRun): Promise<void> {
  const total = run.annotations.length;
  const cut = total > MAX_ANNOTATIONS ? `\n\nThe first ${MAX_ANNOTATIONS} of ${total} annotations are shown.` : "";
  await api.checks.create({
    ...repository,
    name: run.name,
    head_sha: commit,
    status: "completed",
    conclusion: run.conclusion,
    details_url: run.url,
    output: {
      title: clipToBytes(oneLine(run.title), TITLE_BYTES),
      summary: run.summary + cut,
      annotations: run.annotations.slice(0, MAX_ANNOTATIONS).map((annotation) => ({
        path: annotation.path,
        start_line: annotation.lines.start,
        end_line: annotation.lines.end,
        annotation_level: annotation.level,
        title: clipToBytes(oneLine(annotation.title), TITLE_BYTES),
        message: clipToBytes(annotation.message, MESSAGE_BYTES),
      })),
    },
  });
}
