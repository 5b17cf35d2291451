import { expect, test } from "vitest";
import { calibrate } from "../../src/analysis/setup/calibration.js";
import { DEFAULT_SETTINGS } from "../../src/config/settings.js";
import { Repository } from "../../src/git/repository.js";
import { silentLogger } from "../../src/model/logger.js";
import { TestRepository } from "../support/repository.js";

const calibrated = async ({ dir }, request = {}) =>
  calibrate(await Repository.open(dir), {
    settings: DEFAULT_SETTINGS,
    isConfigured: false,
    sourceFiles: 2,
    isOutOfTime: () => false,
    logger: silentLogger,
    ...request,
  });

test("thresholds move to hold a tenth, and the held changes are those that the new ones hold", async () => {
  const callers = Array.from({ length: 12 }, (_, n) => `export const user${n} = () => rate();\n`).join("");
  const repository = new TestRepository({
    "rate.ts": "export const rate = () => 0;\n",
    "users.ts": `import { rate } from "./rate";\n${callers}`,
  });
  for (let n = 1; n <= 5; n++) repository.commit(`Rate ${n}`, { "rate.ts": `export const rate = () => ${n};\n` });
  for (let n = 0; n < 45; n++) repository.git("commit", "--quiet", "--allow-empty", "--message", "Nothing");
  const { basis, levels, held, changes } = await calibrated(repository);
  expect([basis, changes.length]).toEqual(["nearer", 50]);
  expect(levels.high).toBeLessThan(DEFAULT_SETTINGS.levels.high);
  expect(held.map(({ subject }) => subject)).toEqual(["Rate 5", "Rate 4", "Rate 3", "Rate 2", "Rate 1"]);
});

test("a huge change is left out and counted, and a huge repository cuts the replay short", async () => {
  const repository = new TestRepository({ "a.ts": "" });
  repository.commit("Edit", { "a.ts": "export const a = 1;\n" });
  repository.commit("Import", Object.fromEntries(Array.from({ length: 61 }, (_, n) => [`lib/${n}.ts`, ""])));
  repository.commit("Describe", { "README.md": "a" });
  expect(await calibrated(repository)).toMatchObject({ changes: [["README.md"], ["a.ts"]], leftOut: 1 });
  expect(await calibrated(repository, { sourceFiles: 1e6 })).toMatchObject({
    basis: "large",
    changes: [["README.md"]],
  });
});

test("the clock ends the replay with the newest changes done", async () => {
  const repository = new TestRepository({ "a.ts": "" });
  repository.commit("Import", Object.fromEntries(Array.from({ length: 61 }, (_, n) => [`lib/${n}.ts`, ""])));
  repository.commit("Define", { "a.ts": "export const a = () => 1;\n" });
  repository.commit("Use", { "b.ts": 'import { a } from "./a";\nexport const b = () => a();\n' });
  repository.commit("Break", { "a.ts": "export const other = 2;\n" });
  const after = (changes: number) => {
    let asked = 0;
    return calibrated(repository, { isOutOfTime: () => asked++ >= changes });
  };
  expect(await after(2)).toMatchObject({
    basis: "large",
    ranOutOfTime: true,
    changes: [["a.ts"], ["b.ts"]],
    held: [{ subject: "Break" }],
    leftOut: 0,
  });
  expect(await after(0)).toMatchObject({ basis: "large", ranOutOfTime: true, changes: [] });
  expect(await after(9)).toMatchObject({ ranOutOfTime: false, leftOut: 1 });
});
