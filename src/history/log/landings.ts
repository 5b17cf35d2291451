import type { Commit } from "../../git/log/commits.js";
import { type Message, parseMessage } from "./message.js";

/** One unit of work as it reached a branch: a commit, or a merged pull request taken whole. */
export interface Landing {
  commit: Commit;
  message: Message;
  /** A merge that is no work of its own: what it brought in is listed beside it. */
  joinsBranches: boolean;
  /** For a merge taken whole, the messages of its commits. */
  parts: Message[];
  /** The merge without a title that brought it in together with the rest of its branch. */
  mergedBy: Landing | undefined;
  /** It came by way of a branch such as `stable` or `2.3.x`. */
  onMaintenanceBranch: boolean;
  /** The pull request on the tip's own line that brought in its branch. */
  arrivedWith: string | undefined;
}

const LONG_LIVED_BRANCH =
  /^(?:\w+\/)?(?:main|master|trunk|dev|develop|development|next|stable|staging|production|release(?:[/-].*)?|v?\d+(?:\.[\dx]+)*(?:-\w+)?)$/i;

const MAINTENANCE_BRANCH = /(?:^|\/)(?:stable|maint(?:enance)?|v?\d+\.\d+[.-](?:x|stable|maintenance))$/i;

const FIX_BRANCH = /(?:^|\/)(?:hot|bug)?-?fix(?:es)?[/_-]|(?:^|\/)bugs?\/|(?:^|\/)revert-\d/i;

export function isFixBranch(branch: string | undefined): boolean {
  return branch !== undefined && FIX_BRANCH.test(branch);
}

interface Line extends Pick<Landing, "mergedBy" | "onMaintenanceBranch" | "arrivedWith"> {
  tip: string;
  commits: ReadonlyMap<string, Commit>;
}

/** The work that `tip` holds, among `commits`. The tip's own line comes first, newest first. */
export function findLandings(commits: ReadonlyMap<string, Commit>, tip: string): Landing[] {
  const landings: Landing[] = [];
  const lines: Line[] = [{ tip, commits, mergedBy: undefined, onMaintenanceBranch: false, arrivedWith: undefined }];
  for (const line of lines) {
    for (const { commit, merged } of firstParents(line)) {
      const landing = landingOf(commit, merged, line);
      landings.push(landing);
      if (!landing.joinsBranches) continue;
      const mergedBy = isTopicBranch(landing.message, merged) ? (line.mergedBy ?? landing) : undefined;
      const onMaintenanceBranch =
        MAINTENANCE_BRANCH.test(landing.message.branch ?? "") || (mergedBy !== undefined && line.onMaintenanceBranch);
      const arrivedWith = line.arrivedWith ?? landing.message.pullRequest;
      for (const tip of commit.parents.slice(1))
        lines.push({ tip, commits: merged, mergedBy, onMaintenanceBranch, arrivedWith });
    }
  }
  return [...new Map(landings.map((landing) => [landing.commit, landing])).values()];
}

/** Each commit on the line, with the commits that it was the first to merge. */
function firstParents({ tip, commits }: Line): { commit: Commit; merged: Map<string, Commit> }[] {
  const chain: Commit[] = [];
  for (let commit = commits.get(tip); commit; commit = commits.get(commit.parents[0] ?? "")) chain.push(commit);
  const seen = new Set(chain.map(({ id }) => id));
  return chain
    .reverse()
    .map((commit) => ({ commit, merged: ancestry(commits, commit.parents.slice(1), seen) }))
    .reverse();
}

/** The tips and their ancestors among `commits`, without those in `seen`, to which they are added. */
export function ancestry(
  commits: ReadonlyMap<string, Commit>,
  tips: readonly string[],
  seen = new Set<string>(),
): Map<string, Commit> {
  const found = new Map<string, Commit>();
  const queue = [...tips];
  for (const id of queue) {
    const commit = commits.get(id);
    if (!commit || seen.has(id)) continue;
    seen.add(id);
    found.set(id, commit);
    for (const parent of commit.parents) queue.push(parent);
  }
  return found;
}

function landingOf(
  commit: Commit,
  merged: ReadonlyMap<string, Commit>,
  { mergedBy, onMaintenanceBranch, arrivedWith }: Line,
): Landing {
  const message = parseMessage(commit.message);
  const speaksForItself =
    (message.title !== "" && !/^merg(e|ed|ing)\b/i.test(message.title)) || isFixBranch(message.branch);
  const joinsBranches = commit.parents.length > 1 && !(speaksForItself && isTopicBranch(message, merged));
  const inner = joinsBranches ? [] : [...merged.values()].filter(({ parents }) => parents.length < 2);
  const parts = inner.map((part) => parseMessage(part.message));
  return { commit, message, joinsBranches, parts, mergedBy, onMaintenanceBranch, arrivedWith };
}

/** One piece of work, as opposed to a branch that collects pull requests. */
function isTopicBranch({ branch, pullRequest, title }: Message, merged: ReadonlyMap<string, Commit>): boolean {
  // Contributors open pull requests from their fork's `main`, so there the name says nothing.
  const fromFork = pullRequest !== undefined && (merged.size <= 1 || /^(main|master)$/.test(branch ?? ""));
  if (LONG_LIVED_BRANCH.test(branch ?? "") && !fromFork) return false;
  if (branch === undefined && pullRequest === undefined && /^merg/i.test(title)) return false;
  for (const { message } of merged.values()) {
    const inner = parseMessage(message).pullRequest;
    if (inner !== undefined && inner !== pullRequest) return false;
  }
  return true;
}
