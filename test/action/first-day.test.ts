import { expect, test } from "vitest";
import { REPOSITORY_ID, relayEvent } from "../support/fake-github/events.js";
import { JOB } from "../support/fake-github/runners.js";
import { edit, OPEN, Scenario, SHUT } from "../support/fake-github/scenario.js";
import { SIMPLE_PERMISSIONS, TOKEN } from "../support/fake-github/state.js";

const APP = "acme-gate[bot]";

test("the shipped permissions create the labels, and the comment warns of a rule that requires the job", async () => {
  const scenario = await Scenario.open(edit.high());
  scenario.github.requiredChecks.set("main", ["build", JOB]);
  expect((await scenario.runBundle()).log).not.toContain("::warning");
  expect(scenario.labels()).toEqual(["adr-review-needed", "risk:high"]);
  expect(scenario.comments()[0]).toMatch(/require the job `assess`, which passes.*`faultline\/gate`/);
});

test("without `issues: write`, a label that exists is applied and the permission is named for the other", async () => {
  const scenario = await Scenario.open(edit.high());
  scenario.github.tokens.get(TOKEN).permissions.issues = undefined;
  scenario.github.labels.set("risk:high", { name: "risk:high", color: "000000", description: null });
  expect(await scenario.run()).toMatchObject({ passed: true, warning: [expect.stringContaining("`issues: write`")] });
  expect(scenario.labels()).toEqual(["risk:high"]);
});

test("a rule that requires the workflow's check run opens a comment, and a right one does not", async () => {
  const scenario = await Scenario.open(edit.low());
  scenario.github.requiredChecks.set("main", [JOB, "faultline/gate"]);
  await scenario.run({ comment: "auto" });
  expect(scenario.comments()).toEqual([]);

  scenario.github.requiredChecks.set("main", ["Faultline", "faultline/gate"]);
  await scenario.runBundle({ comment: "auto" });
  expect(scenario.comments()[0]).toMatch(/require the check run `Faultline`.*Expected.*`faultline\/gate`/);
});

test("with an app's token the check run can be required: it is the app's, and follows the approval", async () => {
  const scenario = await Scenario.open(edit.high());
  const { github, pull } = scenario;
  github.tokens = new Map([["app-token", { login: APP, permissions: { ...SIMPLE_PERMISSIONS, members: "read" } }]]);
  github.requiredChecks.set("main", ["Faultline"]);
  const inputs = { "github-token": "app-token", "team-token": "app-token" };
  const review = scenario.review("peer");
  expect((await scenario.runBundle(inputs, { event: relayEvent(pull) })).log).not.toContain("::warning");
  expect(scenario.checkRun()).toMatchObject({ app: APP, name: "Faultline", conclusion: "success" });

  review.state = "DISMISSED";
  await scenario.run(inputs, { event: relayEvent(pull) });
  expect(scenario.gate()).toEqual(SHUT);
  expect(pull.comments).toMatchObject([{ login: APP, body: expect.not.stringContaining("rules of") }]);
});

test("among thousands of pull requests, the relay reads two pages at most and warns when none matches", async () => {
  const scenario = await Scenario.open(edit.low());
  const { github, pull } = scenario;
  const other = (n) => ({ ...pull, number: 100 + n, head: "a".repeat(40), branch: `b${n}` });
  github.pulls.unshift(...Array.from({ length: 2000 }, (_, n) => other(n)));
  const gone = relayEvent({ ...pull, head: "b".repeat(40), branch: "gone" });
  const run = await scenario.runBundle({}, { event: gone });
  expect(run).toMatchObject({ exitCode: 0, log: expect.stringMatching(/::warning::No open pull request.*acme:gone/) });
  expect(github.requests).toHaveLength(3);
});

test.each([
  ["its number", { head_branch: null, pull_requests: [{ number: 7, base: { repo: { id: REPOSITORY_ID } } }] }],
  ["its branch, past another repository's number", { pull_requests: [{ number: 9, base: { repo: { id: 2 } } }] }],
])("a signal whose commit is the base's finds the pull request by %s", async (_, run) => {
  const scenario = await Scenario.open(edit.low());
  const head_sha = scenario.origin.git("rev-parse", "main");
  await scenario.run({}, { event: relayEvent(scenario.pull, { event: "pull_request_target", head_sha, ...run }) });
  expect(scenario.gate()).toEqual(OPEN);
});

test("a rise in a run without the webhook's secret is announced by the next run that has it", async () => {
  const scenario = await Scenario.open(edit.high(), {}, { author: "dependabot[bot]" });
  await scenario.runBundle({ "webhook-url": "" });
  await scenario.run({ "webhook-url": `${scenario.github.url}/webhook` });
  expect(scenario.github.webhookMessages).toHaveLength(1);
});

test.each([
  ["shows it late", 2, 1],
  ["shows it only after a second attempt", 4, 2],
])("a 504 on creating the comment leaves one, and one notice, when the list %s", async (_, lag, posts) => {
  const scenario = await Scenario.open(edit.high());
  const { github } = scenario;
  github.commentLag = lag;
  github.fail(/^POST .*comments/, { status: 504, takesEffect: true });
  await scenario.runBundle({ "webhook-url": `${github.url}/webhook` });
  expect([scenario.comments().length, github.webhookMessages.length]).toEqual([1, 1]);
  expect(github.count(/^POST .*comments/)).toBe(posts);
});

test("a SHA-256 repository is judged", async () => {
  const scenario = await Scenario.open(edit.high(), {}, {}, "sha256");
  scenario.github.supportsFilters = true;
  expect(await scenario.runBundle()).toMatchObject({ exitCode: 0, outputs: { score: "55" } });
  expect([scenario.pull.head.length, scenario.gate()]).toEqual([64, SHUT]);
});
