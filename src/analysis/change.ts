import { type ConfigLocation, type Policy, readPolicy } from "../config/policy.js";
import { changedFiles } from "../git/changed-files.js";
import type { Repository } from "../git/repository.js";
import type { Snapshot } from "../git/snapshot.js";
import type { ChangedFile } from "../model/report.js";

export type CommitSnapshot = Snapshot & { commit: string };

/** A pull request, or anything like one, before any source is read. */
export interface Change {
  repository: Repository;
  /** The tip of the base branch, which supplies the settings and the decisions. */
  base: CommitSnapshot;
  mergeBase: CommitSnapshot;
  mergeBaseDate: string;
  head: Snapshot;
  files: ChangedFile[];
  policy: Policy;
}

export interface ChangeRequest extends ConfigLocation {
  /** By default the repository's default branch. */
  base?: string | undefined;
  /** By default the working tree. */
  head?: string | undefined;
}

export async function openChange(repository: Repository, request: ChangeRequest = {}): Promise<Change> {
  const [baseCommit, headCommit] = await inOrder([
    resolveBase(repository, request.base),
    repository.resolveCommit(request.head ?? "HEAD", "Head"),
  ]);
  const fork = repository.mergeBase(baseCommit, headCommit);
  const tip = snapshotAt(repository, baseCommit);
  const [mergeBase, mergeBaseDate, base, head] = await Promise.all([
    fork.then((commit) => (commit === baseCommit ? tip : snapshotAt(repository, commit))),
    fork.then((commit) => repository.commitDate(commit)),
    tip,
    request.head === undefined ? repository.workingTree() : snapshotAt(repository, headCommit),
  ]);
  const [files, policy] = await Promise.all([
    changedFiles(mergeBase, head),
    readPolicy({ ...request, base, mergeBase, head }),
  ]);
  return { repository, base, mergeBase, mergeBaseDate, head, files, policy };
}

export async function snapshotAt(repository: Repository, commit: string): Promise<CommitSnapshot> {
  return { ...(await repository.snapshot(commit)), commit };
}

async function resolveBase(repository: Repository, ref: string | undefined): Promise<string> {
  return repository.resolveCommit(ref ?? (await repository.defaultBranch()), "Base");
}

/** Runs side by side, but fails with the first one's error when both fail, so that equal input gives equal output. */
async function inOrder<T>([first, second]: [Promise<T>, Promise<T>]): Promise<[T, T]> {
  await Promise.allSettled([first, second]);
  return [await first, await second];
}
