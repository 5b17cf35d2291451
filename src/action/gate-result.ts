import { repositoryLinks } from "../github/links.js";
import type { PullRequest } from "../github/pull-request.js";
import { renderMarkdown } from "../render/markdown/comment.js";
import type { Job } from "./job.js";
import type { Assessment } from "./verdict/assess.js";
import type { Judgement } from "./verdict/judge.js";

/** All that is known about a pull request at one commit. */
export interface GateResult extends Assessment, Judgement {
  pull: PullRequest;
  /** Whether the verdict's notes say that the branch requires the wrong check. */
  wronglyRequired: boolean;
}

export function markdownOf({ runner, inputs }: Job, outcome: GateResult, maxBytes: number, trend?: number[]): string {
  const links = repositoryLinks(runner.serverUrl, runner.repository);
  return renderMarkdown(outcome.report, { links, verdict: outcome.verdict, name: inputs.checkName, maxBytes, trend });
}
