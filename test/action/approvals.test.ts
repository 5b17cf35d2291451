import { expect, test } from "vitest";
import { config, edit, OPEN, RECORD_PATH, record, Scenario, SHUT } from "../support/fake-github/scenario.js";

const SENIORS = config('approvals:\n  high: { from: ["@senior"] }\n');
const TEAM = config('approvals:\n  high: { from: ["@acme/seniors"] }\n');

function withTeam({ github }: Scenario) {
  github.teams.set("seniors", ["senior"]);
  github.tokens.set("members-token", {
    login: "acme-app[bot]",
    permissions: { members: "read", "pull-requests": "write" },
  });
  return { "team-token": "members-token" };
}

test.each([
  ["low", OPEN, "0"],
  ["medium", ["success", "neutral"], "25"],
])("a %s change passes without an approval", async (level, gate, score) => {
  const scenario = await Scenario.open(edit[level]());
  const run = await scenario.run();
  expect(run).toMatchObject({ passed: true, warning: [], outputs: { level, score, approved: "true" } });
  expect(scenario.gate()).toEqual(gate);
  expect(scenario.labels()).toEqual([`risk:${level}`]);
  expect(scenario.github.requests.length).toBeLessThanOrEqual(15);
});

test("a high change waits, opens with the right approval and shuts with a later push, in 15 requests a run", async () => {
  const scenario = await Scenario.open(edit.high(), SENIORS, { labels: ["bug"] });
  scenario.github.createLabels();
  const run = async (options = {}) => {
    const result = await scenario.run({ "request-reviewers": "true" }, options);
    expect(scenario.github.requests.length).toBeLessThanOrEqual(15);
    scenario.github.requests.length = 0;
    expect(result).toMatchObject({ passed: true, warning: [] });
    return result;
  };
  expect((await run()).outputs).toMatchObject({ score: "55", approved: "false", "adr-review-needed": "true" });
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.comments()[0]).toContain("Waiting for 1 approval from `senior`");
  expect(scenario.labels()).toEqual(["adr-review-needed", "bug", "risk:high"]);

  scenario.review("senior");
  scenario.review("senior", "COMMENTED");
  const approved = await run({ event: scenario.event("pull_request_review", "submitted") });
  expect(approved.outputs).toMatchObject({ approved: "true", "adr-review-needed": "true" });
  expect(scenario.gate()).toEqual(OPEN);
  expect(scenario.comments()[0]).toContain("Approved by `senior`");
  expect(scenario.labels()).toEqual(["bug", "risk:high"]);

  await run({ event: scenario.event("pull_request", "edited") });
  expect(scenario.gate()).toEqual(OPEN);

  scenario.push(edit.high(4));
  await run();
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.comments()).toEqual([expect.stringMatching(/earlier commit.*`senior`/)]);
  expect(scenario.labels()).toContain("adr-review-needed");
});

test("no approval counts from the author, a bot, a reader, a stranger, a ghost, or someone who took it back", async () => {
  const scenario = await Scenario.open(edit.high());
  scenario.github.access.set("helper[bot]", "write");
  for (let n = 0; n < 120; n++) scenario.review(`stranger${n}`);
  for (const login of ["author", "helper[bot]", "reader", null, "peer", "senior"]) scenario.review(login);
  scenario.review("peer", "CHANGES_REQUESTED");
  scenario.review("senior", "DISMISSED");
  await scenario.run();
  expect(scenario.gate()).toEqual(SHUT);

  scenario.review("architect");
  await scenario.run();
  expect(scenario.gate()).toEqual(OPEN);
});

test("a request for changes that was begun before an approval and submitted after it stands", async () => {
  const scenario = await Scenario.open(edit.high());
  scenario.review("peer", "CHANGES_REQUESTED").submittedAt = "2026-01-01T00:00:00Z";
  scenario.review("peer");
  await scenario.run();
  expect(scenario.gate()).toEqual(SHUT);
});

test("a critical decision's owner opens the gate and takes the label off", async () => {
  const scenario = await Scenario.open(edit.high(), {
    [RECORD_PATH]: record('severity: critical\nowners: ["@architect"]'),
  });
  scenario.review("peer");
  await scenario.run();
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.comments()[0]).toContain("an owner of the linked decisions: `architect`");

  scenario.review("architect");
  await scenario.run();
  expect([scenario.gate(), scenario.labels()]).toEqual([OPEN, ["risk:critical"]]);
});

test("a configured team keeps the gate shut until a token can read it", async () => {
  const scenario = await Scenario.open(edit.high(), TEAM);
  const inputs = withTeam(scenario);
  scenario.review("senior");
  expect((await scenario.run()).passed).toBe(true);
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.comments()[0]).toContain("`team-token`");

  await scenario.run(inputs);
  expect(scenario.gate()).toEqual(OPEN);
});

test("a team in CODEOWNERS falls back to write access when it is hidden, but not during an outage", async () => {
  const scenario = await Scenario.open(edit.high(), { CODEOWNERS: "* @acme/seniors" });
  scenario.review("peer");
  scenario.github.fail(/teams/, { status: 502 }, 4);
  expect((await scenario.run()).passed).toBe(false);
  expect(scenario.gate()).toEqual(SHUT);

  await scenario.run();
  expect(scenario.gate()).toEqual(OPEN);
  expect(scenario.comments()[0]).toContain("anyone with write access may approve");
});

test.each([
  ["the reviews", /reviews$/],
  ["the approver's access", /permission$/],
])("when GitHub will not give %s, the gate stays shut and the job fails", async (_, request) => {
  const scenario = await Scenario.open(edit.high());
  scenario.review("peer");
  scenario.github.fail(request, { status: 500 }, 4);
  expect(await scenario.run()).toMatchObject({ passed: false, error: [expect.stringContaining("run the job again")] });
  expect(scenario.gate()).toEqual(SHUT);
});

test("with the gate off, neither a verdict nor a failure blocks", async () => {
  const scenario = await Scenario.open(edit.high());
  expect((await scenario.run({ gate: "false" })).outputs.approved).toBe("false");
  expect(scenario.gate()).toEqual(["success", "neutral"]);

  scenario.push(edit.high(4));
  scenario.github.fail(/info\/refs/, { status: 500 }, 3);
  expect((await scenario.run({ gate: "false" })).passed).toBe(false);
  expect(scenario.gate()).toEqual(["success", "neutral"]);
});

test("a rise requests the eligible people and teams, but not the author or someone without access", async () => {
  const owners = { CODEOWNERS: "* @author @architect @gone @acme/seniors" };
  const scenario = await Scenario.open(edit.high(), owners);
  const inputs = { ...withTeam(scenario), "request-reviewers": "true" };
  await scenario.run(inputs);
  expect(scenario.pull.requested.splice(0)).toEqual(["architect", "acme/seniors"]);

  await scenario.run(inputs);
  expect(scenario.pull.requested).toEqual([]);
});

test("hundreds of writers and a dozen code owners cost no more than 15 requests", async () => {
  const writers = Array.from({ length: 300 }, (_, n) => `writer${n}`);
  const owners = writers.slice(-12).map((login) => `@${login}`);
  const scenario = await Scenario.open(edit.high(), { CODEOWNERS: `* ${owners.join(" ")}` });
  for (const login of writers) scenario.github.access.set(login, "write");
  scenario.github.createLabels();
  await scenario.run();
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.github.requests.length).toBeLessThanOrEqual(15);
});

test("without GraphQL or a list of collaborators, an approval gets past a crowd of strangers' and opens the gate", async () => {
  const scenario = await Scenario.open(edit.high(), SENIORS);
  scenario.github.fail(/(graphql|collaborators|main)$/, { status: 404 }, Number.POSITIVE_INFINITY);
  scenario.review("senior", "CHANGES_REQUESTED");
  expect(await scenario.run()).toMatchObject({ passed: true, warning: [] });
  expect(scenario.gate()).toEqual(SHUT);

  for (let n = 0; n < 40; n++) scenario.review(`stranger${n}`);
  scenario.review("senior");
  expect(await scenario.run()).toMatchObject({ passed: true, warning: [] });
  expect([scenario.gate(), scenario.comments().length]).toEqual([OPEN, 1]);
});
