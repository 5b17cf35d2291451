import { expect, test, vi } from "vitest";
import { analyze } from "../../src/analysis/analyze.js";
import { BROKEN, config, edit, OPEN, Scenario, SHUT } from "../support/fake-github/scenario.js";
import { TOKEN } from "../support/fake-github/state.js";

vi.mock("../../src/analysis/analyze.js", { spy: true });

test("a run gets through passing faults of every kind with one comment and one announcement", async () => {
  const scenario = await Scenario.open(edit.high());
  const { github } = scenario;
  scenario.review("peer");
  github.fail(/^GET .*pulls\/7$/, { status: 502 });
  github.fail(/info\/refs/, { status: 502 });
  github.fail(/reviews$/, "cut");
  github.fail(/statuses/, "drop");
  github.fail(/check-runs/, { status: 403, headers: { "retry-after": "7" } });
  github.fail(/^POST .*comments/, { status: 429, headers: { "retry-after": "3" } });
  github.fail(/^POST .*comments/, { status: 500 });
  github.fail(/^POST .*comments/, "lose-answer");
  expect(await scenario.run({ "webhook-url": `${github.url}/webhook` })).toMatchObject({ passed: true, warning: [] });
  expect([scenario.gate(), scenario.comments().length, github.webhookMessages.length]).toEqual([OPEN, 1, 1]);
  expect(github.count(/^POST .*comments/)).toBe(3);
});

test.each([
  ["status", /^POST .*statuses/, false],
  ["check run", /^POST .*check-runs/, true],
  ["comment", /^POST .*comments/, true],
  ["labels", /^POST .*labels/, true],
])("when the %s cannot be written, retries are bounded and the rest is written", async (output, request, passed) => {
  const scenario = await Scenario.open(edit.medium());
  scenario.github.fail(request, { status: 500 }, Number.POSITIVE_INFINITY);
  const run = await scenario.run();
  const written = {
    status: scenario.status(),
    "check run": scenario.checkRun(),
    comment: scenario.comments()[0],
    labels: scenario.labels()[0],
  };
  expect(Object.keys(written).filter((name) => !written[name])).toEqual([output]);
  expect(scenario.github.count(request)).toBe(4);
  expect(run).toMatchObject({ passed, outputs: { level: "medium" }, summary: expect.stringContaining("Medium risk") });
  expect([...run.warning, ...run.error]).toEqual([expect.stringContaining(output)]);
});

test("a crash sets the status to error, fails the job and takes down the earlier verdict", async () => {
  const scenario = await Scenario.open(edit.low());
  await scenario.run();
  scenario.pull.labels.push("workflow");
  scenario.push(edit.high());
  vi.mocked(analyze).mockRejectedValueOnce(new TypeError(`🙀 ${TOKEN} ${"界".repeat(200)}\n@peer`));
  expect(await scenario.run()).toMatchObject({ passed: false, outputs: {} });
  expect([scenario.gate(), scenario.labels()]).toEqual([BROKEN, ["workflow"]]);
  expect(scenario.comments()).toEqual([expect.stringMatching(/Could not assess.*\n {4}@peer/s)]);
  expect(JSON.stringify([scenario.github.statuses, scenario.github.checkRuns, scenario.comments()])).not.toContain(
    TOKEN,
  );

  await scenario.run();
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.comments()[0]).toContain("0 → 55");
});

test("a failed run leaves someone else's label that has the default name", async () => {
  const renamed = config('labels: { levelPrefix: "faultline/" }');
  const scenario = await Scenario.open(edit.low(), renamed, { labels: ["risk:high"] });
  expect((await scenario.run()).passed).toBe(true);
  vi.mocked(analyze).mockRejectedValueOnce(new TypeError("Broken"));
  await scenario.run();
  expect(scenario.labels()).toContain("risk:high");
});

test("a failed run that takes the label off does not make the next one announce the rise again", async () => {
  const scenario = await Scenario.open(edit.high());
  const inputs = { comment: "never", "webhook-url": `${scenario.github.url}/webhook` };
  await scenario.run(inputs);
  vi.mocked(analyze).mockRejectedValueOnce(new TypeError("Broken"));
  await scenario.run(inputs);
  expect(scenario.labels()).toEqual(["adr-review-needed"]);
  await scenario.run(inputs);
  expect(scenario.github.webhookMessages).toHaveLength(1);
});

test("a fetch of files is repeated after a 502", async () => {
  const scenario = await Scenario.open(edit.low());
  const { github } = scenario;
  github.supportsFilters = true;
  github.before(/info\/refs/, () => github.fail(/info\/refs/, { status: 502 }));
  expect((await scenario.run()).passed).toBe(true);
  expect(scenario.gate()).toEqual(OPEN);
});

test("a pull request whose ref does not exist yet is fetched by its commit", async () => {
  const scenario = await Scenario.open(edit.low());
  scenario.origin.git("update-ref", "-d", "refs/pull/7/head");
  await scenario.run();
  expect(scenario.gate()).toEqual(OPEN);
});

test("a fetch that is refused is not repeated, and names the permission", async () => {
  const scenario = await Scenario.open(edit.low());
  scenario.github.tokens.get(TOKEN).permissions.contents = undefined;
  expect(await scenario.run()).toMatchObject({ passed: false, error: [expect.stringContaining("contents: read")] });
  expect([scenario.gate(), scenario.github.gitRequests.length]).toEqual([BROKEN, 1]);
});

test("a pull request that cannot be read is an error on the event's commit", async () => {
  const scenario = await Scenario.open(edit.low());
  scenario.github.fail(/pulls\/7$/, { status: 502 }, Number.POSITIVE_INFINITY);
  expect((await scenario.run()).passed).toBe(false);
  expect(scenario.gate()).toEqual(BROKEN);
});

test("the number of fetches does not grow with the files or the history", async () => {
  const fetches = async (count) => {
    const scenario = await Scenario.open(edit.low());
    scenario.github.supportsFilters = true;
    scenario.origin.git("checkout", "--quiet", "main");
    for (let n = 0; n < count; n++) {
      scenario.origin.commit("Fix the tax", {
        ...edit.high(10 + n),
        [`src/use${n}.ts`]: `import { addTax } from "./tax";\naddTax(${n});\n`,
      });
    }
    scenario.origin.git("checkout", "--quiet", "--detach");
    scenario.push(edit.high());
    await scenario.run();
    expect(scenario.status().state).toBe("pending");
    return scenario.github.gitRequests.length;
  };
  expect(await fetches(8)).toBe(await fetches(3));
});
