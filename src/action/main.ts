import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { error, getInput, info, setOutput, setSecret, summary, warning } from "@actions/core";
import { context, defaults } from "@actions/github/lib/utils";
import { HttpClient } from "@actions/http-client";
import { tuneForShortRuns } from "../model/engine.js";
import { runAction } from "./run.js";
import type { Runner } from "./runner.js";

tuneForShortRuns();

const WEBHOOK_TIMEOUT_MS = 15_000;

async function postJson(url: string, body: unknown): Promise<number> {
  const client = new HttpClient("faultline", [], { socketTimeout: WEBHOOK_TIMEOUT_MS, allowRedirects: false });
  const { message } = await client.post(url, JSON.stringify(body), { "content-type": "application/json" });
  message.destroy();
  return message.statusCode ?? 0;
}

// A runner cancels with SIGINT, sends SIGTERM 7.5 seconds later, and then kills the process.
const cancellation = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => cancellation.abort());

const serverUrl = context.serverUrl.replace(/\/+$/, "");
const repository = context.repo;

const runner: Runner = {
  event: { name: context.eventName, payload: context.payload },
  repository,
  serverUrl,
  apiUrl: context.apiUrl.replace(/\/+$/, ""),
  runUrl: `${serverUrl}/${repository.owner}/${repository.repo}/actions${context.runId ? `/runs/${context.runId}` : ""}`,
  jobName: context.job,
  cancelled: cancellation.signal,
  workspace: process.env.GITHUB_WORKSPACE || process.cwd(),
  temporaryFolder: process.env.RUNNER_TEMP || tmpdir(),
  fetch: defaults.request?.fetch,
  clock: { now: Date.now, sleep },
  input: getInput,
  postJson,
  print: (kind, line) => ({ info, warning, error })[kind](line),
  mask: setSecret,
  setOutput,
  async appendSummary(markdown) {
    await summary.emptyBuffer().addRaw(markdown, true).write();
  },
};

process.exitCode = (await runAction(runner)) ? 0 : 1;
// A request or an analysis may still be under way.
if (cancellation.signal.aborted) process.exit();
