import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterEach, describe, expect, it, vi } from "vitest";
import { Repository } from "../../src/git/repository.js";
import { MAX_FILE_BYTES, TOO_LARGE } from "../../src/git/snapshot.js";
import { UserError } from "../../src/model/errors.js";
import { TestRepository, temporaryFolder } from "../support/repository.js";
import { cloneOf, fetchCount } from "./clone.js";

afterEach(() => vi.unstubAllEnvs());

async function refusal(attempt: Promise<unknown>) {
  const error = await attempt.then(
    () => undefined,
    (reason) => reason,
  );
  expect(error).toBeInstanceOf(UserError);
  return error.message;
}

const open = (repo: TestRepository) => Repository.open(repo.dir);

describe("opening", () => {
  it("finds the root from a subfolder, and lists the whole repository", async () => {
    const repo = new TestRepository({ "a.ts": "a", "src/deep/b.ts": "b" });
    const repository = await Repository.open(join(repo.dir, "src/deep"));
    expect(repository.root).toBe(repo.dir);
    expect([...(await repository.workingTree()).files.keys()]).toEqual(["a.ts", "src/deep/b.ts"]);
  });

  it("names a folder that is missing or is no repository", async () => {
    const folder = temporaryFolder();
    expect(await refusal(Repository.open(join(folder, "nope")))).toMatch(/no folder at .*nope/);
    expect(await refusal(Repository.open(folder))).toContain(`${folder} is not a git repository`);
  });

  it("says when git is not installed", async () => {
    vi.stubEnv("PATH", temporaryFolder());
    expect(await refusal(Repository.open(temporaryFolder()))).toMatch(/Git is not installed/);
  });

  it("is not redirected by the variables that git sets for a hook", async () => {
    const repo = new TestRepository({ "a.ts": "a" });
    vi.stubEnv("GIT_DIR", join(new TestRepository({ "b.ts": "b" }).dir, ".git"));
    vi.stubEnv("EDITOR", "vi");
    expect([...(await (await open(repo)).workingTree()).files.keys()]).toEqual(["a.ts"]);
  });

  it("reads a bare repository and gives every call the environment", async () => {
    const bare = cloneOf(new TestRepository({ "a.ts": "a" }), "--bare");
    const env = { GIT_CONFIG_COUNT: "1", GIT_CONFIG_KEY_0: "http.extraheader", GIT_CONFIG_VALUE_0: "X: y" };
    const repository = await Repository.open(bare.dir, { env });
    expect(await repository.git.run(["config", "--get", "http.extraheader"])).toBe("X: y\n");
    const snapshot = await repository.snapshot(await repository.resolveCommit("main", "Head"));
    expect(await snapshot.read(["a.ts", "absent.ts"])).toEqual(new Map([["a.ts", Buffer.from("a")]]));
    expect(await refusal(repository.workingTree())).toMatch(/no working tree/);
  });

  it("fails on a non-zero exit that printed nothing", async () => {
    const { git } = await open(new TestRepository({}));
    expect(await refusal(git.run(["config", "--get", "no.such"]))).toBe("git config failed: exit code 1");
  });
});

describe("refs", () => {
  const repo = new TestRepository({ "a.ts": "a" });
  const first = repo.git("rev-parse", "HEAD");
  repo.git("tag", "--annotate", "--message=One", "v1");
  const second = repo.commit("Second", {}, "2026-02-03T04:05:06+02:00");

  it("resolves branches, annotated tags, short ids and expressions", async () => {
    const repository = await open(repo);
    const commits = ["main", "v1", first.slice(0, 8), "HEAD~1"].map((ref) => repository.resolveCommit(ref, "Base"));
    expect(await Promise.all(commits)).toEqual([second, first, first, first]);
    expect(await repository.commitDate(second)).toBe("2026-02-03T02:05:06Z");
  });

  it("suggests the name that was meant", async () => {
    expect(await refusal((await open(repo)).resolveCommit("mian", "Base"))).toBe(
      'Base "mian" is not a branch, tag or commit here. Did you mean "main"?',
    );
  });

  it.each(["", "main\nmain", "main:a.ts", "main..v1", "HEAD~9", "HEAD@{99}", "0".repeat(40)])(
    "refuses %j",
    async (ref) => {
      expect(await refusal((await open(repo)).resolveCommit(ref, "Head"))).toMatch(/^Head .* is not a branch/);
    },
  );

  it("refuses a ref that looks like an option", async () => {
    expect(await refusal((await open(repo)).resolveCommit("--all", "Base"))).toMatch(/looks like an option/);
  });

  it("finds a branch that exists only on the remote", async () => {
    const clone = cloneOf(repo);
    clone.git("checkout", "--quiet", "--detach", first);
    clone.git("branch", "--delete", "--force", "main");
    expect(await (await open(clone)).resolveCommit("main", "Base")).toBe(second);
  });

  it("says that an empty repository has no commits", async () => {
    const repository = await open(new TestRepository());
    expect(await refusal(repository.resolveCommit("HEAD", "Head"))).toMatch(/no commits yet/);
    expect(await refusal(repository.defaultBranch())).toMatch(/no commits yet/);
  });
});

describe("the default branch", () => {
  const defaultOf = async (repo: TestRepository) => (await open(repo)).defaultBranch();

  it("goes by the usual names without a remote, then by the only branch, and otherwise asks", async () => {
    const repo = new TestRepository({});
    repo.git("branch", "--move", "live");
    expect(await defaultOf(repo)).toBe("live");
    repo.branch("feature");
    expect(await refusal(defaultOf(repo))).toMatch(/--base/);
    repo.git("branch", "--move", "live", "master");
    expect(await defaultOf(repo)).toBe("master");
  });

  it("is the one that the remote declares", async () => {
    const origin = new TestRepository({});
    origin.branch("next");
    expect(await defaultOf(cloneOf(origin))).toBe("origin/next");
  });

  it("is the copy that the work forked from", async () => {
    const origin = new TestRepository({});
    const clone = cloneOf(origin);
    clone.commit("Not pushed");
    expect(await defaultOf(clone)).toBe("origin/main");
    clone.branch("from-local");
    expect(await defaultOf(clone)).toBe("main");

    origin.commit("Someone else's");
    clone.git("fetch", "--quiet");
    clone.git("checkout", "--quiet", "-b", "from-remote", "origin/main");
    expect(await defaultOf(clone)).toBe("origin/main");
  });
});

describe("merge bases", () => {
  it("tells unrelated histories from a shallow clone", async () => {
    const repo = new TestRepository({});
    const fork = repo.git("rev-parse", "HEAD");
    const main = repo.commit("On main");
    repo.git("checkout", "--quiet", "-b", "feature", fork);
    const feature = repo.commit("On the branch");
    repo.git("checkout", "--quiet", "--orphan", "other");
    const other = repo.commit("Unrelated");

    const repository = await open(repo);
    expect(await repository.mergeBase(main, feature)).toBe(fork);
    expect(await refusal(repository.mergeBase(main, other))).toMatch(/no merge base.*unrelated/);
    const shallow = await open(cloneOf(repo, "--depth=1", "--no-single-branch"));
    expect(await refusal(shallow.mergeBase(main, feature))).toMatch(/no merge base.*git fetch --unshallow/);
  });
});

describe("blobs", () => {
  const files = Object.fromEntries(Array.from({ length: 900 }, (_, n) => [`f${n}.txt`, `file ${n}\n`]));
  const origin = new TestRepository({ ...files, "large.ts": Buffer.alloc(MAX_FILE_BYTES + 1, "x"), empty: "" });
  const tip = origin.git("rev-parse", "HEAD");

  it("reads many at once, and holds none over the limit", async () => {
    const snapshot = await (await open(origin)).snapshot(tip);
    const contents = await snapshot.read([...snapshot.files.keys()]);
    const texts = Object.fromEntries([...contents].map(([path, bytes]) => [path, String(bytes)]));
    expect(texts).toEqual({ ...files, "large.ts": TOO_LARGE, empty: "" });
    expect(await snapshot.read([])).toEqual(new Map());
  });

  it("reports an object that the repository has lost", async () => {
    expect(await refusal((await open(origin)).readBlobs(["1".repeat(40)]))).toMatch(/lacks the object 1{40}/);
  });

  it("fetches what a blobless clone lacks in one go, and only once", async () => {
    const clone = cloneOf(origin, "--filter=blob:none", "--no-checkout");
    const snapshot = await (await open(clone)).snapshot(tip);
    const paths = Object.keys(files).slice(0, 50);
    const [contents] = await Promise.all([snapshot.read(paths), snapshot.read(paths.slice(10))]);
    expect(String(contents.get("f49.txt"))).toBe("file 49\n");
    expect(fetchCount(clone)).toBe(2);
  });

  it("needs the remote of a blobless clone only for what is absent", async () => {
    const remote = new TestRepository({ "a.ts": "old" });
    const old = remote.git("rev-parse", "HEAD:a.ts");
    remote.commit("Edit", { "a.ts": "new" });
    const repository = await open(cloneOf(remote, "--filter=blob:none"));
    rmSync(join(remote.dir, ".git"), { recursive: true });
    expect(String((await (await repository.workingTree()).read(["a.ts"])).get("a.ts"))).toBe("new");
    expect(await refusal(repository.readBlobs([old]))).toMatch(/could not be fetched from "origin"/);
  });
});
