import { expect, test } from "vitest";
import { config, edit, OPEN, RECORD_PATH, record, Scenario, SHUT } from "../support/fake-github/scenario.js";

const KEEP = config("approvals:\n  keepAcrossRebase: true\n");
const short = (commit: string) => `\`${commit.slice(0, 7)}\``;

async function approved(base = KEEP, changes = edit.high()) {
  const scenario = await Scenario.open(changes, base);
  scenario.review("senior");
  return { scenario, commit: scenario.pull.head };
}

test('an approval stands across "Update branch" and a rebase, and lapses with an edit, which is named', async () => {
  const { scenario, commit } = await approved();
  scenario.github.supportsFilters = true;
  scenario.land(edit.low());
  scenario.updateBranch();
  scenario.land(edit.low(4));
  scenario.rebase();
  await scenario.runBundle();
  expect([scenario.gate(), scenario.labels()]).toEqual([OPEN, ["risk:high"]]);
  expect(scenario.comments()[0]).toContain(`\`senior\` approved ${short(commit)}, and the change is still the same.`);

  scenario.github.supportsFilters = false;
  scenario.push({ "src/discount.ts": "export const none = 0;\n", "notes.txt": "Hello\n" });
  await scenario.runBundle();
  expect(scenario.gate()).toEqual(SHUT);
  const [comment] = scenario.comments();
  expect(comment).toContain(`no longer counts: \`senior\` at ${short(commit)}.`);
  expect(comment).toContain("Different since then: `applyDiscount`, `none`, `notes.txt`.");
  expect(comment).toMatch(/New since then: [^.]*\(`src\/offers.ts`\)/);
});

test("an approval lapses when its commit is gone, whatever the comment says", async () => {
  const { scenario } = await approved();
  scenario.land(edit.low());
  scenario.rebase();
  await scenario.run();
  expect(scenario.gate()).toEqual(OPEN);

  scenario.origin.git("reflog", "expire", "--expire=now", "--all");
  scenario.origin.git("update-ref", "-d", "ORIG_HEAD");
  scenario.origin.git("prune");
  expect(await scenario.runBundle()).toMatchObject({ exitCode: 0, log: expect.stringContaining("approvals lapse") });
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.comments()[0]).toContain("could not be compared");
});

test("an approval lapses when the same change is riskier on its new base, and a dismissed reviewer is told", async () => {
  const { scenario, commit } = await approved();
  scenario.land({ [RECORD_PATH]: record("severity: critical") });
  scenario.rebase();
  await scenario.run();
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.comments()[0]).toContain("The level rose from high to critical.");

  scenario.pull.reviews[0].state = "DISMISSED";
  scenario.push(edit.high(4));
  await scenario.run();
  expect(scenario.comments()[0]).toContain(
    `\`senior\` last reviewed ${short(commit)}. Different since then: \`addTax\`.`,
  );
});

test("an approval lapses when the same change breaks a caller that is new on the base", async () => {
  const base = { ...KEEP, "src/old.ts": "export function unused() {}\nexport function kept() {}\n" };
  const { scenario } = await approved(base, { ...edit.high(), "src/old.ts": "export function kept() {}\n" });
  scenario.land({ "src/new.ts": 'import { unused } from "./old";\nunused();\n' });
  scenario.updateBranch();
  expect((await scenario.run()).outputs).toMatchObject({ level: "high", approved: "false" });
  expect(scenario.comments()[0]).toMatch(/New since then: [^.]*\(`src\/new.ts`\)/);
});

test("an approval lapses when the base has since claimed its migration's version", async () => {
  const migration = (name: string) => ({ [`db/migration/V2__${name}.sql`]: `CREATE TABLE ${name} (id int);\n` });
  const policy = config("approvals: { keepAcrossRebase: true }\nchecks: { migration/conflict: high }\n");
  const { scenario } = await approved(policy, { ...edit.high(), ...migration("orders") });
  scenario.land(migration("users"));
  scenario.rebase();
  await scenario.run();
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.comments()[0]).toMatch(/New since then: [^.]*\(`db\/migration\/V2__orders.sql`\)/);
});

test("by default a rebase asks again, and says that the change is the same", async () => {
  const { scenario } = await approved({});
  scenario.land(edit.low());
  scenario.rebase();
  await scenario.run();
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.comments()[0]).toContain("`approvals.keepAcrossRebase` would have kept the approval");
});

test("an approval stands when the branch below it in a stack is rewritten", async () => {
  const scenario = await Scenario.open(edit.high(), KEEP, { base: "below", stackBase: "main" });
  const { origin } = scenario;
  origin.git("branch", "below", "main");
  scenario.land(edit.medium(), "below");
  scenario.rebase();
  scenario.review("senior");
  const before = origin.git("rev-parse", "below");
  scenario.land(edit.low());
  origin.git("rebase", "--quiet", "main", "below");
  origin.git("checkout", "--quiet", "--detach", scenario.pull.head);
  scenario.rebase("below", before);
  await scenario.run();
  expect(scenario.gate()).toEqual(OPEN);
});
