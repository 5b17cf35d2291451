import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { config, edit, OPEN, Scenario, SHUT } from "../support/fake-github/scenario.js";

const states = ({ github }: Scenario) => github.statuses.map(({ state }) => state);

async function approved() {
  const scenario = await Scenario.open(edit.high());
  const review = scenario.review("peer");
  await scenario.run();
  expect(scenario.gate()).toEqual(OPEN);
  return { scenario, review };
}

test("a run that is killed after a dismissal leaves the gate shut", async () => {
  const { scenario, review } = await approved();
  review.state = "DISMISSED";
  scenario.signalDuringFetch("SIGKILL");
  // The event of a plain comment can stand in for the dismissal's.
  await scenario.runBundle({}, { event: scenario.event("pull_request_review", "submitted") });
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.status().description).toMatch(/an approval was taken back.*run the job again/);
});

test("a sound success outlasts comments, a spare approval's dismissal and a cancelled run, which cleans up", async () => {
  const scenario = await Scenario.open(edit.high());
  scenario.review("peer");
  const spare = scenario.review("senior");
  await scenario.run();
  spare.state = "DISMISSED";
  scenario.review("peer", "COMMENTED");
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    scenario.signalDuringFetch(signal);
    const run = await scenario.runBundle();
    expect(run).toMatchObject({ exitCode: 1, log: expect.stringContaining("The run was cancelled") });
    expect(readdirSync(run.temporary)).toEqual([]);
  }
  expect(states(scenario)).toEqual(["success"]);
});

test("a success that needed no approval is withdrawn when the base branch changes", async () => {
  const scenario = await Scenario.open(edit.medium());
  await scenario.run();
  scenario.origin.git("branch", "release", "main");
  scenario.land(config("approvals:\n  medium: { count: 1 }\n"), "release");
  scenario.pull.base = "release";
  scenario.signalDuringFetch("SIGKILL");
  await scenario.runBundle();
  expect(scenario.gate()).toEqual(SHUT);
});

test("a success that cannot be confirmed is withdrawn until the verdict is in", async () => {
  const { scenario } = await approved();
  scenario.github.fail(/reviews$/, { status: 502 }, 4);
  await scenario.run();
  // As version 1.0.0 wrote it.
  scenario.status().target_url = scenario.status().target_url.split("#")[0];
  await scenario.run();
  expect(states(scenario)).toEqual(["success", "pending", "success", "pending", "success"]);
});
