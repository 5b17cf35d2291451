import { createHash } from "node:crypto";
import { chmodSync, existsSync, readFileSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { changedFiles } from "../../src/git/changed-files.js";
import { Repository } from "../../src/git/repository.js";
import { MAX_FILE_BYTES, TOO_LARGE } from "../../src/git/snapshot.js";
import { TestRepository, temporaryFolder } from "../support/repository.js";
import { cloneOf } from "./clone.js";

async function uncommitted({ dir }: { dir: string }) {
  const repository = await Repository.open(dir);
  const head = await repository.snapshot(await repository.resolveCommit("HEAD", "Head"));
  return (await changedFiles(head, await repository.workingTree())).map(({ status, path }) => `${status} ${path}`);
}

async function textOf(repository: Repository, path: string) {
  return (await (await repository.workingTree()).read([path])).get(path)?.toString();
}

const touch = (repo: TestRepository, path: string) => utimesSync(join(repo.dir, path), 1, 1);

describe("the working tree", () => {
  it("holds staged, unstaged and untracked files, and no ignored ones", async () => {
    const repo = new TestRepository({ ".gitignore": "*.log", staged: "1", unstaged: "2", gone: "3", undone: "4" });
    repo.write({ staged: "one", undone: "four", intended: "5" });
    repo.git("add", "staged", "undone");
    repo.git("add", "--intent-to-add", "intended");
    repo.write({ unstaged: "two", gone: null, undone: "4", "new/file": "6", "debug.log": "7" });
    expect(await uncommitted(repo)).toEqual([
      "removed gone",
      "added intended",
      "added new/file",
      "modified staged",
      "modified unstaged",
    ]);
  });

  it("sees every edit at once, also one that keeps the size", async () => {
    const repo = new TestRepository({ "a.ts": "0" });
    const repository = await Repository.open(repo.dir);
    for (const text of ["1", "2", "0", "3"]) {
      repo.write({ "a.ts": text });
      expect(await textOf(repository, "a.ts")).toBe(text);
    }
  });

  it("sees edits and staging after it has come to trust what it read", async () => {
    const repo = new TestRepository({ ".gitignore": "*.log", "a.ts": "0" });
    repo.write({ "a.ts": "1", "kept.log": "2" });
    const repository = await Repository.open(repo.dir);
    const clock = vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
    expect(await textOf(repository, "a.ts")).toBe("1");
    repo.write({ "a.ts": "3" });
    repo.git("add", "--force", "kept.log");
    expect([await textOf(repository, "a.ts"), await textOf(repository, "kept.log")]).toEqual(["3", "2"]);
    clock.mockRestore();
  });

  it("keeps a snapshot's contents when the file is edited again", async () => {
    const repo = new TestRepository({});
    repo.write({ "a.ts": "first" });
    const snapshot = await (await Repository.open(repo.dir)).workingTree();
    repo.write({ "a.ts": "second" });
    expect(String((await snapshot.read(["a.ts"])).get("a.ts"))).toBe("first");
  });

  it.each(["sha1", "sha256"])("gives odd paths the %s ids that git gives them", async (format) => {
    const repo = new TestRepository();
    rmSync(join(repo.dir, ".git"), { recursive: true });
    repo.git("init", "--quiet", `--object-format=${format}`);
    const paths = [
      "with space.ts",
      'quo"te.ts',
      "new\nline.ts",
      "tab\t.ts",
      "-dash.ts",
      "größe/日本.ts",
      ":(top)*",
      "  x",
    ];
    repo.write(Object.fromEntries(paths.map((path) => [path, path])));
    const repository = await Repository.open(repo.dir);
    const untracked = await repository.workingTree();
    const committed = await repository.snapshot(repo.commit("Add them"));
    expect([...committed.files.keys()].sort()).toEqual(paths.sort());
    expect(untracked.files).toEqual(committed.files);
    expect((await repository.workingTree()).files).toEqual(committed.files);
  });

  it.runIf(process.platform === "linux")("reads a file whose name is not UTF-8", async () => {
    const repo = new TestRepository();
    const path = Buffer.from(`${repo.dir}/caf\xe9.ts`, "latin1");
    writeFileSync(path, "old");
    repo.commit("Add it");
    writeFileSync(path, "newer");
    expect(await uncommitted(repo)).toEqual(["modified caf\ufffd.ts"]);
  });

  it("lists symlinks and follows none", async () => {
    const outside = temporaryFolder();
    writeFileSync(join(outside, "a.ts"), "outside");
    const repo = new TestRepository({ "lib/a.ts": "1", "b.ts": "2" });
    rmSync(join(repo.dir, "lib"), { recursive: true });
    rmSync(join(repo.dir, "b.ts"));
    symlinkSync(outside, join(repo.dir, "lib"));
    symlinkSync(join(outside, "a.ts"), join(repo.dir, "b.ts"));
    expect((await (await Repository.open(repo.dir)).workingTree()).files.size).toBe(0);
    expect(await uncommitted(repo)).toEqual(["modified b.ts", "added lib", "removed lib/a.ts"]);
    repo.commit("Link them");
    expect(await uncommitted(repo)).toEqual([]);
  });

  it("lists a submodule that was moved, and nothing inside it", async () => {
    const repo = new TestRepository({});
    repo.git("clone", "--quiet", new TestRepository({ "inner.ts": "1" }).dir, "module");
    expect(await uncommitted(repo)).toEqual([]);
    repo.commit("Add the module");
    repo.write({ "module/inner.ts": "2" });
    expect(await uncommitted(repo)).toEqual([]);
    repo.git("update-index", "--cacheinfo", `160000,${"1".repeat(40)},module`);
    expect(await uncommitted(repo)).toEqual(["modified module"]);
  });

  it("lists a change of mode unless git is told to ignore it", async () => {
    const repo = new TestRepository({ "run.sh": "1" });
    chmodSync(join(repo.dir, "run.sh"), 0o755);
    expect(await uncommitted(repo)).toEqual(["modified run.sh"]);
    repo.git("config", "core.fileMode", "false");
    expect(await uncommitted(repo)).toEqual([]);
  });

  it("takes a file in conflict from the disk", async () => {
    const repo = new TestRepository({ "a.ts": "base\n" });
    repo.branch("side");
    repo.commit("Side", { "a.ts": "side\n" });
    repo.git("checkout", "--quiet", "main");
    repo.commit("Main", { "a.ts": "main\n" });
    expect(() => repo.git("merge", "side")).toThrow();
    expect(await textOf(await Repository.open(repo.dir), "a.ts")).toMatch(/^<{7} HEAD\nmain\n/);
  });

  it("works in a linked worktree with a detached head", async () => {
    const repo = new TestRepository({ "a.ts": "1", "b.ts": "2" });
    const dir = join(temporaryFolder(), "linked");
    repo.git("worktree", "add", "--quiet", "--detach", dir);
    writeFileSync(join(dir, "a.ts"), "changed");
    expect(await uncommitted({ dir })).toEqual(["modified a.ts"]);
    expect(await uncommitted(repo)).toEqual([]);
  });

  it("does not take the files that a sparse clone leaves out for deleted", async () => {
    const clone = cloneOf(new TestRepository({ "in/a.ts": "a", "out/b.ts": "b" }), "--filter=blob:none", "--sparse");
    clone.git("sparse-checkout", "set", "--sparse-index", "in");
    expect(existsSync(join(clone.dir, "out"))).toBe(false);
    expect(await uncommitted(clone)).toEqual([]);
    expect(await textOf(await Repository.open(clone.dir), "out/b.ts")).toBe("b");
  });

  it("does not read a file over the limit, yet knows whether it changed", async () => {
    const repo = new TestRepository({ "large.ts": Buffer.alloc(MAX_FILE_BYTES + 1, "x") });
    touch(repo, "large.ts");
    expect(await uncommitted(repo)).toEqual([]);
    repo.write({ "large.ts": Buffer.alloc(MAX_FILE_BYTES + 1, "y") });
    expect(await uncommitted(repo)).toEqual(["modified large.ts"]);
    expect(await textOf(await Repository.open(repo.dir), "large.ts")).toBe(TOO_LARGE);
  });
});

describe("the user's git settings", () => {
  it("sees no change in line ends that git converted, and one in those that the user did", async () => {
    const origin = new TestRepository({ "a.ts": "1\n2\n" });
    const converted = cloneOf(origin, "--config=core.autocrlf=true");
    touch(converted, "a.ts");
    expect(await uncommitted(converted)).toEqual([]);
    origin.write({ "a.ts": "1\r\n2\r\n" });
    expect(await uncommitted(origin)).toEqual(["modified a.ts"]);
  });

  it("takes a file for its LFS pointer", async () => {
    const contents = "the real contents";
    const oid = createHash("sha256").update(contents).digest("hex");
    const pointer = `version https://git-lfs.github.com/spec/v1\noid sha256:${oid}\nsize ${contents.length}\n`;
    const origin = new TestRepository({ ".gitattributes": "*.bin filter=lfs", "a.bin": pointer });
    const clone = cloneOf(origin, `--config=filter.lfs.smudge=cat >/dev/null; printf '${contents}'`);
    touch(clone, "a.bin");
    expect(readFileSync(join(clone.dir, "a.bin"), "utf8")).toBe(contents);
    expect(await uncommitted(clone)).toEqual([]);
  });

  it("runs none of the programs that they name, and leaves the index alone", async () => {
    const repo = new TestRepository({ ".gitattributes": "* filter=x diff=x", "a.ts": "1", "b.ts": "2" });
    const trace = join(temporaryFolder(), "ran");
    const programs = ["core.fsmonitor", "filter.x.clean", "diff.x.textconv", "diff.x.command", "diff.external"];
    for (const key of programs) repo.git("config", key, `: >'${trace}'; cat`);
    repo.git("config", "color.ui", "always");
    repo.git("config", "diff.noprefix", "true");
    touch(repo, "a.ts");
    repo.write({ "b.ts": "3" });
    const index = readFileSync(join(repo.dir, ".git/index"));

    expect(await uncommitted(repo)).toEqual(["modified b.ts"]);
    expect(existsSync(trace)).toBe(false);
    expect(readFileSync(join(repo.dir, ".git/index"))).toEqual(index);
    repo.git("status");
    expect(existsSync(trace)).toBe(true);
  });
});
