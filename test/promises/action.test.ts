import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { readMemory } from "../../src/github/hidden-block.js";
import { ACTION } from "../support/fake-github/runners.js";
import { config, edit, RECORD_PATH, record, Scenario } from "../support/fake-github/scenario.js";
import { WORKFLOW_ACCOUNT } from "../support/fake-github/state.js";
import { released, releasedJson } from "./release.js";
import { breakingChanges, shapeOf } from "./shape.js";

const RELEASED_ACTION = parse(released("action.yml").toString());

/** A rule sets the level and an edited record calls for review, so that neither depends on the score. */
function openCriticalChange() {
  const change = { ...edit.high(), [RECORD_PATH]: record("", "Round tax twice") };
  return Scenario.open(change, config("rules: [{ paths: src/tax.ts, level: critical }]"));
}

const webhookOf = ({ github }: Scenario) => ({ "webhook-url": `${github.url}/webhook` });

test("action.yml keeps every input with its default and every output, and requires nothing new", () => {
  const defaultsOf = ({ inputs }) => Object.entries(inputs).map(([name, input]) => [name, input.default]);
  expect(defaultsOf(ACTION)).toEqual(expect.arrayContaining(defaultsOf(RELEASED_ACTION)));
  expect(Object.keys(ACTION.outputs)).toEqual(expect.arrayContaining(Object.keys(RELEASED_ACTION.outputs)));
  expect(Object.values(ACTION.inputs).filter((input) => input.required && !input.default)).toEqual([]);
});

test("a run keeps its outputs, its message, and the names that branch protection and label filters wait for", async () => {
  const scenario = await openCriticalChange();
  const { exitCode, outputs } = await scenario.runBundle(webhookOf(scenario));
  const { "report-path": reportPath, "html-path": htmlPath, ...values } = outputs;
  const [message] = scenario.github.webhookMessages;
  const today = {
    exitCode,
    outputs: values,
    status: { context: scenario.status().context, state: scenario.status().state },
    checkRun: { name: scenario.checkRun().name, conclusion: scenario.checkRun().conclusion },
    labels: scenario.labels(),
    message,
  };
  const before = releasedJson("action-run.json", today);
  expect(today).toMatchObject({
    ...before,
    outputs: { ...before.outputs, score: expect.stringMatching(/^\d+$/) },
    labels: expect.arrayContaining(before.labels),
    message: expect.anything(),
  });
  expect(breakingChanges(shapeOf(before.message), shapeOf(message))).toEqual([]);
  expect(JSON.parse(readFileSync(reportPath, "utf8"))).toMatchObject({ schemaVersion: 1, level: values.level });
  expect(readFileSync(htmlPath, "utf8")).toMatch(/^<!doctype html>/i);

  const [comment] = scenario.comments();
  const [markerBefore] = released("comment.md", comment).toString().split("\n");
  expect(comment.split("\n")[0]).toBe(markerBefore);
});

test("a comment of the release is updated in place, its trend goes on, and nobody is notified again", async () => {
  const body = released("comment.md").toString();
  const stored = JSON.parse(/<!-- faultline-state v1 (.*) -->/.exec(body)[1]);
  expect(readMemory(body)).toMatchObject(stored);

  const scenario = await openCriticalChange();
  scenario.pull.comments.push({ id: 1, login: WORKFLOW_ACCOUNT, body });
  const head = scenario.push(edit.high(4));
  await scenario.run(webhookOf(scenario));
  expect(scenario.pull.comments).toMatchObject([{ id: 1 }]);
  expect(readMemory(scenario.comments()[0]).trend).toMatchObject([...stored.trend, { commit: head.slice(0, 12) }]);
  expect(scenario.github.webhookMessages).toEqual([]);
});
