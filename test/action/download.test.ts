import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { importStream } from "../../bench/extremes/extremes.js";
import { commitBehind, fetchVersions } from "../../src/git/log/line-commit.js";
import { fetchTrees } from "../../src/git/objects/absent-objects.js";
import { fetchPullRequest } from "../../src/git/remote/remote.js";
import { Repository } from "../../src/git/repository.js";
import { ChangeLog } from "../../src/history/log/change-log.js";
import { readReverts } from "../../src/history/log/reverts.js";
import { cloneOf, fetchCount } from "../git/clone.js";
import { edit, Scenario } from "../support/fake-github/scenario.js";
import { FakeGitHub } from "../support/fake-github/server.js";
import { OWNER, REPO, TOKEN } from "../support/fake-github/state.js";
import { TestRepository, temporaryFolder } from "../support/repository.js";

const COMMITS = 1200;
const SECONDS_PER_DAY = 86_400;

const fetchesOf = ({ gitRequests }: FakeGitHub) => gitRequests.filter((line) => line.startsWith("GET")).length;

test("of an old repository, only the trees of recent commits and of reverts are fetched, in one fetch each", async () => {
  const origin = new TestRepository();
  const history = Array.from({ length: COMMITS }, (_, n) => ({
    [`src/part${n % 3}/a.ts`]: `export const a = ${n};\n`,
  }));
  const titles = { 10: 'Revert "Round early"', 500: 'Revert "Round late"' };
  const stream = importStream({ history, titles, edit: { "b.ts": "" }, timeOf: (n) => n * SECONDS_PER_DAY });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: origin.dir, input: stream });
  const head = origin.git("rev-parse", "topic");
  origin.git("update-ref", "refs/pull/1/head", head);
  const github = await FakeGitHub.start(origin.dir);
  github.supportsFilters = true;

  const remote = { serverUrl: github.url, path: `${OWNER}/${REPO}`, token: TOKEN, sleep: async () => {} };
  const { repository, base } = await fetchPullRequest(
    { ...remote, cancelled: new AbortController().signal },
    { number: 1, baseBranch: "main", policyBranch: "main", head },
    temporaryFolder(),
  );
  const { changes } = await ChangeLog.read(repository, base, 30);
  const reverts = await readReverts(repository.git, base);
  await fetchTrees(repository.git, [base]);

  expect(changes.map(({ edits }) => edits.length)).toEqual(Array(31).fill(1));
  expect(reverts.map(({ edits }) => edits[0].path)).toEqual(["src/part2/a.ts", "src/part1/a.ts"]);
  expect(fetchesOf(github)).toBe(3);
  const objects = await repository.git.run(["rev-list", "--objects", "--filter=tree:1", "--missing=print", base]);
  // The window has 31 commits and one parent more, and each revert has its own parent.
  expect(objects.match(/^\?/gm)).toHaveLength(COMMITS - 32 - 4);
});

test("the changed files, their callers, tests, old versions, the records and CODEOWNERS come in one fetch", async () => {
  const scenario = await Scenario.open(edit.low(), {
    "src/tax.test.ts": 'import { addTax } from "./tax";\ntest("adds", () => expect(addTax(1)).toBe(2));\n',
    "package.json": "{}",
    "deploy.yml": "tax: addTax\n",
    CODEOWNERS: "* @lead\n",
  });
  for (const factor of [4, 5]) scenario.land(edit.high(factor));
  scenario.rebase();
  scenario.push(edit.high());
  scenario.github.supportsFilters = true;
  await scenario.run();
  // The commits, the trees and the files.
  expect(fetchesOf(scenario.github)).toBe(3);
});

test("the base branch's versions of files are searched for a line after one fetch, however many they are", async () => {
  const origin = new TestRepository({ "a.ts": "", "b.ts": "" });
  const from = origin.git("rev-parse", "HEAD");
  const commits = [1, 2, 3].map((n) => {
    origin.commit("Edit", { "a.ts": `a(); ${n}`, "b.ts": `b(); ${n}` });
    return origin.git("rev-parse", "HEAD");
  });
  const clone = cloneOf(origin, "--bare", "--filter=tree:0");
  const { git } = await Repository.open(clone.dir);
  const before = fetchCount(clone);
  await fetchVersions(git, from, commits[2], ["a.ts", "b.ts"]);
  expect(await commitBehind(git, from, commits[2], "a.ts", "a();")).toBe(commits[0]);
  expect(await commitBehind(git, from, commits[2], "b.ts", "b(); 2")).toBe(commits[2]);
  // One for the trees and one for the files.
  expect(fetchCount(clone) - before).toBe(2);
});
