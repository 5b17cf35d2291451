import { readdirSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig } from "vitest/config";
import { embedForVite } from "./scripts/embed.js";

const ALL_TESTS = "test/**/*.test.ts";
const root = fileURLToPath(new URL(".", import.meta.url));

// Test files share their worker's modules, so that the source and the grammars load once and not for each file.
// A support module therefore cannot register a hook when it is imported.
// A file that replaces a module, a global or the clock gets a process of its own.
const REPLACES_SHARED_STATE = /\bvi\.(mock|doMock|stub|useFakeTimers)/;
const isolated = readdirSync(join(root, "test"), { recursive: true, encoding: "utf8" })
  .map((path) => `test/${path.replaceAll(sep, "/")}`)
  .filter((path) => path.endsWith(".test.ts") && REPLACES_SHARED_STATE.test(readFileSync(join(root, path), "utf8")));

// Starting a process takes longer the more memory its parent holds: 1 ms at 50 MB, 15 ms at 500 MB.
// So the tests that start many get other workers than those that load every grammar.
const STARTING_PROCESSES = "test/{action,cli,gate,git,github,history,mcp,promises,store}/**/*.test.ts";

// A guard against hangs on a busy machine, not a measure of speed.
const TIMEOUTS = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    globalSetup: ["test/support/global-setup.ts"],
    // The default leaves a core idle, which on a small runner is half of them.
    maxWorkers: "100%",
    projects: [
      { name: "processes", include: [STARTING_PROCESSES], exclude: isolated, isolate: false },
      { name: "analysis", include: [ALL_TESTS], exclude: [STARTING_PROCESSES, ...isolated], isolate: false },
      { name: "isolated", include: isolated },
    ].map((project) => ({ plugins: [embedForVite], test: { ...project, ...TIMEOUTS } })),
  },
});
