import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { UserError } from "../model/errors.js";
import { Blobs } from "./objects/blobs.js";
import { parseTree } from "./objects/listing.js";
import type { Environment } from "./process/environment.js";
import { Git, GitFailure } from "./process/git.js";
import { defaultBranch, type RefRole, resolveCommit } from "./refs.js";
import { type Contents, readPaths, type Snapshot } from "./snapshot.js";
import { WorkingTree } from "./worktree/working-tree.js";

// The base, the merge base and the head.
const SNAPSHOTS_KEPT = 3;

interface OpenOptions {
  env?: Environment;
  cancelled?: AbortSignal;
}

/** A git repository, with or without a working tree. Methods that take a commit expect its id. */
export class Repository {
  private readonly blobs: Blobs;
  private readonly disk: WorkingTree | undefined;
  private readonly dates = new Map<string, string>();
  private readonly recentSnapshots = new Map<string, Promise<Snapshot>>();

  private constructor(
    /** The top of the working tree, or the git folder of a bare repository. */
    readonly root: string,
    readonly git: Git,
    private readonly gitFolder: string,
    { hashName, isBare }: { hashName: string; isBare: boolean },
  ) {
    this.blobs = new Blobs(git);
    this.disk = isBare ? undefined : new WorkingTree(git, hashName, (ids) => this.readBlobs(ids));
  }

  /** Opens the repository that holds `dir`. Every git call gets `env`, and ends with `cancelled`. */
  static async open(dir: string, { env, cancelled }: OpenOptions = {}): Promise<Repository> {
    if (!existsSync(dir) || !statSync(dir).isDirectory()) {
      throw new UserError(`There is no folder at ${resolve(dir)}. Give --repo the folder of a git repository.`);
    }
    const start = realpathSync(dir);
    const questions = ["--show-object-format", "--is-inside-work-tree", "--git-common-dir", "--show-cdup"];
    const result = await new Git(start, env).attempt(["rev-parse", ...questions]);
    if (/^fatal: not a git repository \(or any/m.test(result.stderr)) {
      throw new UserError(`${start} is not a git repository. Run Faultline inside one, or name one with --repo.`);
    }
    if (result.exitCode !== 0) throw new GitFailure("rev-parse", result);

    const [hashName = "", inWorkingTree, ...paths] = result.stdout.toString().split("\n").slice(0, -1);
    const up = inWorkingTree === "true" ? paths.pop() : undefined;
    const gitFolder = resolve(start, paths.join("\n"));
    const root = up === undefined ? gitFolder : resolve(start, up);
    return new Repository(root, new Git(root, env, cancelled), gitFolder, { hashName, isBare: up === undefined });
  }

  resolveCommit(ref: string, role: RefRole): Promise<string> {
    return resolveCommit(this.git, ref, role, () => this.shallowCommits().size > 0);
  }

  defaultBranch(): Promise<string> {
    return defaultBranch(this.git);
  }

  async mergeBase(a: string, b: string): Promise<string> {
    const result = await this.git.attempt(["merge-base", "--end-of-options", a, b]);
    if (result.exitCode === 0) return result.stdout.toString().trim();
    if (result.exitCode !== 1) throw new GitFailure("merge-base", result);
    const problem = `The base (${a.slice(0, 7)}) and the head (${b.slice(0, 7)}) have no merge base`;
    throw new UserError(
      this.shallowCommits().size > 0
        ? `${problem} in this shallow clone. Run "git fetch --unshallow" to get their history.`
        : `${problem}: their histories are unrelated. Choose a base that the head was branched from.`,
    );
  }

  /** ISO 8601, in UTC. */
  async commitDate(commit: string): Promise<string> {
    const known = this.dates.get(commit);
    if (known) return known;
    const line = await this.git.run(["rev-list", "--timestamp", "--max-count=1", "--end-of-options", commit, "--"]);
    const [seconds, id = ""] = line.trim().split(" ");
    const date = isoDate(Number(seconds));
    this.dates.set(id, date);
    return date;
  }

  /** The commits whose parents a shallow clone lacks. */
  shallowCommits(): Set<string> {
    const list = join(this.gitFolder, "shallow");
    return new Set(existsSync(list) ? readFileSync(list, "utf8").split("\n").filter(Boolean) : []);
  }

  snapshot(commit: string): Promise<Snapshot> {
    if (!/^[0-9a-f]{40,}$/.test(commit)) return this.listCommit(commit);
    const recent = this.recentSnapshots;
    const snapshot = recent.get(commit) ?? this.listCommit(commit);
    recent.delete(commit);
    recent.set(commit, snapshot);
    for (const stale of [...recent.keys()].slice(0, -SNAPSHOTS_KEPT)) recent.delete(stale);
    snapshot.catch(() => recent.delete(commit));
    return snapshot;
  }

  private async listCommit(commit: string): Promise<Snapshot> {
    const output = await this.git.run(["ls-tree", "-r", "-z", "--full-tree", "--end-of-options", commit]);
    const { files, modes } = parseTree(output);
    return { commit, files, modes, read: (paths) => readPaths(paths, files, (ids) => this.readBlobs(ids)) };
  }

  get hasWorkingTree(): boolean {
    return this.disk !== undefined;
  }

  /** Staged, unstaged and untracked files as they are now. */
  async workingTree(): Promise<Snapshot> {
    if (!this.disk) throw new UserError(`${this.root} has no working tree. Name a commit with --head, or use a clone.`);
    return this.disk.snapshot();
  }

  /** Contents by blob id, in one batch. */
  readBlobs(ids: Iterable<string>): Promise<Map<string, Contents>> {
    return this.blobs.read(ids);
  }
}

/** A commit may claim any time, also one that a `Date` cannot hold. */
export function isoDate(seconds: number): string {
  const date = new Date(seconds * 1000);
  return (Number.isNaN(date.getTime()) ? new Date(0) : date).toISOString().replace(".000Z", "Z");
}
