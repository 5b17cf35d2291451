import { symlinkSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { Repository } from "../../src/git/repository.js";
import { knownIssues } from "../../src/history/fixes/known-issues.js";
import { openDatabase } from "../../src/store/database.js";
import { openKnowledge } from "../../src/store/knowledge.js";
import { subject } from "../decisions/support.js";
import { TestRepository, temporaryFolder } from "../support/repository.js";

async function sqlite(sql) {
  const database = await openDatabase();
  database.run(sql);
  const bytes = database.export();
  database.close();
  return bytes;
}

const deciding = (text, more = "") =>
  sqlite(`CREATE TABLE decisions (decision); INSERT INTO decisions VALUES ('${text}'); ${more}`);

async function open({ dir }, paths = ["org.db"]) {
  const repository = await Repository.open(dir);
  const knowledge = await openKnowledge(await repository.snapshot("main"), dir, paths);
  onTestFinished(() => knowledge.close());
  return knowledge;
}

function withUntracked(files) {
  const repository = new TestRepository({ "a.ts": "" });
  repository.write(files);
  return repository;
}

test("reads decisions with any of their columns", async () => {
  const full = await sqlite(`
    CREATE TABLE Decisions (ID, Decision, decision_type, rationale, confidence, tags, other);
    INSERT INTO Decisions VALUES (4, ' Use cents ', 'data', 'Exact', 0.9, '["a","b"]', 0), (5, NULL, '', '', 0, '', 0),
      (6, 'Log', NULL, NULL, NULL, 'c, d', 0)`);
  const knowledge = await open(withUntracked({ "org.db": full, "b.db": await deciding("Bare") }), ["org.db", "b.db"]);
  expect(knowledge).toMatchObject({ complete: true, notices: [] });
  expect(knowledge.decisions).toEqual([
    {
      file: "org.db",
      id: "4",
      decision: "Use cents",
      type: "data",
      rationale: "Exact",
      confidence: 0.9,
      tags: ["a", "b"],
    },
    { file: "org.db", id: "6", decision: "Log", tags: ["c", "d"] },
    { file: "b.db", id: "1", decision: "Bare", tags: [] },
  ]);
});

test("errors and discussions count when they name the symbol distinctively, each discussion once", async () => {
  const bytes = await sqlite(`
    CREATE TABLE error_solutions (solution, error_type, error_context);
    INSERT INTO error_solutions VALUES ('Guard the input', 'TypeError', 'at hybridSearch (a.ts:3)'),
      ('Speed up hybridSearchAll and the hybrid search', NULL, NULL), ('Retry Index.load', NULL, NULL);
    CREATE TABLE messages (content, session_id, timestamp);
    INSERT INTO messages VALUES ('hybridSearch is slow', 's1', '2031-01-02 03:04:05'),
      ('yes, hybridSearch is very slow', 's1', NULL), ('drop hybridSearch?', NULL, 2000000000), ('load it', 's2', 0)`);
  const knowledge = await open(withUntracked({ "org.db": bytes }));
  expect(knownIssues(knowledge, subject("a.ts#hybridSearch"))).toEqual([
    { type: "error", summary: "Guard the input", errorType: "TypeError" },
    { type: "discussion", summary: "drop hybridSearch?", date: "2033-05-18T03:33:20.000Z" },
    { type: "discussion", summary: "hybridSearch is slow", date: "2031-01-02T03:04:05.000Z" },
  ]);
  expect(knownIssues(knowledge, subject("a.ts#hybridSearch", { definitions: 3 }))).toEqual([]);
  expect(knownIssues(knowledge, subject("a.ts#Index.load"))).toHaveLength(1);
  expect(knownIssues(knowledge, subject("a.ts#load"))).toEqual([]);
});

test("the base branch's version wins over the one on disk", async () => {
  const repository = new TestRepository({ "org.db": await deciding("Committed") });
  repository.write({ "org.db": await deciding("Edited") });
  expect((await open(repository)).decisions).toMatchObject([{ decision: "Committed" }]);
});

test("a large tracked database is read, and never an edited copy in its place", async () => {
  const padding = "CREATE TABLE padding AS SELECT zeroblob(6000000)";
  const repository = new TestRepository({ "org.db": await deciding("Committed", padding) });
  expect((await open(repository)).decisions).toMatchObject([{ decision: "Committed" }]);
  repository.write({ "org.db": await deciding("Edited") });
  expect(await open(repository)).toMatchObject({ complete: false, decisions: [] });
});

test("a database in write-ahead mode is read, with a notice while its log holds rows", async () => {
  const bytes = await deciding("Logged");
  bytes.set([2, 2], 18);
  expect(await open(withUntracked({ "org.db": bytes, "org.db-wal": "frames" }))).toMatchObject({
    decisions: [{ decision: "Logged" }],
    notices: [{ message: expect.stringContaining("wal_checkpoint") }],
  });
});

test.each([
  ["neither on the base branch nor on disk", () => ({})],
  ["not a file", () => ({ "org.db/inside": "" })],
  ["not a SQLite database", () => ({ "org.db": "id,decision" })],
  ["malformed", async () => ({ "org.db": (await deciding("Cut")).slice(0, 200) })],
  [
    "no `decisions`, `error_solutions` or `messages` table",
    async () => ({ "org.db": await sqlite("CREATE TABLE t (a)") }),
  ],
  ["`messages` table has no `content` column", async () => ({ "org.db": await sqlite("CREATE TABLE messages (a)") })],
])("names the file and the cause: %s", async (cause, files) => {
  const { complete, notices } = await open(withUntracked(await files()));
  expect(complete).toBe(false);
  expect(notices).toMatchObject([{ file: "org.db", message: expect.stringContaining(cause) }]);
  expect(notices[0].message).toContain("`org.db`");
});

test("a relative path never leaves the repository", async () => {
  const outside = temporaryFolder();
  writeFileSync(join(outside, "org.db"), await deciding("Elsewhere"));
  const repository = new TestRepository();
  symlinkSync(join(outside, "org.db"), join(repository.dir, "org.db"));
  symlinkSync(outside, join(repository.dir, "linked"));
  repository.commit("Add links");
  const knowledge = await open(repository, [
    "org.db",
    "linked/org.db",
    relative(repository.dir, join(outside, "org.db")),
  ]);
  expect(knowledge.decisions).toEqual([]);
  expect(knowledge.notices.map(({ message }) => message)).toEqual(
    Array(3).fill(expect.stringContaining("outside the repository")),
  );
});
