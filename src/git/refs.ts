import { didYouMean, UserError } from "../model/errors.js";
import type { Git } from "./process/git.js";
import { readGitSettings } from "./process/git-settings.js";

export type RefRole = "Base" | "Head";

interface Ref {
  /** `refs/remotes/origin/main` */
  fullName: string;
  /** `origin/main` */
  name: string;
  /** `main` */
  branch: string;
  /** Absent for a local branch or a tag. */
  remote: string | undefined;
  commit: string;
  /** The full name of the ref that a symbolic one points at. */
  target: string;
  checkedOut: boolean;
}

const USUAL_DEFAULTS = ["main", "master", "trunk", "develop"];
// In a fork, pull requests go to `upstream`.
const USUAL_REMOTES = ["upstream", "origin"];
const BRANCHES = ["refs/heads", "refs/remotes"];

async function listRefs(git: Git, folders: readonly string[]): Promise<Ref[]> {
  const format = "--format=%(refname)%00%(refname:short)%00%(objectname)%00%(symref)%00%(HEAD)";
  const lines = (await git.run(["for-each-ref", format, ...folders])).split("\n").filter(Boolean);
  return lines.map((line) => {
    const [fullName = "", name = "", commit = "", target = "", mark] = line.split("\0");
    const [, folder, ...parts] = fullName.split("/");
    const remote = folder === "remotes" ? parts.shift() : undefined;
    return { fullName, name, branch: parts.join("/"), remote, commit, target, checkedOut: mark === "*" };
  });
}

function preferredFirst(refs: readonly Ref[]): Ref[] {
  const rank = ({ remote }: Ref): number => (remote === undefined ? 2 : USUAL_REMOTES.includes(remote) ? 0 : 1);
  return refs.toSorted((a, b) => rank(a) - rank(b));
}

async function commitOf(git: Git, ref: string): Promise<string | undefined> {
  const { exitCode, stdout } = await git.attempt(["cat-file", "--batch-check"], { input: `${ref}^{commit}\n` });
  return exitCode === 0 ? /^([0-9a-f]+) commit \d+\n$/.exec(stdout.toString())?.[1] : undefined;
}

function noCommits(git: Git): UserError {
  return new UserError(`The repository at ${git.dir} has no commits yet. Make a first commit to compare with.`);
}

/** As with `git checkout`, a branch that exists only on a remote answers to its bare name. */
export async function resolveCommit(git: Git, ref: string, role: RefRole, isShallow: () => boolean): Promise<string> {
  const quoted = `${role} ${JSON.stringify(ref)}`;
  if (ref.startsWith("-")) throw new UserError(`${quoted} looks like an option. Give a branch, tag or commit.`);
  const commit = /^$|\p{Cc}/u.test(ref) ? undefined : await commitOf(git, ref);
  if (commit) return commit;

  const refs = await listRefs(git, [...BRANCHES, "refs/tags"]);
  const onRemote = preferredFirst(refs).find(({ remote, branch }) => remote && branch === ref && ref !== "HEAD");
  if (onRemote) return onRemote.commit;
  if (refs.length === 0 && !(await commitOf(git, "HEAD"))) throw noCommits(git);
  if (ref === "HEAD")
    throw new UserError("The current branch has no commits yet. Commit, or check out another branch.");
  const names = refs.flatMap(({ name, branch, target }) => (target ? [] : [branch, name]));
  const remedy = isShallow()
    ? ' This clone is shallow: fetch it, or run "git fetch --unshallow".'
    : ' Check its spelling, or run "git fetch".';
  throw new UserError(`${quoted} is not a branch, tag or commit here.${didYouMean(ref, names) || remedy}`);
}

/** The branch that a pull request from here would go to. */
export async function defaultBranch(git: Git): Promise<string> {
  const refs = preferredFirst(await listRefs(git, BRANCHES));
  const branch = await defaultBranchName(git, refs);
  const copies = refs.filter((ref) => ref.branch === branch);
  const usual = copies.filter(({ remote }) => remote === undefined || USUAL_REMOTES.includes(remote));
  return (await nearestToHead(git, usual.length > 0 ? usual : copies)).name;
}

async function defaultBranchName(git: Git, refs: readonly Ref[]): Promise<string> {
  const declared = refs.find(({ remote, branch }) => remote && branch === "HEAD")?.target;
  const names = new Set(refs.filter(({ target }) => !target).map(({ branch }) => branch));
  const known = refs.find(({ fullName }) => fullName === declared)?.branch ?? USUAL_DEFAULTS.find((n) => names.has(n));
  if (known) return known;
  const guess = names.size === 1 ? [...names][0] : (await readGitSettings(git)).initialBranch;
  if (guess && names.has(guess)) return guess;
  if (names.size === 0 && !(await commitOf(git, "HEAD"))) throw noCommits(git);
  throw new UserError("Could not tell which branch is the default one. Name the branch to compare with in --base.");
}

/**
 * Of several copies of a branch, the one that the current work forked from, since a stale copy would bring
 * other people's commits into the change. On the branch itself, the remote's copy shows what is not pushed.
 */
async function nearestToHead(git: Git, copies: readonly Ref[]): Promise<Ref> {
  const first = copies[0] as Ref;
  const others = copies.filter(({ checkedOut }) => !checkedOut);
  if (others.every(({ commit }) => commit === first.commit)) return first;
  const distances = await Promise.all(
    others.map(async ({ commit }) =>
      Number((await git.attempt(["rev-list", "--count", `${commit}..HEAD`, "--"])).stdout),
    ),
  );
  return others[distances.indexOf(Math.min(...distances))] ?? first;
}
