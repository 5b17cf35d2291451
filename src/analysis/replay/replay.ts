import type { Settings } from "../../config/settings.js";
import type { RecordCache } from "../../decisions/decisions.js";
import { sweepRecords } from "../../decisions/records/record-files.js";
import type { Change } from "../../diff/change.js";
import { changedFiles } from "../../git/changed-files.js";
import { type Commit, readFirstParents } from "../../git/log/commits.js";
import { isoDate, type Repository } from "../../git/repository.js";
import { historyOf } from "../../history/history.js";
import { ChangeLog, SECONDS_PER_DAY } from "../../history/log/change-log.js";
import { readReverts, takesBack } from "../../history/log/reverts.js";
import { UserError } from "../../model/errors.js";
import type { Logger } from "../../model/logger.js";
import { DAYS_TO_BE_FIXED, type Replay } from "../../model/replay.js";
import type { Notice } from "../../model/report.js";
import { counted } from "../../model/text.js";
import { FileKinds } from "../../source/file-kinds.js";
import { SourceCache } from "../../source/source-cache.js";
import { analyze } from "../analyze.js";
import { snapshotAt } from "../change.js";
import { commitsOfBots } from "./bots.js";
import { type ChangeSize, findRepairs } from "./repairs.js";
import { describeChange, type Replayed } from "./replayed-change.js";
import { summarise } from "./summary.js";

// What one commit may leave in memory for the next. It holds the facts of about 200,000 lines.
const BYTES_BETWEEN_COMMITS = 96 * 2 ** 20;

export interface ReplayRequest {
  head: string;
  last: number;
  /** Today's, whatever the repository said at the time. */
  settings: Settings;
  skipBots?: boolean;
  /** The ids of other commits not to score. At least one must remain. */
  without?: ReadonlySet<string>;
  /** Asked after each change. Once it says yes, the older ones are not scored. */
  isOutOfTime?: () => boolean;
  logger: Logger;
}

/** Scores each first-parent commit as a pull request, from what existed when it landed. The newest comes first. */
export async function replay(repository: Repository, request: ReplayRequest): Promise<Replay> {
  const { head, last, settings, skipBots, logger } = request;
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
  const skipped = skipBots ? await commitsOfBots(repository.git, commits.slice(0, -1)) : new Set<string>();
  if (skipped.size === line.length)
    throw new UserError("Bots wrote all of these commits. Give --last a larger number.");
  const reverts = await readReverts(repository.git, head);
  const log = await ChangeLog.read(repository, head, days, line[0].parent);
  const footprints = await findRepairs(repository, line, log, new FileKinds(settings));
  const matureBefore = (commits[0] as Commit).time - DAYS_TO_BE_FIXED * SECONDS_PER_DAY;
  const sources = new SourceCache();
  const records: RecordCache = new Map();
  const replayed: Replayed[] = [];
  let partlySeen = 0;
  for (const [position, pair] of [...line.entries()].reverse()) {
    logger.progress(`Replaying (commit ${line.length - position} of ${line.length})`);
    const [commit, parent] = [commits.at(-position - 2), commits.at(-position - 1)] as [Commit, Commit];
    if (skipped.has(commit.id) || request.without?.has(commit.id)) continue;
    const change = await changeOf(repository, commit, parent, settings);
    const history = historyOf(repository, sources, pair.parent, days, log);
    const report = await analyze(change, { sources, records, history, scoresOnly: true });
    const reverted = reverts.some((revert) => takesBack(revert, commit));
    const hindsight = { ...(footprints[position] as ChangeSize), mature: commit.time <= matureBefore, reverted };
    // A copy, since a name that was cut from a file's text keeps all of that text in memory.
    replayed.push(structuredClone(describeChange(commit, report, hindsight, settings)));
    if (report.symbols.some(({ unknown }) => unknown.length > 0)) partlySeen++;
    const current = new Set(change.base.files.values());
    sources.sweep(current, { keepParsed: false, spareBytes: BYTES_BETWEEN_COMMITS });
    sweepRecords(records, current);
    if (request.isOutOfTime?.()) break;
  }
  const summary = summarise(replayed, settings, noticesFor(repository, partlySeen, skipped.size));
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

function noticesFor(repository: Repository, partlySeen: number, ofBots: number): Notice[] {
  const notices: Notice[] = [];
  if (ofBots > 0) notices.push({ code: "bots-skipped", message: `Left out: ${counted(ofBots, "change")} by bots.` });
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
