import { type FileEdit, readFileEdits, readFirstParents } from "../git/log/commits.js";
import type { Repository } from "../git/repository.js";
import type { SourceCache } from "../source/source-cache.js";
import { FixHistory } from "./fix-history.js";
import type { ChangeLog } from "./log/change-log.js";
import { type Revert, readReverts } from "./log/reverts.js";

/** What came before one commit. */
export interface History extends Pick<FixHistory, "fixesOf"> {
  /** Of any age, newest first. */
  reverts(): Promise<Revert[]>;
  /** The files that each of the latest changes edited. */
  latestEdits(count: number): Promise<FileEdit[][]>;
}

/** Starts to read the log of `days` at once. `log` is a longer one that several histories share. */
export function historyOf(
  repository: Repository,
  sources: SourceCache,
  commit: string,
  days: number,
  log?: ChangeLog,
): History {
  const fixes = new FixHistory(repository, sources, commit, days, log);
  return {
    fixesOf: (symbols) => fixes.fixesOf(symbols),
    reverts: () => readReverts(repository.git, commit),
    async latestEdits(count) {
      const commits = await readFirstParents(repository.git, commit, count);
      const pairs = commits.flatMap(({ id, parents: [parent] }) => (parent ? [{ commit: id, parent }] : []));
      return readFileEdits(repository.git, pairs);
    },
  };
}
