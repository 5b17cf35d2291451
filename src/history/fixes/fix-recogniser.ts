import type { FileEdit } from "../../git/log/commits.js";
import { isoDate } from "../../git/repository.js";
import type { PastIssue } from "../../model/report.js";
import { isFixBranch, type Landing } from "../log/landings.js";
import type { Message } from "../log/message.js";
import { seemsFix, type UnclearChange } from "./fix-cues.js";
import { proseOf, wordingOf } from "./fix-wording.js";
import { type Footprint, footprintOf } from "./footprint.js";

/** A commit that edits more code files than this is a sweep, whatever it calls itself. */
const MAX_FIX_FILES = 30;

const CLOSES_ISSUE =
  /\b(?:fix(?:e[sd])?|resolve[sd]?|close[sd]?):? +(?:[\w./:-]{1,120}\/issues\/|[\w./-]{0,80}#)(\d+)/i;
const TICKET = /(?:^|[[(/]|\b[Ff]ix(?:e[sd])?:? )(?!UTF-|SHA-|ISO-|RFC-)([A-Z][A-Z\d]+-\d+)\b(?!-\d)/;
const ERROR_TYPE = /\b[A-Z][A-Za-z\d]{0,60}(?:Error|Exception)\b|\b(?:NPE|ERR_[A-Z_]+|SIG(?:SEGV|ABRT|BUS))\b/;
const FAILURE_KIND = /\b(?:panic|segfault|deadlock|memory leak|race condition|data race|stack overflow)/i;

/** The fix or revert that a landing is, if it is one. */
export function recogniseFix(landing: Landing, edits: readonly FileEdit[]): PastIssue | undefined {
  if (landing.joinsBranches) return undefined;
  const wording = wordingOf(titleOf(landing));
  if (wording === "other") return undefined;
  const footprint = footprintOf(edits);
  if (footprint.codeFiles === 0 || footprint.codeFiles > MAX_FIX_FILES) return undefined;
  if (wording === "revert" || /^This reverts commit /m.test(openingOf(landing))) return describe(landing, "revert");
  return wording === "fix" || isBorneOut(landing, footprint) ? describe(landing, "fix") : undefined;
}

/** A fix of settings, SQL or the like alone. It earns no points, and only its title can show it. */
export function recogniseCodelessFix(landing: Landing, edits: readonly FileEdit[]): PastIssue | undefined {
  const wording = wordingOf(titleOf(landing));
  if (landing.joinsBranches || (wording !== "fix" && wording !== "revert")) return undefined;
  return edits.length <= MAX_FIX_FILES && footprintOf(edits).codeFiles === 0 ? describe(landing, wording) : undefined;
}

/** A merge without a title borrows that of its only commit. */
function titleOf({ message, parts }: Landing): string {
  return message.title || (parts.length === 1 ? (parts[0]?.title ?? "") : "");
}

/** A squashed pull request lists its commits, of which the later ones tend to mend the first. */
function openingOf({ message }: Landing): string {
  return message.body.replace(/^\* /, "").split(/\n\* /, 1)[0] ?? "";
}

/** Whether something other than an unclear title shows that this is a fix. */
function isBorneOut(landing: Landing, footprint: Footprint): boolean {
  const { fragmentTypes } = footprint;
  if (fragmentTypes.some((type) => /^feat/i.test(type))) return false;
  if (fragmentTypes.length > 0) return fragmentTypes.some((type) => /^(?:bug|fix|security)/i.test(type));
  return seemsFix(unclearChange(landing, footprint));
}

function unclearChange(landing: Landing, footprint: Footprint): UnclearChange {
  const { message, parts, onMaintenanceBranch } = landing;
  const body = parts.length === 1 ? `${openingOf(landing)}\n${parts[0]?.body}`.trim() : openingOf(landing);
  const isFix = (title: string): boolean => wordingOf(title) === "fix";
  return {
    ...footprint,
    title: proseOf(titleOf(landing)),
    body,
    callsItselfFix:
      isFixBranch(message.branch) ||
      parts.filter(({ title }) => isFix(title)).length * 2 > parts.length ||
      isFix(body.split("\n", 1)[0]?.replace(CLOSES_ISSUE, "") ?? ""),
    fixesIssue: /^fix/i.test(CLOSES_ISSUE.exec(`${message.title}\n${body}`)?.[0] ?? ""),
    onMaintenanceBranch,
  };
}

function describe(landing: Landing, type: "fix" | "revert"): PastIssue {
  const { commit, message } = landing;
  const { title, body, branch } = message;
  const reference = referenceOf(landing);
  const errorType =
    ERROR_TYPE.exec(title)?.[0] ?? FAILURE_KIND.exec(title)?.[0].toLowerCase() ?? ERROR_TYPE.exec(body)?.[0];
  return {
    type,
    summary: titleOf(landing) || `Merge branch '${branch}'`,
    commit: commit.id,
    date: isoDate(commit.time),
    ...(reference && { reference }),
    ...(errorType && { errorType }),
  };
}

function referenceOf({ message, mergedBy, arrivedWith }: Landing): string | undefined {
  if (isFromFork(message, arrivedWith)) return undefined;
  const pullRequest = message.pullRequest ?? mergedBy?.message.pullRequest;
  if (pullRequest) return pullRequest;
  const issue = /(?<![\w/])#(\d+)\b/.exec(message.title)?.[1] ?? CLOSES_ISSUE.exec(message.body)?.[1];
  return issue ? `#${issue}` : (TICKET.exec(message.title) ?? TICKET.exec(message.branch ?? ""))?.[1];
}

/** A fork numbers its own pull requests from 1, far below the one that later merges it back. */
function isFromFork({ pullRequest, body }: Message, arrivedWith: string | undefined): boolean {
  if (pullRequest === undefined || arrivedWith === undefined) return false;
  // Authors also end a title with the number of the issue that they close, which may be very old.
  if (pullRequest === `#${CLOSES_ISSUE.exec(body)?.[1]}`) return false;
  const [own, outer] = [Number(pullRequest.slice(1)), Number(arrivedWith.slice(1))];
  return outer > own * 10 && outer - own > 1000;
}
