import type { Change } from "../../diff/change.js";
import { expectBlobs, expectTrees } from "../../git/objects/absent-objects.js";
import { type History, historyOf } from "../../history/history.js";
import { ChangeLog } from "../../history/log/change-log.js";
import { findReverts, withEdits } from "../../history/log/reverts.js";
import { FileKinds, isScored } from "../../source/file-kinds.js";
import type { SourceCache } from "../../source/source-cache.js";
import { changedPaths, expectedFiles } from "./expected-files.js";

// Most reports read far fewer. One that needs more fetches them when it does.
const MAX_OLD_VERSIONS = 2000;

/**
 * Gathers what the analysis would fetch bit by bit into one fetch of trees and one of files, since the user
 * waits for every round trip. Gives the history that it has read on the way.
 */
export async function planDownload(change: Change, sources: SourceCache): Promise<History> {
  const { repository, mergeBase, policy } = change;
  const { git } = repository;
  const { days } = policy.settings.history;
  const kinds = new FileKinds(policy.settings);
  const code = new Set(changedPaths(change).filter((path) => isScored(kinds.of(path))));
  expectBlobs(git, await expectedFiles(change, kinds));
  if (code.size === 0) return readWhenAsked(() => historyOf(repository, sources, mergeBase.commit, days));

  const found = await findReverts(git, mergeBase.commit);
  expectTrees(
    git,
    found.flatMap(({ commit, parent }) => [commit, parent]),
  );
  const log = await ChangeLog.read(repository, mergeBase.commit, days);
  const reverts = await withEdits(git, found);
  const pastEdits = [...reverts, ...log.changes].flatMap(({ edits }) => edits.filter(({ path }) => code.has(path)));
  const oldVersions = new Set(pastEdits.flatMap(({ before, after }) => [before ?? [], after ?? []].flat()));
  expectBlobs(git, [...oldVersions].slice(0, MAX_OLD_VERSIONS));
  return { ...historyOf(repository, sources, mergeBase.commit, days, log), reverts: async () => reverts };
}

/** A change without production code seldom has a past, so the trees of its history are seldom fetched. */
function readWhenAsked(open: () => History): History {
  let opened: History | undefined;
  const history = (): History => (opened ??= open());
  return {
    fixesOf: async (symbols) =>
      symbols.length > 0 ? history().fixesOf(symbols) : { fixes: new Map(), unknown: new Set(), notices: [] },
    reverts: () => history().reverts(),
    latestEdits: (count) => history().latestEdits(count),
  };
}
