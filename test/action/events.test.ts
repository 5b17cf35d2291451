import { expect, test } from "vitest";
import { event, relayEvent } from "../support/fake-github/events.js";
import { BROKEN, config, edit, OPEN, Scenario, SHUT } from "../support/fake-github/scenario.js";
import { READ_ONLY, TOKEN } from "../support/fake-github/state.js";

const FORK = { author: "visitor", headOwner: "visitor" };

test("a read-only token still gives the summary and outputs, and each missing permission is named", async () => {
  const scenario = await Scenario.open(edit.high(), { CODEOWNERS: "* @senior" }, FORK);
  scenario.github.tokens.get(TOKEN).permissions = READ_ONLY;
  scenario.github.fail(/collaborators/, { status: 403, message: "Must have push access" }, Number.POSITIVE_INFINITY);
  const run = await scenario.run();
  expect(run).toMatchObject({ passed: true, waits: [], outputs: { level: "high", approved: "false" } });
  expect(run.summary).toContain("High risk (55/100)");
  expect(run.warning.join("\n")).toMatch(
    /statuses: write[\s\S]*checks: write[\s\S]*fork setup[\s\S]*pull-requests: write/,
  );
  expect(scenario.status()).toBeUndefined();
});

test("the relay finds a fork's pull request by its commit, for a push and for a review", async () => {
  const scenario = await Scenario.open(edit.high(), {}, FORK);
  const others = Array.from({ length: 250 }, (_, n) => ({
    ...scenario.pull,
    number: 100 + n,
    head: "a".repeat(40),
    branch: `b${n}`,
  }));
  scenario.github.pulls.unshift(...others);
  scenario.github.createLabels();
  await scenario.run({}, { event: relayEvent(scenario.pull) });
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.github.requests.length).toBeLessThanOrEqual(15);

  scenario.review("peer");
  scenario.pull.updated = 1;
  await scenario.run(
    {},
    { event: relayEvent(scenario.pull, { event: "pull_request_review", head_branch: "renamed" }) },
  );
  expect(scenario.gate()).toEqual(OPEN);
});

test("pull_request_target judges a fork's head, not the commit that it runs on", async () => {
  const scenario = await Scenario.open(edit.high(), {}, FORK);
  await scenario.run({}, { event: scenario.event("pull_request_target", "opened") });
  expect(scenario.github.statuses).toMatchObject([{ sha: scenario.pull.head, state: "pending" }]);
});

test("Dependabot's change waits for a solo maintainer", async () => {
  const scenario = await Scenario.open(edit.high(), {}, { author: "dependabot[bot]" });
  scenario.github.access = new Map([["architect", "admin"]]);
  await scenario.run();
  expect(scenario.gate()).toEqual(SHUT);
  scenario.review("architect");
  await scenario.run();
  expect(scenario.gate()).toEqual(OPEN);
});

test("a changed base branch is judged by its own policy, even from an old payload", async () => {
  const scenario = await Scenario.open(edit.medium());
  await scenario.run();
  const edited = scenario.event("pull_request", "edited");
  scenario.origin.git("branch", "release/1.x", "main");
  scenario.land(config("approvals:\n  medium: { count: 1 }\n"), "release/1.x");
  scenario.pull.base = "release/1.x";
  await scenario.run({}, { event: edited });
  expect(scenario.gate()).toEqual(SHUT);
});

test("a pull request with merge conflicts is judged from its merge base", async () => {
  const scenario = await Scenario.open(edit.high(3));
  scenario.land(edit.high(4));
  const run = await scenario.run({}, { event: scenario.event("pull_request_review", "submitted") });
  expect([run.outputs.score, scenario.gate()]).toEqual(["55", SHUT]);
});

test("a head that the pull request's ref has not caught up with is fetched by its id", async () => {
  const scenario = await Scenario.open(edit.low());
  const first = scenario.pull.head;
  scenario.push(edit.high());
  scenario.origin.git("update-ref", "refs/pull/7/head", first);
  expect((await scenario.run()).outputs.score).toBe("55");
});

test("a merge group passes on its own commit, with nothing fetched", async () => {
  const scenario = await Scenario.open(edit.high());
  const commit = "c".repeat(40);
  await scenario.run({}, { event: event("merge_group", { merge_group: { head_sha: commit } }) });
  expect([scenario.status(commit).state, scenario.checkRun(commit).conclusion]).toEqual(OPEN);
  expect([scenario.status(), scenario.github.gitRequests]).toEqual([undefined, []]);
});

test("an event without an open pull request says so and succeeds", async () => {
  const scenario = await Scenario.open(edit.high());
  const expectNothing = async (given) => {
    expect(await scenario.run({}, { event: given })).toMatchObject({
      passed: true,
      info: [expect.stringContaining("nothing to do")],
    });
  };
  for (const given of [event("push"), relayEvent(scenario.pull, { event: "push" })]) await expectNothing(given);
  scenario.pull.state = "closed";
  await expectNothing(scenario.event("pull_request_review", "submitted"));
  expect(scenario.github.count(/^POST/)).toBe(0);
});

test("two instances keep their own status, check run, comment and labels", async () => {
  const scenario = await Scenario.open({ ...edit.high(), "web/page.ts": "export const title = 1;\n" });
  await scenario.run();
  await scenario.run({ name: "Web", "working-directory": "./web/" });
  expect([scenario.status().state, scenario.status(undefined, "web/gate").state]).toEqual(["pending", "success"]);
  expect(scenario.github.checkRuns.map(({ name }) => name)).toEqual(["Faultline", "Web"]);
  expect(scenario.comments().map((body) => body.split("\n")[0])).toEqual(["<!-- faultline -->", "<!-- web -->"]);
  expect(scenario.labels()).toEqual(["adr-review-needed", "risk:high", "web/risk:low"]);
});

test.each([
  [{ comment: "alwys" }, 'Did you mean "always"?'],
  [{ labels: "yes" }, "Use true or false"],
  [{ "working-directory": "../elsewhere" }, "from the repository's root"],
  [{ "working-directory": "scr" }, "scr"],
  [{ config: "missing.yml" }, "missing.yml"],
])("the input %o fails with its remedy, and never passes the gate", async (inputs, remedy) => {
  const scenario = await Scenario.open(edit.low());
  expect(await scenario.run(inputs)).toMatchObject({ passed: false, error: [expect.stringContaining(remedy)] });
  expect(scenario.gate()).toEqual(BROKEN);
});
