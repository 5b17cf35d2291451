// Loaded before the bundle, so that its waits take no time. A sleep ends at once. A time-out ends on SIGUSR2,
// which the test sends when the fake leaves a request unanswered. The total of both is printed at the exit.
import { syncBuiltinESMExports } from "node:module";
import timers from "node:timers/promises";

// The libraries' own housekeeping uses shorter timers.
const SHORTEST_TIMEOUT_MS = 20_000;

const { setTimeout: startTimer } = globalThis;
let waited = 0;
let newest;

timers.setTimeout = async (milliseconds) => {
  waited += milliseconds;
};
syncBuiltinESMExports();

AbortSignal.timeout = (milliseconds) => {
  const controller = new AbortController();
  newest = { milliseconds, end: () => controller.abort(new DOMException("Timed out", "TimeoutError")) };
  return controller.signal;
};

globalThis.setTimeout = (end, milliseconds, ...args) => {
  if (milliseconds >= SHORTEST_TIMEOUT_MS) newest = { milliseconds, end };
  return startTimer(end, milliseconds, ...args);
};

process.on("SIGUSR2", () => {
  waited += newest.milliseconds;
  newest.end();
});
process.on("exit", () => console.log(`Waited ${waited} ms`));
