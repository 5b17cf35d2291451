import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readPolicy, readSettings } from "../../src/config/policy.js";
import { DEFAULT_SETTINGS } from "../../src/config/settings.js";
import { UserError } from "../../src/model/errors.js";
import { temporaryFolder } from "../support/repository.js";
import { savedForms, sidesOf, snapshotOf } from "../support/snapshots.js";

const CONFIG = ".github/faultline.yml";
const CODE = { "a.ts": "1" };

function fileOnDisk(text) {
  const file = join(temporaryFolder(), "mine.yml");
  writeFileSync(file, text);
  return file;
}

test("a repository without a configuration gets the defaults", async () => {
  expect(await readPolicy(await sidesOf({}, CODE))).toEqual({
    settings: DEFAULT_SETTINGS,
    notices: [],
  });
});

test("settings that landed after the fork apply, and are no part of the change", async () => {
  const policy = await readPolicy(await sidesOf({ [CONFIG]: "depth: 2" }, CODE, { [CONFIG]: "depth: 3" }));
  expect(policy).toMatchObject({ settings: { depth: 3 }, edit: undefined });
});

test.each([
  ["added", {}, "depth: 1", 5],
  ["edited", { [CONFIG]: "depth: 3" }, "depth: 1", 3],
  ["deleted", { [CONFIG]: "depth: 3" }, null, 3],
])("a configuration that is %s is noted and does not apply", async (verb, start, text, depth) => {
  expect(await readPolicy(await sidesOf(start, { [CONFIG]: text }))).toMatchObject({
    settings: { depth },
    edit: { change: verb, files: [CONFIG] },
    notices: [],
  });
});

test("a second spelling of the file's name is an edit too", async () => {
  const policy = await readPolicy(await sidesOf({ ".github/faultline.yaml": "depth: 3" }, { [CONFIG]: "depth: 1" }));
  expect(policy).toMatchObject({ settings: { depth: 3 }, edit: { files: [CONFIG] } });
});

test("a change that breaks the configuration is told where", async () => {
  const policy = await readPolicy(await sidesOf({ [CONFIG]: "depth: 3" }, { [CONFIG]: "\ndeph: 3" }));
  expect(policy.edit.change).toBe("edited");
  expect(policy.notices).toEqual([
    { code: "config-invalid", file: CONFIG, message: expect.stringContaining('line 2: Unknown key "deph"') },
  ]);
});

test.each([CODE, { [CONFIG]: "deep: 3" }])("an invalid base stops a change that does not repair it", async (change) => {
  const failure = await readPolicy(await sidesOf({ [CONFIG]: "deph: 3" }, change)).catch((error) => error);
  expect(failure).toBeInstanceOf(UserError);
  expect(failure.message).toContain(`${CONFIG}, line 1: Unknown key "deph". Did you mean "depth"?`);
});

test("a branch from before the base broke is no repair", async () => {
  const sides = await sidesOf({ [CONFIG]: "depth: 3" }, CODE, { [CONFIG]: "deph: 3" });
  await expect(readPolicy(sides)).rejects.toThrow("base branch is invalid");
});

test.each(["depth: 1", null])("a repair is judged by the defaults, and is an edit", async (text) => {
  expect(await readPolicy(await sidesOf({ [CONFIG]: "deph: 3" }, { [CONFIG]: text }))).toMatchObject({
    settings: DEFAULT_SETTINGS,
    edit: { files: [CONFIG] },
    notices: [{ code: "config-repaired" }],
  });
});

test("a named file must exist on one side", async () => {
  const sides = await sidesOf({}, { "ci/risk.yml": "depth: 1" });
  expect(await readPolicy({ ...sides, configPath: "./ci/risk.yml" })).toMatchObject({
    settings: DEFAULT_SETTINGS,
    edit: { files: ["ci/risk.yml"] },
  });
  await expect(readPolicy({ ...sides, configPath: "ci/rsk.yml" })).rejects.toThrow(
    '"ci/rsk.yml" is not in the repository',
  );
});

test("a file on disk wins, and must exist and be valid", async () => {
  const sides = await sidesOf({ [CONFIG]: "deph: 3" }, CODE);
  expect((await readPolicy({ ...sides, configFile: fileOnDisk("depth: 2") })).settings.depth).toBe(2);
  await expect(readPolicy({ ...sides, configFile: fileOnDisk("depth: 0") })).rejects.toThrow("mine.yml, line 1");
  await expect(readPolicy({ ...sides, configFile: join(temporaryFolder(), "no.yml") })).rejects.toThrow(
    "does not exist",
  );
});

test("only a file on disk may name a database by an absolute path", async () => {
  const database = join(temporaryFolder(), "org.db");
  const snapshot = await snapshotOf({ [CONFIG]: `knowledge: ${database}` });
  await expect(readSettings(snapshot, {})).rejects.toThrow("path in the repository");
  const settings = await readSettings(snapshot, { configFile: fileOnDisk(`knowledge: ${database}`) });
  expect(settings.knowledge).toEqual([database]);
});

test.each(Object.entries(savedForms("depth: 2\nignore:\n  - docs/é\n")))(
  "reads a file saved with %s",
  async (_, bytes) => {
    const settings = await readSettings(await snapshotOf({ ".github/Faultline.YAML": bytes }), {});
    expect(settings).toEqual({ ...DEFAULT_SETTINGS, depth: 2, ignore: ["docs/é"] });
  },
);

test("refuses a huge file", async () => {
  await expect(readSettings(await snapshotOf({ [CONFIG]: "#".repeat(2 ** 21) }), {})).rejects.toThrow(
    "larger than 1 MB",
  );
});
