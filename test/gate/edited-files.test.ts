import { expect, test } from "vitest";
import { editedFiles } from "../../src/gate/rebase/edited-files.js";
import { changedFiles } from "../../src/git/changed-files.js";
import { Repository } from "../../src/git/repository.js";
import { TestRepository, temporaryFolder } from "../support/repository.js";

const origin = new TestRepository();
const repository = await Repository.open(origin.dir);
const blobIds = new Map();

/** One line for each letter. */
const lines = (letters: string) => `${[...letters].map((letter) => `line ${letter}`).join("\n")}\n`;

function blobOf(text: string) {
  if (!blobIds.has(text)) {
    origin.write({ blob: text });
    blobIds.set(text, origin.git("hash-object", "-w", "blob"));
  }
  return blobIds.get(text);
}

/** A text stands for the file `a`. An entry is a text, or a text and a mode. */
function snapshotOf(tree) {
  const entries = Object.entries(typeof tree === "string" ? { a: tree } : tree);
  const fields = entries.map(([path, entry]) => [path, ...[entry].flat()]);
  const regular = fields.filter(([, text]) => text !== null);
  return {
    files: new Map(regular.map(([path, text]) => [path, blobOf(text)])),
    modes: new Map(fields.filter(([, , mode]) => mode).map(([path, , mode]) => [path, mode])),
    read: async () => new Map(regular.map(([path, text]) => [path, Buffer.from(text)])),
  };
}

async function changeOf(before, after) {
  const [mergeBase, head] = [snapshotOf(before), snapshotOf(after)];
  return { repository, mergeBase, head, files: await changedFiles(mergeBase, head) };
}

const [OLD, APPROVED, LANDED, MERGED] = ["abcdefgh", "aXcdefgh", "abcdefYh", "aXcdefYh"].map(lines);

// The old base, the approved commit, the new base, the head, and the files that were edited.
test.each([
  ["an untouched base", OLD, APPROVED, OLD, APPROVED, []],
  ["another file landed", OLD, APPROVED, { a: OLD, b: "1" }, { a: APPROVED, b: "1" }, []],
  ["other lines landed", OLD, APPROVED, LANDED, MERGED, []],
  ["a mode landed", OLD, APPROVED, { a: [OLD, "100755"] }, { a: [APPROVED, "100755"] }, []],
  ["lines landed in a renamed file", OLD, { b: APPROVED }, LANDED, { b: MERGED }, []],
  ["an edit slipped into the merge", OLD, APPROVED, LANDED, lines("aXcZefYh"), ["a"]],
  ["landed lines undone", OLD, APPROVED, LANDED, APPROVED, ["a"]],
  ["a landed file undone", OLD, APPROVED, { a: OLD, b: "1" }, APPROVED, ["b"]],
  ["the same line added elsewhere", OLD, lines("aXbcdefgh"), LANDED, lines("abcXdefYh"), ["a"]],
  ["other indentation", OLD, APPROVED, LANDED, MERGED.replace("line X", "  line X"), ["a"]],
  ["other line ends", OLD, APPROVED, OLD, APPROVED.replaceAll("\n", "\r\n"), ["a"]],
  ["a resolved conflict", OLD, APPROVED, lines("aYcdefgh"), APPROVED, ["a"]],
  ["a deleted file that gained lines", OLD, {}, LANDED, {}, ["a"]],
  ["a binary file changed on both sides", `\0${OLD}`, `\0${APPROVED}`, `\0${LANDED}`, `\0${MERGED}`, ["a"]],
  ["a part dropped", OLD, { a: APPROVED, b: "1" }, OLD, APPROVED, ["b"]],
  ["a new mode", OLD, APPROVED, OLD, { a: [APPROVED, "100755"] }, ["a"]],
  ["a link's new target", {}, { l: [null, "120000 1"] }, {}, { l: [null, "120000 2"] }, ["l"]],
  ["a new submodule", OLD, APPROVED, OLD, { a: APPROVED, s: [null, "160000 1"] }, ["s"]],
  ["another new name", OLD, { b: OLD }, OLD, { c: OLD }, ["b", "c"]],
])("%s", async (_, oldBase, approved, newBase, head, edited) => {
  const [earlier, current] = [await changeOf(oldBase, approved), await changeOf(newBase, head)];
  expect(await editedFiles(earlier, current, temporaryFolder())).toEqual(edited);
});
