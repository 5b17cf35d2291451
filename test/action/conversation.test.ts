import { expect, test } from "vitest";
import { config, edit, RECORD_PATH, record, Scenario, SHUT, UNDO_HIGH } from "../support/fake-github/scenario.js";
import { SIMPLE_PERMISSIONS, WORKFLOW_ACCOUNT } from "../support/fake-github/state.js";

const MARKED = "<!-- faultline -->\nOld text";

const webhook = ({ github }: Scenario) => ({ "webhook-url": `${github.url}/webhook` });
const announced = ({ github }: Scenario) => github.webhookMessages.map(({ text }) => text.match(/(\w+) risk/)[1]);

function comment({ github, pull }: Scenario, login: string | null, body: string) {
  pull.comments.push({ id: github.nextId(), login, body });
}

test("among 250 comments, only ours is updated, and our duplicates go", async () => {
  const scenario = await Scenario.open(edit.low());
  comment(scenario, "visitor", MARKED);
  comment(scenario, null, MARKED);
  comment(scenario, WORKFLOW_ACCOUNT, `Another action quotes ${MARKED}`);
  for (let n = 0; n < 247; n++) comment(scenario, "peer", "Thanks");
  const before = structuredClone(scenario.pull.comments);
  comment(scenario, WORKFLOW_ACCOUNT, MARKED);
  const { id } = scenario.pull.comments.at(-1);
  comment(scenario, WORKFLOW_ACCOUNT, MARKED);
  await scenario.run();
  expect(scenario.pull.comments).toEqual([
    ...before,
    { id, login: WORKFLOW_ACCOUNT, body: expect.stringContaining("Low risk") },
  ]);

  await scenario.run();
  expect(scenario.github.count(/^PATCH .*comments/)).toBe(1);
});

test("a person's token keeps one comment too, and is told that it cannot create check runs", async () => {
  const scenario = await Scenario.open(edit.low());
  scenario.github.tokens.set("personal", { login: "senior", permissions: SIMPLE_PERMISSIONS });
  await scenario.run({ "github-token": "personal" });
  const run = await scenario.run({ "github-token": "personal" });
  expect(scenario.pull.comments).toMatchObject([{ login: "senior" }]);
  expect(run).toMatchObject({ passed: true, warning: [expect.stringContaining("check run")] });
});

test("a deleted comment comes back without a second announcement, also when it goes mid-run", async () => {
  const scenario = await Scenario.open(edit.high());
  await scenario.run(webhook(scenario));
  scenario.pull.comments = [];
  await scenario.run(webhook(scenario));
  scenario.push(edit.high(4));
  scenario.github.before(/^PATCH .*comments/, () => scenario.pull.comments.pop());
  await scenario.run(webhook(scenario));
  expect(scenario.comments()).toEqual([expect.stringContaining("55 → 55")]);
  expect(announced(scenario)).toEqual(["High"]);
});

test("each rise is announced once, and the trend follows the pushes", async () => {
  const scenario = await Scenario.open(edit.medium());
  const pushAndRun = async (files) => {
    if (files) scenario.push(files);
    await scenario.run(webhook(scenario));
    return announced(scenario);
  };
  expect(await pushAndRun(undefined)).toEqual([]);
  expect(await pushAndRun(edit.high())).toEqual(["High"]);
  expect(await pushAndRun(undefined)).toEqual(["High"]);
  expect(await pushAndRun(UNDO_HIGH)).toEqual(["High"]);
  expect(await pushAndRun(edit.high())).toEqual(["High", "High"]);
  scenario.land({ [RECORD_PATH]: record("severity: critical") });
  expect(await pushAndRun(undefined)).toEqual(["High", "High", "Critical"]);
  expect(scenario.comments()[0]).toContain("Trend: 25 → 55 → 25 → 55");
});

test.each([
  ["labels", { comment: "never" }],
  ["statuses", { comment: "never", labels: "false" }],
])("without a comment, the %s remember what was announced", async (_, inputs) => {
  const scenario = await Scenario.open(edit.high());
  await scenario.run({ ...inputs, ...webhook(scenario) });
  const before = scenario.pull.head;
  scenario.push(edit.high(4));
  await scenario.run(
    { ...inputs, ...webhook(scenario) },
    { event: scenario.event("pull_request", "synchronize", { before }) },
  );
  expect([announced(scenario), scenario.comments()]).toEqual([["High"], []]);
  expect(scenario.labels().length > 0).toBe(inputs.labels !== "false");
});

test("a draft is judged, but announced only when it is ready", async () => {
  const scenario = await Scenario.open(edit.high(), { CODEOWNERS: "* @senior" }, { draft: true });
  const inputs = { ...webhook(scenario), "request-reviewers": "true" };
  await scenario.run(inputs);
  expect([scenario.gate(), announced(scenario), scenario.pull.requested]).toEqual([SHUT, [], []]);
  scenario.pull.draft = false;
  await scenario.run(inputs, { event: scenario.event("pull_request", "ready_for_review") });
  expect([announced(scenario), scenario.pull.requested]).toEqual([["High"], ["senior"]]);
});

test("a failed notice is a warning, and it alone is tried again by the next run", async () => {
  const scenario = await Scenario.open(edit.high(), { CODEOWNERS: "* @senior" });
  const inputs = { ...webhook(scenario), "request-reviewers": "true" };
  scenario.github.fail(/webhook/, { status: 500 });
  expect(await scenario.run(inputs)).toMatchObject({ passed: true, warning: [expect.stringMatching(/webhook.*500/)] });
  expect(scenario.pull.requested.splice(0)).toEqual(["senior"]);
  await scenario.run(inputs);
  expect([announced(scenario), scenario.pull.requested]).toEqual([["High"], []]);
});

test("auto opens no comment for a quiet change, but keeps an open one true", async () => {
  const scenario = await Scenario.open(edit.low());
  await scenario.run({ comment: "auto" });
  expect(scenario.comments()).toEqual([]);
  for (const files of [edit.high(), UNDO_HIGH]) {
    scenario.push(files);
    await scenario.run({ comment: "auto" });
  }
  expect(scenario.comments()).toEqual([expect.stringContaining("Low risk")]);
});

test("labels take their configured names and a colour, and a team's own styling is kept", async () => {
  const names = config('labels: { levelPrefix: "risk/", adrReview: "needs architect" }\n');
  const scenario = await Scenario.open(edit.high(), names, { labels: ["Risk/Low", "risk:low"] });
  scenario.github.labels.set("needs architect", { name: "Needs Architect", color: "000000", description: null });
  await scenario.run();
  expect(scenario.labels()).toEqual(["Needs Architect", "risk/high", "risk:low"]);
  expect([...scenario.github.labels.values()].map(({ color }) => color)).toEqual(["000000", "e16f24"]);
});

test("auto opens no comment for a finding that only informs", async () => {
  const scenario = await Scenario.open(
    { "notes.txt": "New\n" },
    config("rules: [{ paths: [notes.txt], level: low }]\n"),
  );
  await scenario.run({ comment: "auto" });
  expect(scenario.comments()).toEqual([]);
});

test("the webhook gives the findings, and a rule's own words stay text", async () => {
  const rules = config('rules: [{ paths: [notes.txt], level: high, reason: "Ask <!channel> @all" }]\n');
  const scenario = await Scenario.open({ "notes.txt": "New\n" }, rules);
  await scenario.run(webhook(scenario));
  const [{ text }] = scenario.github.webhookMessages;
  expect(text).toMatch(/\nHigh: `.*covers notes.txt/);
  expect(text.replace(/`[^`\n]*`/g, "")).not.toMatch(/channel|@all/);
});
