import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { COMMANDS, COMMON_FLAGS } from "../../src/cli/commands/registry.js";
import { StderrLogger } from "../../src/cli/stderr-logger.js";
import { openDatabase, queryRows } from "../../src/store/database.js";
import { faultline, PROJECT_ROOT } from "../support/bundle.js";
import { TestRepository, temporaryFolder } from "../support/repository.js";

const core = (value: number) => `export function core() {\n  return ${value};\n}\n`;

function editedRepository() {
  const repository = new TestRepository({
    "core.ts": core(1),
    "use.ts": 'import { core } from "./core";\nexport const use = () => core();\n',
  });
  repository.branch("topic");
  repository.write({ "core.ts": core(2) });
  return repository;
}

describe("report", () => {
  const { dir } = editedRepository();

  test("gives the same bytes for the same input, on stdout alone", () => {
    const [first, second] = [1, 2].map(() => faultline(dir, ["report", "--format", "json"]));
    expect(JSON.parse(first.stdout)).toMatchObject({ schemaVersion: 1, head: null, score: 10, level: "low" });
    expect([second.stdout, second.status]).toEqual([first.stdout, 0]);
  });

  test("exits 1 from the level of --fail-on, and still writes the report", () => {
    const file = join(temporaryFolder(), "new/report.md");
    expect(faultline(dir, ["report", "--fail-on", "low", "--format=markdown", "--output", file])).toMatchObject({
      status: 1,
      stdout: "",
    });
    expect(readFileSync(file, "utf8")).toContain("Low risk (10/100)");
    expect(faultline(dir, ["report", "--fail-on", "medium"]).status).toBe(0);
  });

  test("is coloured only on request, and never under NO_COLOR", () => {
    const isColoured = (env: Record<string, string>) => faultline(dir, ["report"], env).stdout.includes("\u001b[");
    expect([{}, { FORCE_COLOR: "1" }, { FORCE_COLOR: "1", NO_COLOR: "1" }].map(isColoured)).toEqual([
      false,
      true,
      false,
    ]);
  });
});

describe("what cannot run exits 2 with the cause and the remedy", () => {
  const refusal = (dir: string, ...args: string[]) => {
    const { status, stdout, stderr } = faultline(dir, args);
    expect([status, stdout]).toEqual([2, ""]);
    expect(stderr).not.toMatch(/\n\s+at /);
    return stderr;
  };

  test("a base that does not exist", () => {
    expect(refusal(editedRepository().dir, "report", "--base", "mian")).toMatch(/"mian".*Did you mean "main"\?/);
  });

  test("a folder that is no repository", () => {
    expect(refusal(temporaryFolder(), "report")).toMatch(/not a git repository.*--repo/);
  });

  test("a repository without commits", () => {
    expect(refusal(new TestRepository().dir, "report")).toMatch(/no commits/);
  });

  test("histories with no merge base", () => {
    const repository = editedRepository();
    repository.git("checkout", "--quiet", "--orphan", "apart");
    repository.commit("Start again");
    expect(refusal(repository.dir, "report", "--base", "main")).toMatch(/no merge base.*Choose a base/);
  });

  test("an invalid configuration", () => {
    const { dir } = new TestRepository({ ".github/faultline.yml": "dept: 3\n" });
    expect(refusal(dir, "report")).toMatch(/faultline\.yml.*dept.*depth/s);
  });

  test.each([
    [["reprot"], 'Did you mean "report"?'],
    [["report", "--bse", "main"], 'Did you mean "--base"?'],
    [["report", "--base"], "--base needs a value"],
    [["report", "--base", "--exhaustive"], "--base needs a value"],
    [["report", "--format", "yaml"], "--format takes terminal, markdown, json, html"],
    [["report", "--fail-on", "hihg"], 'Did you mean "high"?'],
    [["report", "main"], '"main" is not expected here'],
  ])("the arguments %j", (args, message) => {
    expect(refusal(PROJECT_ROOT, ...args)).toContain(message);
  });
});

test("graph gives the working tree's symbols and edges as JSON and as SQLite", async () => {
  const { dir } = editedRepository();
  expect(JSON.parse(faultline(dir, ["graph"]).stdout)).toEqual({
    symbols: [
      { id: "core.ts#core", name: "core", kind: "function", file: "core.ts", startLine: 1, endLine: 3 },
      { id: "use.ts#use", name: "use", kind: "function", file: "use.ts", startLine: 2, endLine: 2 },
    ],
    edges: [{ from: "use.ts#use", to: "core.ts#core", kind: "call", line: 2 }],
  });
  const file = join(temporaryFolder(), "graph.db");
  faultline(dir, ["graph", "--format", "sqlite", "--output", file]);
  const database = await openDatabase(readFileSync(file));
  expect(queryRows(database, "SELECT from_id, to_id FROM edges")).toEqual([
    { from_id: "use.ts#use", to_id: "core.ts#core" },
  ]);
  expect(queryRows(database, "PRAGMA user_version")).toEqual([{ user_version: 1 }]);
});

test("--version is the package's", () => {
  const { version } = JSON.parse(readFileSync(join(PROJECT_ROOT, "package.json"), "utf8"));
  expect(faultline(PROJECT_ROOT, ["--version"]).stdout).toBe(`${version}\n`);
});

test("the help and the reference name every command and flag", () => {
  const reference = readFileSync(join(PROJECT_ROOT, "docs/cli.md"), "utf8");
  const overview = faultline(PROJECT_ROOT, ["--help"]).stdout;
  for (const { name, flags, unusedFlags = [] } of COMMANDS) {
    expect(overview).toContain(`  ${name} `);
    const help = faultline(PROJECT_ROOT, [name, "--help"]).stdout;
    const row = reference.split("\n").find((line) => line.startsWith(`| \`${name}`));
    for (const flag of Object.keys({ ...flags, ...COMMON_FLAGS }))
      expect(help.includes(`--${flag}`), `${name} --${flag}`).toBe(!unusedFlags.includes(flag));
    for (const flag of Object.keys(flags)) expect(row, name).toContain(`--${flag}`);
  }
});

test("progress shows only once a run has passed a second, and leaves no trace on a terminal", () => {
  let now = 0;
  const written: string[] = [];
  const logger = new StderrLogger({ isTTY: true, write: (text) => written.push(text) > 0 }, () => now);
  logger.progress("Reading files");
  expect(written).toEqual([]);
  now = 1001;
  logger.progress("Finding callers");
  logger.finish();
  expect(written).toEqual(["\r\u001b[KFinding callers…", "\r\u001b[K"]);
});
