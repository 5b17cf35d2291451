import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { parseArguments } from "../../src/cli/arguments.js";
import { parseSettings } from "../../src/config/parse-settings.js";
import { openDatabase, queryRows } from "../../src/store/database.js";
import { faultline } from "../support/bundle.js";
import { temporaryFolder } from "../support/repository.js";
import { released, releasedJson } from "./release.js";
import { sampleRepository } from "./sample.js";
import { breakingChanges, shapeOf } from "./shape.js";

const repository = await sampleRepository();

function run(...args: string[]) {
  const { status, stdout, stderr } = faultline(repository.dir, args);
  expect(status, stderr).toBe(0);
  return stdout;
}

test("a configuration with every key of the release means what it meant", () => {
  expect(parseSettings(released("faultline.yml").toString())).toMatchObject({
    settings: releasedJson("settings.json"),
  });
});

describe.each(Object.entries(releasedJson("commands.json")))("the command %s", (name, { operands, flags }) => {
  const required = operands.filter((operand) => !operand.startsWith("["));
  const parse = (...args: string[]) => parseArguments([name, ...required, ...args]);

  test("takes its operands, with or without the optional ones", () => {
    expect(parse()).toMatchObject({ wants: "run", operands: required });
    expect(parseArguments([name, ...operands])).toMatchObject({ wants: "run", operands });
  });

  test("takes each flag with each of its values, and defaults to the same choice", () => {
    for (const [flag, placeholder] of Object.entries(flags)) {
      const values = placeholder?.split("|") ?? [];
      if (values.length === 0) expect(parse(`--${flag}`).flags[flag], flag).toBeTruthy();
      if (values.length > 1) expect(parse().flags[flag], flag).toBe(values[0]);
      for (const value of values) expect(parse(`--${flag}`, value).flags[flag], flag).toBe(value);
    }
  });
});

test.each([
  ["help", ["help", "--help", "-h"]],
  ["version", ["--version", "-v", "-V"]],
])("the %s is asked for in the same ways", (wants, spellings) => {
  for (const spelling of spellings) expect(parseArguments([spelling])).toMatchObject({ wants });
});

test("the exit code is 1 at the level of --fail-on, with the report written, and 2 when it could not run", () => {
  const reached = faultline(repository.dir, ["report", "--format", "json", "--fail-on", "high"]);
  expect([reached.status, JSON.parse(reached.stdout).head]).toEqual([1, null]);
  expect(faultline(repository.dir, ["report", "--base", "missing"])).toMatchObject({ status: 2, stdout: "" });
});

function expectSameFields(before, today) {
  expect(today.schemaVersion).toBe(before.schemaVersion);
  expect(breakingChanges(shapeOf(before), shapeOf(today))).toEqual([]);
}

test.each([
  ["report.json", ["report", "--head", "topic"]],
  ["decisions.json", ["decisions", "--suggest"]],
  ["graph.json", ["graph"]],
])("%s keeps its version, and every field with its type", (file, args) => {
  const today = JSON.parse(run(...args, "--format", "json"));
  expectSameFields(releasedJson(file, today), today);
});

/** A level's rate is null when no change has that level. Which level has one is a verdict, so they are pooled. */
function withRatesPooled(replay) {
  const copy = structuredClone(replay);
  const levels = Object.values(copy.summary.outcomes.byLevel);
  copy.rates = levels.map(({ rate }) => rate).filter((rate) => rate !== null);
  for (const level of levels) level.rate &&= null;
  return copy;
}

test("replay.json keeps its version, and every field with its type", () => {
  // One point then makes a symbol risky, so that some are, whatever the scores.
  const config = join(temporaryFolder(), "faultline.yml");
  writeFileSync(config, "levels: { medium: 1 }");
  const today = JSON.parse(run("replay", "--head", "main", "--config", config, "--format", "json"));
  expectSameFields(withRatesPooled(releasedJson("replay.json", today)), withRatesPooled(today));
});

async function describeDatabase(bytes: Uint8Array) {
  const database = await openDatabase(bytes);
  const columns = `SELECT t.name AS "table", c.name, c.type, c."notnull"
    FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'`;
  const calls = `SELECT s.id, s.name, s.kind, s.file, s.start_line, s.end_line, s.is_test, e.kind AS edge, e.line, e.type_only
    FROM edges e JOIN symbols s ON s.id = e.from_id WHERE e.to_id = 'src/price.ts#toCents' AND s.kind = 'method'`;
  const [version, columnRows, callRows] = ["PRAGMA user_version", columns, calls].map((sql) =>
    queryRows(database, sql),
  );
  database.close();
  return { version, columns: columnRows, calls: callRows };
}

test("an exported database keeps its version and columns, and one query answers alike on the old and the new", async () => {
  const file = join(temporaryFolder(), "graph.db");
  run("graph", "--format", "sqlite", "--output", file);
  const before = await describeDatabase(released("graph.db", readFileSync(file)));
  expect(before.calls).toHaveLength(1);
  expect(await describeDatabase(readFileSync(file))).toEqual({
    ...before,
    columns: expect.arrayContaining(before.columns),
  });
});
