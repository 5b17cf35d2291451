import { mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { describe, expect, test } from "vitest";
import { askYesOrNo } from "../../src/cli/commands/init/questions.js";
import { run } from "../../src/cli/commands/init-command.js";
import { parseSettings } from "../../src/config/parse-settings.js";
import { DEFAULT_SETTINGS } from "../../src/config/settings.js";
import { silentLogger } from "../../src/model/logger.js";
import { faultline } from "../support/bundle.js";
import { TestRepository, temporaryFolder } from "../support/repository.js";

const CONFIG = ".github/faultline.yml";
const WORKFLOW = ".github/workflows/faultline.yml";
const RUNS_IT = "jobs:\n  gate:\n    steps:\n      - uses: acme/Faultline@v1\n";

const three = (path, text) => Object.fromEntries([1, 2, 3].map((n) => [path(n), text(n)]));
const LAYERED = {
  ...three(
    (n) => `src/db/t${n}.ts`,
    (n) => `export const rows${n} = () => [];\n`,
  ),
  ...three(
    (n) => `src/ui/p${n}.ts`,
    (n) => `import { rows${n} } from "../db/t${n}";\nexport const page = () => rows${n}();\n`,
  ),
};

async function init({ dir }, flags = {}) {
  let output = "";
  const write = async (text) => {
    output += text;
  };
  const screen = { colour: false, width: 200 };
  const invocation = { operands: [], repo: dir, configFile: undefined, logger: silentLogger, screen, write };
  await run({ ...invocation, flags: { yes: "true", ...flags } });
  return output;
}

const read = ({ dir }, path) => readFileSync(join(dir, path), "utf8");
const changed = (repository) => repository.git("status", "--porcelain", "-uall").split("\n").filter(Boolean);

test("sets a repository up without asking in a pipe, and leaves it alone the second time", async () => {
  const repository = new TestRepository({ ...LAYERED, CODEOWNERS: "* @ada ada@example.com\n/src/ui/p1.ts @bo\n" });
  repository.commit("Drop the first table", { "src/db/t1.ts": "export const other = 1;\n" });
  repository.commit("Describe it", { "README.md": "Shop\n" });
  const { status, stdout, stderr } = faultline(repository.dir, ["init"]);
  expect(status, stderr).toBe(0);
  await expect(`${stdout}\n${read(repository, CONFIG)}`).toMatchFileSnapshot("__snapshots__/init.txt");
  expect(changed(repository)).toEqual([`?? ${CONFIG}`, `?? ${WORKFLOW}`]);
  expect(parseSettings(read(repository, CONFIG))).toMatchObject({
    settings: { approvals: { keepAcrossRebase: true, critical: { from: ["@ada"] }, high: { from: [] } } },
  });

  repository.commit("Add Faultline");
  expect(await init(repository, { forks: "true" })).toContain(`Kept  ${WORKFLOW}\nKept  ${CONFIG}\n`);
  expect(changed(repository)).toEqual([]);
});

test("the fork setup is that of the documentation, with the action that was named", async () => {
  const repository = new TestRepository();
  const output = await init(repository, { forks: "true", action: "acme/faultline@v1" });
  expect(output).toContain("the history is too short");
  expect(output).not.toContain("OWNER with");
  expect(readdirSync(join(repository.dir, ".github/workflows"))).toEqual([
    "faultline-relay.yml",
    "faultline-signal.yml",
  ]);
  expect(read(repository, ".github/workflows/faultline-relay.yml")).toBe(
    readFileSync("docs/workflows/faultline-relay.yml", "utf8").replace("OWNER", "acme"),
  );
  expect(read(repository, ".github/workflows/faultline-signal.yml")).toContain("ready_for_review, edited]\n");
  await expect(init(repository, { action: "a/b@v1\n      - run: x" })).rejects.toThrow("--action takes");
});

test("a shallow clone gets the default thresholds, and is told so", async () => {
  const origin = new TestRepository({ "a.txt": "1" });
  origin.commit("More", { "a.txt": "2" });
  const clone = { dir: temporaryFolder() };
  origin.git("clone", "--quiet", "--depth=1", `file://${origin.dir}`, clone.dir);
  expect(await init(clone)).toContain("this clone is shallow");
  expect(parseSettings(read(clone, CONFIG))).toMatchObject({ settings: { levels: DEFAULT_SETTINGS.levels } });
});

test("a proposed record holds nothing until it is accepted, and then what crosses its boundary", async () => {
  const repository = new TestRepository(LAYERED);
  const path = "docs/adr/0001-keep-db-independent-of-ui.md";
  expect(await init(repository, { record: "true" })).toContain(`Wrote ${path}`);
  repository.write({ "src/db/t4.ts": 'import "../ui/p1";\n' });
  const audit = () => JSON.parse(faultline(repository.dir, ["decisions", "--format", "json"]).stdout);
  expect(audit()).toMatchObject({ decisions: [{ status: "proposed" }], problems: [] });
  repository.write({ [path]: read(repository, path).replace("proposed", "accepted") });
  expect(audit().problems).toMatchObject([{ code: "violation", file: "src/db/t4.ts" }]);
  expect(await init(repository, { record: "true" })).toContain("the repository keeps its own");

  repository.write({ [path]: null });
  expect(await init(repository, { record: "true" })).toContain("no two folders show");
});

describe("nothing is overwritten", () => {
  test.each([
    ["another spelling", { ".github/Faultline.YAML": "depth: 3\n" }, [WORKFLOW]],
    ["an ignored configuration", { ".gitignore": "*.yaml", ".github/faultline.yaml": "" }, [WORKFLOW]],
    ["a workflow of another name", { ".github/workflows/ci.yaml": RUNS_IT }, [CONFIG]],
    ["a workflow that only speaks of it", { ".github/workflows/ci.yml": "# uses: a/faultline@v1" }, [CONFIG, WORKFLOW]],
    ["something else under its name", { ".github/workflows/faultline.yaml": "on: push\n" }, [CONFIG]],
    [
      "a configuration that the workflow names",
      { ".github/workflows/ci.yml": `${RUNS_IT}        with: { config: risk.yml }\n`, "risk.yml": "depth: 3\n" },
      [],
    ],
  ])("%s", async (_, files, written) => {
    const repository = new TestRepository(files);
    await init(repository);
    expect(changed(repository)).toEqual(written.map((path) => `?? ${path}`));
  });

  test.each([".github", ".github/workflows", "docs"])("%s as a link is refused before any write", async (link) => {
    const [repository, outside] = [new TestRepository(), temporaryFolder()];
    repository.write(LAYERED);
    mkdirSync(join(repository.dir, link, ".."), { recursive: true });
    symlinkSync(outside, join(repository.dir, link));
    const before = changed(repository);
    await expect(init(repository, { record: "true" })).rejects.toThrow(`"${link}" is a symbolic link`);
    expect([readdirSync(outside), changed(repository)]).toEqual([[], before]);
  });

  test("a dangling link in a file's place is left as it is", async () => {
    const [repository, outside] = [new TestRepository(), temporaryFolder()];
    mkdirSync(join(repository.dir, ".github/workflows"), { recursive: true });
    for (const path of [CONFIG, WORKFLOW]) symlinkSync(join(outside, "new.yml"), join(repository.dir, path));
    expect(await init(repository)).not.toContain("Wrote");
    expect(readdirSync(outside)).toEqual([]);
  });
});

test("an empty answer is no, an unclear one is asked for again, and none at all is an error", async () => {
  const answersTo = (typed) =>
    askYesOrNo(["One?", "Two?"], { input: new PassThrough().end(typed), output: new PassThrough() });
  expect(await answersTo("maybe\n Yes \n\n")).toEqual([true, false]);
  await expect(answersTo("y\n")).rejects.toThrow("nothing was written");
});
