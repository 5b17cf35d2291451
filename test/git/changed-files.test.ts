import { describe, expect, it } from "vitest";
import { changedFiles } from "../../src/git/changed-files.js";
import { similarRenames } from "../../src/git/renames.js";
import { Repository } from "../../src/git/repository.js";
import { type Files, TestRepository } from "../support/repository.js";

const text = (name: string, lines = 10) => Array.from({ length: lines }, (_, n) => `${name} line ${n}\n`).join("");

/** The same answer must come for the edit on disk and once it is committed. */
async function changes(before: Files, edit: Files) {
  const repo = new TestRepository(before);
  const repository = await Repository.open(repo.dir);
  const base = await repository.snapshot(repo.git("rev-parse", "HEAD"));
  repo.write(edit);
  const onDisk = await changedFiles(base, await repository.workingTree());
  expect(await changedFiles(base, await repository.snapshot(repo.commit("Edit")))).toEqual(onDisk);
  return onDisk.map(({ status, previousPath, path }) => [status, previousPath, path].filter(Boolean).join(" "));
}

describe("changed files", () => {
  it("finds exact and similar renames, and pairs nothing unrelated", async () => {
    const before = { a: text("a"), b: text("b"), c: text("c"), d: text("d") };
    const edit = { a: null, a2: text("a"), b: null, b2: `${text("b")}more\n`, c: null, c2: text("c", 4), d: "" };
    expect(await changes(before, edit)).toEqual([
      "renamed a a2",
      "renamed b b2",
      "removed c",
      "added c2",
      "modified d",
    ]);
  });

  it("pairs identical files by name", async () => {
    const edit = { "x/one": null, "x/two": null, "a/two": "same", "b/one": "same" };
    expect(await changes({ "x/one": "same", "x/two": "same" }, edit)).toEqual([
      "renamed x/two a/two",
      "renamed x/one b/one",
    ]);
  });

  it("gives a file that was split to the part most like it", async () => {
    const edit = { a: null, b: text("a", 6), c: text("a", 9) };
    expect(await changes({ a: text("a") }, edit)).toEqual(["added b", "renamed a c"]);
  });

  it("sees through new indentation and line ends", async () => {
    const reformatted = text("a").replaceAll("\n", "\r\n\t");
    expect(await changes({ a: text("a") }, { a: null, b: reformatted })).toEqual(["renamed a b"]);
  });

  it("pairs 3,000 edited files that are mostly boilerplate", () => {
    const side = (folder: string, extra: string) =>
      new Map(
        Array.from({ length: 3000 }, (_, n) => [`${folder}${n}`, Buffer.from(`${text("shared")}own ${n}\n${extra}`)]),
      );
    const renames = similarRenames(side("old", ""), side("new", "edited"));
    expect([...renames].filter(([to, from]) => to.slice(3) === from.slice(3))).toHaveLength(3000);
  });
});
