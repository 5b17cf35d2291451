import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openDatabase } from "../../src/store/database.js";
import { BROKEN, config, edit, OPEN, RECORD_PATH, record, Scenario, SHUT } from "../support/fake-github/scenario.js";
import { temporaryFolder } from "../support/repository.js";

const INVALID = config("levels: { high: soon }\n");

async function knowledge(...decisions: string[]) {
  const database = await openDatabase();
  database.run("CREATE TABLE decisions (id INTEGER PRIMARY KEY, decision TEXT)");
  for (const decision of decisions) database.run("INSERT INTO decisions (decision) VALUES (?)", [decision]);
  const bytes = database.export();
  database.close();
  return bytes;
}

test("editing the configuration, CODEOWNERS and the record does not lower the change's own gate", async () => {
  const excuses = {
    ...config('ignore: ["src/**"]\napprovals:\n  high: { count: 0 }\n  critical: { count: 0 }\n'),
    CODEOWNERS: "* @peer",
    ".github/CODEOWNERS": "* @peer",
    [RECORD_PATH]: record().replace("accepted", "deprecated"),
  };
  const scenario = await Scenario.open({ ...edit.high(), ...excuses }, { CODEOWNERS: "* @senior" });
  scenario.review("peer");
  expect((await scenario.run()).outputs).toMatchObject({ score: "55", level: "high" });
  expect(scenario.gate()).toEqual(SHUT);
});

test("policy is read from the base branch as it is now, and its later commits are not part of the change", async () => {
  const scenario = await Scenario.open(edit.medium());
  scenario.land({ ...config("approvals:\n  medium: { count: 1 }\n"), ...edit.high() });
  expect((await scenario.run()).outputs.score).toBe("25");
  expect(scenario.gate()).toEqual(SHUT);
});

test("a change that makes the configuration invalid is told so", async () => {
  const scenario = await Scenario.open(INVALID);
  expect((await scenario.run()).passed).toBe(true);
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.comments()[0]).toMatch(/makes the configuration invalid.*levels\.high/);
});

test("an invalid configuration on the base branch stops every change but its repair", async () => {
  const scenario = await Scenario.open(edit.low(), INVALID);
  expect(await scenario.run()).toMatchObject({ passed: false, error: [expect.stringContaining("levels.high")] });
  expect(scenario.gate()).toEqual(BROKEN);

  scenario.push(config("levels: { high: 50 }\n"));
  await scenario.run();
  expect(scenario.gate()).toEqual(SHUT);
  scenario.review("peer");
  await scenario.run();
  expect(scenario.gate()).toEqual(OPEN);
});

test("an untracked knowledge database is read from the workspace, and a change cannot swap it", async () => {
  const workspace = temporaryFolder();
  const scenario = await Scenario.open(edit.medium(), config('knowledge: ["org.db"]\n'));
  writeFileSync(join(workspace, "org.db"), await knowledge("applyDiscount must never round up"));
  expect((await scenario.run({}, { workspace })).outputs).toMatchObject({ score: "40", level: "medium" });

  scenario.push({ "org.db": await knowledge() });
  expect((await scenario.run({}, { workspace: scenario.origin.dir })).outputs.level).toBe("critical");
  expect(scenario.gate()).toEqual(SHUT);
});

test("nor can it put a link in place of the database's folder", async () => {
  const scenario = await Scenario.open(edit.medium(), config('knowledge: ["data/org.db"]\n'));
  symlinkSync("src", join(scenario.origin.dir, "data"));
  scenario.push({});
  expect((await scenario.run({}, { workspace: scenario.origin.dir })).outputs.level).toBe("critical");
});

test("editing a database that is read from git raises nothing and lowers nothing", async () => {
  const base = { ...config('knowledge: ["org.db"]\n'), "org.db": await knowledge("applyDiscount must never round up") };
  const scenario = await Scenario.open({ ...edit.medium(), "org.db": await knowledge() }, base);
  const { outputs } = await scenario.run({}, { workspace: scenario.origin.dir });
  expect(outputs).toMatchObject({ score: "40", level: "medium" });
});

test("neither labels nor an edited comment open the gate", async () => {
  const scenario = await Scenario.open(edit.high(), {}, { labels: ["risk:low", "approved"] });
  await scenario.run();
  scenario.pull.comments[0].body = scenario.comments()[0].replaceAll("high", "low").replaceAll("55", "0");
  await scenario.run();
  expect(scenario.gate()).toEqual(SHUT);
  expect(scenario.labels()).toEqual(["adr-review-needed", "approved", "risk:high"]);
});
