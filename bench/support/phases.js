// Preloaded into the command line, this writes the milliseconds spent in each phase to file descriptor 3.
import { subscribe } from "node:diagnostics_channel";
import { writeSync } from "node:fs";

const spent = {};
let current = "Starting";
let since = 0;

function enter(phase) {
  const now = performance.now();
  spent[current] = (spent[current] ?? 0) + now - since;
  [current, since] = [phase.replace(/ \(.*/, ""), now];
}

subscribe("faultline:progress", enter);
process.once("exit", () => {
  enter("");
  writeSync(3, JSON.stringify(spent));
});
