import type { CommitPair } from "../../git/log/commits.js";
import { readPatches } from "../../git/log/patches.js";
import type { Repository } from "../../git/repository.js";
import type { ChangeLog, PastChange } from "../../history/log/change-log.js";
import { ancestry } from "../../history/log/landings.js";
import { LineOrigins } from "../../history/trace/line-origins.js";
import { groupBy } from "../../model/collections.js";
import type { ReplayedChange } from "../../model/replay.js";
import { type FileKinds, isScored } from "../../source/file-kinds.js";

export type ChangeSize = Pick<ReplayedChange, "linesChanged" | "sourceLinesChanged" | "isFix"> & { repaired: boolean };

/**
 * The SZZ method: a change was repaired when a later fix replaced or deleted source lines that it wrote.
 * @param line The first-parent line, oldest first.
 */
export async function findRepairs(
  repository: Repository,
  line: readonly CommitPair[],
  log: ChangeLog,
  kinds: FileKinds,
): Promise<ChangeSize[]> {
  const landed = groupBy(log.changes, ({ landing }) => landing.commit.id);
  const fixesIn = fixFinder(landed);
  const origins = new LineOrigins<ChangeSize>();
  const footprints: ChangeSize[] = [];
  const changeAt = ({ commit, parent }: CommitPair): PastChange | undefined =>
    landed.get(commit)?.find((change) => change.parent === parent);
  const sourceIn = (pair: CommitPair): string[] =>
    changeAt(pair)
      ?.edits.map(({ path }) => path)
      .filter((path) => isScored(kinds.of(path))) ?? [];
  for await (const patches of readPatches(repository.git, line, sourceIn)) {
    const own = changeAt(line[footprints.length] as CommitPair);
    const paths = new Map(own?.edits.flatMap(({ path, before, after }) => [before, after].map((blob) => [blob, path])));
    const fixedPaths = new Set(own && fixesIn(own).flatMap(({ edits }) => edits.map(({ path }) => path)));
    const footprint = { linesChanged: 0, sourceLinesChanged: 0, isFix: fixedPaths.size > 0, repaired: false };
    for (const patch of patches) {
      const lines = patch.hunks.reduce((sum, { deleted, added }) => sum + deleted.length + added, 0);
      const path = paths.get(patch.after) ?? paths.get(patch.before);
      footprint.linesChanged += lines;
      if (path === undefined || !isScored(kinds.of(path))) continue;
      footprint.sourceLinesChanged += lines;
      const replaced = origins.apply(patch, footprint);
      if (fixedPaths.has(path)) for (const earlier of replaced) earlier.repaired = true;
    }
    footprints.push(footprint);
  }
  return footprints;
}

/** Asked oldest first, it gives each change's fixes: itself, or those that the merge of a long-lived branch brings. */
function fixFinder(landed: ReadonlyMap<string, PastChange[]>): (change: PastChange) => PastChange[] {
  const commits = new Map([...landed.values()].flat().map(({ landing: { commit } }) => [commit.id, commit]));
  const seen = new Set<string>();
  return ({ landing, parent }) => {
    ancestry(commits, [parent], seen);
    const brought = [...ancestry(commits, [landing.commit.id], seen).keys()];
    return brought.flatMap((id) => landed.get(id) ?? []).filter(({ fix }) => fix);
  };
}
