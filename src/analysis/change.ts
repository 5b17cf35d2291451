import { CHECKS } from "../checks/registry.js";
import { type ConfigLocation, readPolicy } from "../config/policy.js";
import type { Change, CommitSnapshot } from "../diff/change.js";
import { changedFiles } from "../git/changed-files.js";
import type { Repository } from "../git/repository.js";

export interface ChangeRequest extends ConfigLocation {
  /** By default the repository's default branch. */
  base?: string | undefined;
  /** The commit that supplies the settings and the decisions in place of `base`, as in a stack of branches. */
  policyBase?: string | undefined;
  /** By default the working tree. */
  head?: string | undefined;
}

export async function openChange(repository: Repository, request: ChangeRequest = {}): Promise<Change> {
  const [baseCommit, headCommit] = await inOrder([
    resolveBase(repository, request.base),
    repository.resolveCommit(request.head ?? "HEAD", "Head"),
  ]);
  const fork = repository.mergeBase(baseCommit, headCommit);
  const policyCommit = request.policyBase ?? baseCommit;
  const tip = snapshotAt(repository, policyCommit);
  const [mergeBase, mergeBaseDate, base, below, head] = await Promise.all([
    fork.then((commit) => (commit === policyCommit ? tip : snapshotAt(repository, commit))),
    fork.then((commit) => repository.commitDate(commit)),
    tip,
    policyCommit === baseCommit ? undefined : snapshotAt(repository, baseCommit),
    request.head === undefined ? repository.workingTree() : snapshotAt(repository, headCommit),
  ]);
  const [files, policy] = await Promise.all([
    changedFiles(mergeBase, head),
    readPolicy({ ...request, checks: CHECKS, base, mergeBase, head }),
  ]);
  return { repository, base, below, mergeBase, mergeBaseDate, head, files, policy };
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
