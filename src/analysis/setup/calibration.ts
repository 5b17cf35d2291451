import type { Settings } from "../../config/settings.js";
import { readFileEdits, readFirstParents } from "../../git/log/commits.js";
import { GitFailure } from "../../git/process/git.js";
import type { Repository } from "../../git/repository.js";
import { UserError } from "../../model/errors.js";
import { isAtLeast } from "../../model/level.js";
import type { Logger } from "../../model/logger.js";
import type { ReplayedChange } from "../../model/replay.js";
import { type Calibration, type HeldChange, MOST_FILES_REPLAYED } from "../../model/setup.js";
import { FileKinds } from "../../source/file-kinds.js";
import { commitsOfBots } from "../replay/bots.js";
import { replay } from "../replay/replay.js";

const MOST_CHANGES = 100;
// Bots write most of the commits of some repositories.
const MOST_COMMITS = 500;

// Work is counted so that every machine that is in time gives the same thresholds. A change to source
// costs one for each source file of the repository, which is searched, and more for each edited one, which is parsed.
const COST_OF_CHANGE = 200;
const COST_OF_EDITED_FILE = 250;
const BUDGET = 75_000;

// Large changes are the likeliest to be held, so thresholds that were fitted without many of them would be too low.
const MOST_LEFT_OUT = 0.04;

interface Sample {
  /** How many first-parent commits to replay, those of bots included. */
  commits: number;
  /** The files that each change by a person touched. */
  changes: string[][];
  /** The commits between them that are left out: each id, and how many of the changes are newer. */
  tooLarge: Map<string, number>;
  /** The budget ran out before the history did. */
  isCut: boolean;
}

interface CalibrationRequest {
  settings: Settings;
  /** The settings are the team's own, so their thresholds stay. */
  isConfigured: boolean;
  sourceFiles: number;
  isOutOfTime: () => boolean;
  logger: Logger;
}

/** Replays as many of the default branch's latest changes as the repository's size and the time allow. */
export async function calibrate(repository: Repository, request: CalibrationRequest): Promise<Calibration> {
  const { settings, isConfigured, isOutOfTime, logger } = request;
  const unfitted = (basis: Calibration["basis"]): Calibration => ({
    levels: settings.levels,
    basis: isConfigured ? "configured" : basis,
    changes: [],
    leftOut: 0,
    ranOutOfTime: false,
    held: [],
  });
  // Its scores lack the past fixes, so thresholds drawn from them would hold too much.
  if (repository.shallowCommits().size > 0) return unfitted("shallow");
  const head = await mainLine(repository);
  if (head === undefined) return unfitted("young");
  const sample = await affordableSample(repository, head, request);
  const isLarge = sample.isCut || sample.tooLarge.size > 0;
  if (sample.changes.length === 0) return { ...unfitted(isLarge ? "large" : "young"), leftOut: sample.tooLarge.size };
  if (isOutOfTime()) return { ...unfitted("large"), ranOutOfTime: true };

  const selection = { head, last: sample.commits, skipBots: true, without: new Set(sample.tooLarge.keys()) };
  const past = await replay(repository, { ...selection, settings, isOutOfTime, logger });
  const changes = sample.changes.slice(0, past.changes.length);
  const ranOutOfTime = changes.length < sample.changes.length;
  const leftOut = [...sample.tooLarge.values()].filter((newer) => newer <= changes.length).length;
  const fallback = { ...unfitted(isLarge || ranOutOfTime ? "large" : "young"), changes, leftOut, ranOutOfTime };
  if (isConfigured) return { ...fallback, held: past.changes.filter(({ held }) => held) };
  const { levels, basis } = past.summary.suggestion;
  const isFitted = basis !== "too-few-changes" && leftOut <= changes.length * MOST_LEFT_OUT;
  const chosen = isFitted ? { ...fallback, levels, basis } : fallback;
  return { ...chosen, held: past.changes.flatMap((change) => heldAt(chosen.levels.high, change) ?? []) };
}

/** The tip of the default branch, or else of the current one. Undefined before the first commit. */
async function mainLine(repository: Repository): Promise<string | undefined> {
  const unlessMissing = (error: unknown): undefined => {
    if (error instanceof GitFailure || !(error instanceof UserError)) throw error;
  };
  const branch = await repository.defaultBranch().catch(unlessMissing);
  return repository.resolveCommit(branch ?? "HEAD", "Head").catch(unlessMissing);
}

async function affordableSample({ git }: Repository, head: string, request: CalibrationRequest): Promise<Sample> {
  const commits = (await readFirstParents(git, head, MOST_COMMITS)).filter(({ parents }) => parents.length > 0);
  const sample: Sample = { commits: 0, changes: [], tooLarge: new Map(), isCut: false };
  if (commits.length === 0) return sample;
  const ofBots = await commitsOfBots(git, commits);
  const ofPeople = commits.filter(({ id }) => !ofBots.has(id)).slice(0, MOST_CHANGES);
  const pairs = ofPeople.map(({ id, parents }) => ({ commit: id, parent: parents[0] as string }));
  const edits = await readFileEdits(git, pairs);
  const kinds = new FileKinds(request.settings);
  let spent = 0;
  for (const [at, commit] of ofPeople.entries()) {
    const paths = edits[at]?.map(({ path }) => path) ?? [];
    const edited = paths.filter((path) => kinds.of(path) === "source").length;
    if (edited > MOST_FILES_REPLAYED) {
      sample.tooLarge.set(commit.id, sample.changes.length);
      continue;
    }
    spent += COST_OF_CHANGE + (edited > 0 ? request.sourceFiles : 0) + edited * COST_OF_EDITED_FILE;
    if (spent > BUDGET) return { ...sample, isCut: true };
    sample.changes.push(paths);
    sample.commits = commits.indexOf(commit) + 1;
  }
  return sample;
}

function heldAt(
  high: number,
  { commit, subject, score, escalatedTo, findings, level, reason }: ReplayedChange,
): HeldChange | undefined {
  if (isAtLeast(escalatedTo, "high")) return { commit, subject, reason: findings[0]?.message ?? "" };
  if (score < high) return undefined;
  // The replay's reason names the symbol, unless it is a finding's.
  return { commit, subject, reason: level === "low" || level === escalatedTo ? `It scores ${score} of 100.` : reason };
}
