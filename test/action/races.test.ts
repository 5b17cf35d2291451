import { expect, test } from "vitest";
import { config, edit, OPEN, Scenario, SHUT } from "../support/fake-github/scenario.js";

const STATUS = /^POST .*statuses/;

test("two runs that both find no comment leave one, and announce once", async () => {
  const scenario = await Scenario.open(edit.high());
  const inputs = { "webhook-url": `${scenario.github.url}/webhook` };
  scenario.github.before(/^POST .*comments/, () => scenario.run(inputs));
  await scenario.run(inputs);
  expect(scenario.github.count(/^POST .*comments/)).toBe(2);
  expect(scenario.comments()).toHaveLength(1);
  expect(scenario.github.webhookMessages).toHaveLength(1);
});

test("a push during the analysis leaves publishing to the newer run", async () => {
  const scenario = await Scenario.open(edit.low());
  scenario.github.before(/info\/refs/, () => scenario.push(edit.high()));
  expect(await scenario.run()).toMatchObject({ passed: true, outputs: { approved: "false" } });
  expect(scenario.github.count(/^(POST|PATCH|DELETE)/)).toBe(0);
});

test("so does a failure on a commit that is no longer the head", async () => {
  const scenario = await Scenario.open(edit.low());
  scenario.github.before(/info\/refs/, () => scenario.push(edit.high()));
  scenario.github.fail(/upload-pack/, { status: 500 }, 3);
  expect((await scenario.run()).passed).toBe(true);
  expect(scenario.github.count(/^POST/)).toBe(0);
});

test("a run that is overtaken while it publishes does not leave its verdict over the newer one", async () => {
  const scenario = await Scenario.open(edit.low());
  scenario.github.before(STATUS, () => {
    scenario.push(edit.high());
    return scenario.run();
  });
  await scenario.run();
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.comments()).toEqual([expect.stringMatching(/High risk.*0 → 55/s)]);
  expect(scenario.labels()).toEqual(["adr-review-needed", "risk:high"]);
});

test.each([
  ["a dismissal", "APPROVED", "DISMISSED", SHUT],
  ["an approval", "COMMENTED", "APPROVED", OPEN],
])("%s that lands while the status is on its way has the last word", async (_, before, after, gate) => {
  const scenario = await Scenario.open(edit.high());
  const review = scenario.review("peer", before);
  scenario.github.before(STATUS, () => {
    review.state = after;
    return scenario.run();
  });
  await scenario.run();
  expect(scenario.gate()).toEqual(gate);
});

test("so does a change of the base branch", async () => {
  const scenario = await Scenario.open(edit.medium());
  scenario.origin.git("branch", "release", "main");
  scenario.land(config("approvals:\n  medium: { count: 1 }\n"), "release");
  scenario.github.before(STATUS, () => {
    scenario.pull.base = "release";
    return scenario.run();
  });
  await scenario.run();
  expect(scenario.gate()).toEqual(SHUT);
});

test("a run judges its own push when the API at first still names the commit before it", async () => {
  const scenario = await Scenario.open(edit.low());
  const before = scenario.pull.head;
  const pushed = scenario.push(edit.high());
  const event = scenario.event();
  scenario.pull.head = before;
  scenario.github.before(/info\/refs/, () => Object.assign(scenario.pull, { head: pushed }));
  await scenario.run({}, { event });
  expect(scenario.github.statuses).toMatchObject([{ sha: pushed, state: "pending" }]);
});
