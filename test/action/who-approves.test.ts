import { expect, test } from "vitest";
import { config, edit, OPEN, RECORD_PATH, record, Scenario, SHUT } from "../support/fake-github/scenario.js";

const TWO = config("approvals:\n  high: { count: 2 }\n");

async function alone() {
  const scenario = await Scenario.open(edit.high());
  scenario.github.access = new Map([["author", "admin"]]);
  return scenario;
}

test("members whom the token cannot see lower no requirement", async () => {
  const scenario = await Scenario.open(edit.high(), TWO);
  scenario.github.privateMembers = new Set(["senior", "architect"]);
  scenario.review("peer");
  await scenario.runBundle();
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.comments()[0]).toMatch(/sees 2 people with write access.*`team-token`/);

  scenario.review("senior");
  await scenario.run();
  expect(scenario.gate()).toEqual(OPEN);
});

test("an organisation's sole maintainer is told what to set, and then passes", async () => {
  const scenario = await alone();
  await scenario.runBundle();
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.comments()[0]).toContain("`sole-maintainer: true`");

  await scenario.runBundle({ "sole-maintainer": "true" });
  expect(scenario.gate()).toEqual(OPEN);
  expect(scenario.comments()[0]).toContain("only person with write access");
});

test("a user's own repository needs no such input", async () => {
  const scenario = await alone();
  scenario.github.ownerType = "User";
  await scenario.runBundle();
  expect(scenario.gate()).toEqual(OPEN);
});

test("in a stack, the change is measured from the branch below and judged by the stack's base", async () => {
  const policy = { ...config("approvals:\n  high: { count: 1 }\n"), CODEOWNERS: "* @senior" };
  const scenario = await Scenario.open(edit.high(), policy, { base: "below", stackBase: "main" });
  const lax = { ...config("approvals:\n  high: { count: 0 }\n"), CODEOWNERS: "* @peer", [RECORD_PATH]: null };
  scenario.origin.git("branch", "below", "main");
  scenario.land({ ...lax, ...edit.medium() }, "below");
  scenario.rebase();
  scenario.review("peer");
  const run = await scenario.runBundle();
  expect([run.outputs.score, run.outputs["adr-review-needed"], scenario.gate()]).toEqual(["55", "true", SHUT]);
  expect(scenario.comments()[0]).toMatch(/a code owner of `src\/tax.ts`: `senior`/);
  expect(scenario.comments()[0]).not.toContain("applyDiscount");
});

test("in a stack, what the branch below removed is not taken for new on the base", async () => {
  const uses = { "src/page.ts": 'import { bannerWidth } from "./banner";\nexport const width = bannerWidth(1);\n' };
  const removal = { "src/banner.ts": "export const none = 0;\n" };
  const scenario = await Scenario.open(removal, uses, { base: "below", stackBase: "main" });
  scenario.origin.git("branch", "below", "main");
  scenario.land({ "src/page.ts": "export const width = 2;\n" }, "below");
  scenario.rebase();
  await scenario.run();
  expect(scenario.comments()[0]).not.toContain("once merged");
  expect(scenario.status().state).toBe("success");
});

test("in a stack, the branch below cannot replace a knowledge database on disk", async () => {
  const base = { ...config("knowledge: [notes.db]\n"), [RECORD_PATH]: record() };
  const scenario = await Scenario.open(edit.low(), base, { base: "below", stackBase: "main" });
  scenario.origin.git("branch", "below", "main");
  scenario.land({ "notes.db": "" }, "below");
  scenario.rebase();
  expect((await scenario.run()).outputs.level).toBe("critical");
});

const started = (actor) => ({ event: "copilot_work_started", actor });

test("whoever asked Copilot cannot approve, and someone who only asked for its review can", async () => {
  const details = { author: "Copilot", assignees: ["Copilot", "peer"], timeline: [started("senior"), started("peer")] };
  const scenario = await Scenario.open(edit.high(), { CODEOWNERS: "* @senior" }, details);
  scenario.review("senior");
  await scenario.runBundle({ "request-reviewers": "true" });
  expect([scenario.gate(), scenario.pull.requested]).toEqual([SHUT, []]);
  expect(scenario.comments()[0]).toContain("Asked Copilot for this change, and so cannot approve it: `senior`");

  scenario.review("peer");
  scenario.github.fail(/timeline$/, { status: 502 }, 4);
  expect([(await scenario.run()).passed, scenario.gate()]).toEqual([false, SHUT]);
  await scenario.run();
  expect(scenario.gate()).toEqual(OPEN);
});

test("without the timeline's word, Copilot's assignees and co-authors cannot approve", async () => {
  const scenario = await Scenario.open(edit.low(), {}, { author: "Copilot", assignees: ["Copilot", "peer"] });
  scenario.push(edit.high(), "Raise the tax\n\nCo-authored-by: A Senior <12+senior@users.noreply.github.com>");
  for (const login of ["peer", "senior"]) scenario.review(login);
  await scenario.run();
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.comments()[0]).toContain("cannot approve it: `peer`, `senior`");
});

test("two rules wait for both their owners, and a killed run withdraws the success when one is lost", async () => {
  const rules = config(`rules:
  - { paths: ["a/**"], level: high, owners: ["@senior", "@peer"] }
  - { paths: ["b/**"], level: high, owners: ["@architect"] }
`);
  const scenario = await Scenario.open({ "a/1.txt": "1", "b/1.txt": "1" }, rules);
  for (const login of ["senior", "peer"]) scenario.review(login);
  await scenario.run({ "request-reviewers": "true" });
  expect([scenario.gate(), scenario.pull.requested]).toEqual([SHUT, ["architect"]]);
  expect(scenario.comments()[0]).toContain("Waiting for 1 more approval from `architect`.");

  const review = scenario.review("architect");
  await scenario.run();
  expect(scenario.gate()).toEqual(OPEN);

  review.state = "DISMISSED";
  scenario.signalDuringFetch("SIGKILL");
  await scenario.runBundle();
  expect(scenario.gate()).toEqual(SHUT);
});

test("a CODEOWNERS that is not text holds a change that needs its owners, but not the one that repairs it", async () => {
  const scenario = await Scenario.open(edit.high(), { CODEOWNERS: Buffer.from("* @senior\n", "utf16le") });
  scenario.review("peer");
  expect([(await scenario.run()).passed, scenario.gate()]).toEqual([true, SHUT]);
  expect(scenario.comments()[0]).toMatch(/from a code owner\..*`CODEOWNERS` on the base.*save it as UTF-8/);

  scenario.push({ CODEOWNERS: "* @author\n" });
  scenario.review("peer");
  await scenario.run();
  expect(scenario.gate()).toEqual(OPEN);
});
