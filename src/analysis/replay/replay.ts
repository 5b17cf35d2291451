import type { Settings } from "../../config/settings.js";
import type { RecordCache } from "../../decisions/decisions.js";
import type { Change } from "../../diff/change.js";
import { changedFiles } from "../../git/changed-files.js";
import { type Commit, readFirstParents } from "../../git/log/commits.js";
import { isoDate, type Repository } from "../../git/repository.js";
import { FixHistory } from "../../history/fix-history.js";
import { ChangeLog, SECONDS_PER_DAY } from "../../history/log/change-log.js";
import { UserError } from "../../model/errors.js";
import { highestLevel } from "../../model/level.js";
import type { Logger } from "../../model/logger.js";
import { DAYS_TO_BE_FIXED, type Replay } from "../../model/replay.js";
import type { Notice, Report } from "../../model/report.js";
import { counted } from "../../model/text.js";
import { FileKinds, isScored } from "../../source/file-kinds.js";
import { SourceCache } from "../../source/source-cache.js";
import { analyze } from "../analyze.js";
import { snapshotAt } from "../change.js";
import { type ChangeSize, findRepairs } from "./repairs.js";
import { type Replayed, summarise } from "./summary.js";

// Old versions of files serve the history of the next few commits, and then only take up memory.
const COMMITS_PER_SWEEP = 30;

export interface ReplayRequest {
  head: string;
  last: number;
  /** Today's, whatever the repository said at the time. */
  settings: Settings;
  logger: Logger;
}

/** Scores each first-parent commit as a pull request, from what existed when it landed. */
export async function replay(repository: Repository, { head, last, settings, logger }: ReplayRequest): Promise<Replay> {
  logger.progress("Reading history");
  const commits = await readFirstParents(repository.git, head, last + 1);
  const line = commits
    .slice(0, -1)
    .map(({ id, parents }) => ({ commit: id, parent: parents[0] as string }))
    .reverse();
  if (!line[0]) {
    throw new UserError(
      'There is nothing to replay, since no commit has a parent. In a shallow clone, run "git fetch --unshallow".',
    );
  }
  const { days } = settings.history;
  const log = await ChangeLog.read(repository, head, days, line[0].parent);
  const footprints = await findRepairs(repository, line, log, new FileKinds(settings));
  const matureBefore = (commits[0] as Commit).time - DAYS_TO_BE_FIXED * SECONDS_PER_DAY;
  const sources = new SourceCache();
  const records: RecordCache = new Map();
  const replayed: Replayed[] = [];
  let partlySeen = 0;
  for (const [position, pair] of line.entries()) {
    logger.progress(`Replaying (commit ${position + 1} of ${line.length})`);
    const [commit, parent] = [commits.at(-position - 2), commits.at(-position - 1)] as [Commit, Commit];
    const change = await changeOf(repository, commit, parent, settings);
    const history = new FixHistory(repository, sources, pair.parent, days, log);
    const report = await analyze(change, { sources, records, history, scoresOnly: true });
    replayed.push(describe(commit, report, footprints[position] as ChangeSize, commit.time <= matureBefore));
    if (report.symbols.some(({ unknown }) => unknown.length > 0)) partlySeen++;
    if ((position + 1) % COMMITS_PER_SWEEP === 0) sources.sweep(new Set(change.head.files.values()));
  }
  replayed.reverse();
  const summary = summarise(replayed, settings, noticesFor(repository, partlySeen));
  return { schemaVersion: 1, head, changes: replayed.map(({ change }) => change), summary };
}

async function changeOf(repository: Repository, commit: Commit, parent: Commit, today: Settings): Promise<Change> {
  const [base, head] = await Promise.all([snapshotAt(repository, parent.id), snapshotAt(repository, commit.id)]);
  // A database on disk holds what was learnt later, so only one that git had at the time is read.
  const settings = { ...today, knowledge: today.knowledge.filter((path) => base.files.has(path)) };
  const policy = { settings, notices: [] };
  return {
    repository,
    base,
    mergeBase: base,
    mergeBaseDate: isoDate(parent.time),
    head,
    files: await changedFiles(base, head),
    policy,
  };
}

function describe(commit: Commit, report: Report, { repaired, ...size }: ChangeSize, mature: boolean): Replayed {
  const { score, level, adrReviewNeeded, symbols } = report;
  const links = symbols
    .filter(({ points }) => points.decisions > 0)
    .flatMap(({ decisions }) => decisions.filter(({ scored }) => scored));
  return {
    change: {
      commit: commit.id,
      date: isoDate(commit.time),
      subject: commit.message.split("\n", 1)[0] ?? "",
      score,
      level,
      escalatedTo: highestLevel(report.findings.map((finding) => finding.level)),
      points: symbols[0]?.points ?? { blastRadius: 0, decisions: 0, history: 0 },
      adrReviewNeeded,
      ...size,
      sourceFilesChanged: report.files.filter(({ kind }) => isScored(kind)).length,
      fixedLater: repaired || (mature ? false : null),
    },
    mature,
    decisions: [...new Map(links.map(({ path, title }) => [path, { path, title }])).values()],
    riskySymbols: symbols.filter((symbol) => symbol.level !== "low").map(({ id, score }) => ({ id, score })),
  };
}

function noticesFor(repository: Repository, partlySeen: number): Notice[] {
  const notices: Notice[] = [];
  if (partlySeen > 0) {
    const message = `In ${counted(partlySeen, "change")} a factor could not be seen in full, so the score may be too low.`;
    notices.push({ code: "partly-seen", message });
  }
  if (repository.shallowCommits().size > 0) {
    notices.push({
      code: "shallow-history",
      message: "This clone is shallow. Run `git fetch --unshallow` to see all of its past.",
    });
  }
  return notices;
}
