import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parse } from "yaml";
import { runAction } from "../../../src/action/run.js";
import { bundleFolder, PROJECT_ROOT } from "../bundle.js";
import { temporaryFolder } from "../repository.js";
import type { Event } from "./events.js";
import { OWNER, REPO, TOKEN } from "./state.js";

export const ACTION = parse(readFileSync(join(PROJECT_ROOT, "action.yml"), "utf8"));

export interface RunOptions {
  event: Event;
  serverUrl: string;
  inputs?: Record<string, string>;
  workspace?: string;
  /** For the bundle only. */
  env?: Record<string, string>;
  onStart?: (child: ChildProcess) => void;
}

export const JOB = "assess";

const SKIP_WAITS = new URL("skip-waits.js", import.meta.url).href;

export const START_TIME = Date.parse("2026-06-01T00:00:00Z");

function inputsOf(given = {}): Record<string, string> {
  const defaults = Object.entries(ACTION.inputs).map(([name, input]) => [name, input.default ?? ""]);
  return { ...Object.fromEntries(defaults), "github-token": TOKEN, ...given };
}

/** A clock that records each wait and skips it. */
export function fakeClock() {
  const waits: number[] = [];
  return {
    waits,
    now: () => waits.reduce((time, wait) => time + wait, START_TIME),
    sleep: async (milliseconds: number) => void waits.push(milliseconds),
  };
}

/** Runs the action's code in this process, which is quick and needs no real waiting. */
export async function runInProcess({ event, serverUrl, inputs, workspace = temporaryFolder() }: RunOptions) {
  const values = inputsOf(inputs);
  const clock = fakeClock();
  const result = { info: [], warning: [], error: [], outputs: {}, summary: "", waits: clock.waits };
  const passed = await runAction({
    event,
    repository: { owner: OWNER, repo: REPO },
    serverUrl,
    apiUrl: `${serverUrl}/api/v3`,
    runUrl: `${serverUrl}/${OWNER}/${REPO}/actions/runs/1`,
    jobName: JOB,
    cancelled: new AbortController().signal,
    workspace,
    temporaryFolder: temporaryFolder(),
    fetch,
    clock,
    input: (name) => values[name],
    postJson: async (url, body) => (await fetch(url, { method: "POST", body: JSON.stringify(body) })).status,
    print: (kind, line) => result[kind].push(line),
    mask() {},
    setOutput(name, value) {
      result.outputs[name] = value;
    },
    async appendSummary(markdown) {
      result.summary += markdown;
    },
  });
  return { passed, ...result };
}

/** Runs a fresh bundle as a runner does. `FAULTLINE_TEST_NODE` names another Node to run it with. */
export async function runBundle({ event, serverUrl, inputs, workspace = temporaryFolder(), env, onStart }: RunOptions) {
  const files = temporaryFolder();
  const temporary = temporaryFolder();
  const file = (name: string, contents = "") => {
    writeFileSync(join(files, name), contents);
    return join(files, name);
  };
  const variables = Object.entries(inputsOf(inputs)).map(([name, value]) => [`INPUT_${name.toUpperCase()}`, value]);
  const entry = join(bundleFolder(), ACTION.runs.main.replace("dist/", ""));
  const child = spawn(process.env.FAULTLINE_TEST_NODE ?? process.execPath, ["--import", SKIP_WAITS, entry], {
    cwd: workspace,
    env: {
      PATH: process.env.PATH,
      GITHUB_ACTIONS: "true",
      GITHUB_REPOSITORY: `${OWNER}/${REPO}`,
      GITHUB_SERVER_URL: serverUrl,
      GITHUB_API_URL: `${serverUrl}/api/v3`,
      GITHUB_GRAPHQL_URL: `${serverUrl}/api/graphql`,
      GITHUB_JOB: JOB,
      GITHUB_RUN_ID: "1",
      GITHUB_SHA: "f".repeat(40),
      GITHUB_EVENT_NAME: event.name,
      GITHUB_EVENT_PATH: file("event.json", JSON.stringify(event.payload)),
      GITHUB_OUTPUT: file("output"),
      GITHUB_STEP_SUMMARY: file("summary"),
      GITHUB_WORKSPACE: workspace,
      RUNNER_TEMP: temporary,
      ...Object.fromEntries(variables),
      ...env,
    },
  });
  onStart?.(child);
  const [stdout, stderr, [exitCode]] = await Promise.all([
    text(child.stdout),
    text(child.stderr),
    once(child, "close"),
  ]);
  const written = readFileSync(join(files, "output"), "utf8").matchAll(/^([\w-]+)<<(.+)\n(.*)\n\2$/gm);
  const outputs = Object.fromEntries([...written].map(([, name, , value]) => [name, value]));
  const summary = readFileSync(join(files, "summary"), "utf8");
  const waited = Number(/^Waited (\d+) ms$/m.exec(stdout)?.[1]);
  return { exitCode, log: stdout + stderr, outputs, summary, temporary, waited };
}
