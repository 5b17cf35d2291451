import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readInputs } from "../../src/action/inputs.js";
import { PROJECT_ROOT } from "../support/bundle.js";
import { ACTION } from "../support/fake-github/runners.js";
import { edit, Scenario } from "../support/fake-github/scenario.js";
import { SIMPLE_PERMISSIONS } from "../support/fake-github/state.js";

const read = (path: string) => readFileSync(join(PROJECT_ROOT, path), "utf8");

/** The first two cells of each row of the table under a heading of docs/action.md. */
function documented(heading: string) {
  const section = read("docs/action.md").split(`\n## ${heading}\n`)[1].split("\n## ")[0];
  return new Map([...section.matchAll(/^\| `([\w-]+)` \| (.*?) \|/gm)].map(([, name, cell]) => [name, cell]));
}

test("action.yml, the code and the docs agree on the inputs and their defaults", () => {
  const asked = new Set();
  const readWith = (given) =>
    readInputs((name) => {
      asked.add(name);
      return name === "github-token" ? "token" : given(name);
    });
  expect(readWith((name) => ACTION.inputs[name].default ?? "")).toEqual(readWith(() => ""));
  expect([...asked].sort()).toEqual(Object.keys(ACTION.inputs).sort());
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [
    name,
    input.default ? `\`${input.default}\`` : "none",
  ]);
  expect([...documented("Inputs")]).toEqual(defaults);
});

test("action.yml, a run and the docs agree on the outputs", async () => {
  const { outputs } = await (await Scenario.open(edit.low())).run();
  expect(Object.keys(outputs)).toEqual(Object.keys(ACTION.outputs));
  expect([...documented("Outputs").keys()]).toEqual(Object.keys(ACTION.outputs));
});

test("the copyable workflows grant exactly what the other tests run with, and the relay hears the signal", () => {
  const workflows = Object.fromEntries(
    readdirSync(join(PROJECT_ROOT, "docs/workflows")).map((file) => [file, parse(read(`docs/workflows/${file}`))]),
  );
  expect(Object.fromEntries(Object.entries(workflows).map(([file, { permissions }]) => [file, permissions]))).toEqual({
    "faultline.yml": SIMPLE_PERMISSIONS,
    "faultline-relay.yml": SIMPLE_PERMISSIONS,
    "faultline-signal.yml": {},
    "faultline-app.yml": {},
  });
  expect(workflows["faultline-relay.yml"].on.workflow_run.workflows).toEqual([workflows["faultline-signal.yml"].name]);

  const app = workflows["faultline-app.yml"];
  const asked = Object.entries(app.jobs.assess.steps[0].with).filter(([name]) => name.startsWith("permission-"));
  const granted = Object.fromEntries(asked.map(([name, level]) => [name.replace("permission-", ""), level]));
  expect([app.on, granted]).toEqual([workflows["faultline-relay.yml"].on, { ...SIMPLE_PERMISSIONS, members: "read" }]);
});
