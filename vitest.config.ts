import { defineConfig } from "vitest/config";
import { embedForVite } from "./scripts/embed.js";

// These tests share their worker's modules, so that the source and the grammars load once and not for each file.
// They cannot use `vi.mock`, and a support module of theirs cannot register a hook when it is imported.
const SHARING_MODULES = "test/{checks,config,decisions,diff,graph,languages,risk,source}/**/*.test.ts";

// A guard against hangs on a busy machine, not a measure of speed.
const TIMEOUTS = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    globalSetup: ["test/support/global-setup.ts"],
    // The default leaves a core idle, which on a small runner is half of them.
    maxWorkers: "100%",
    projects: [
      { name: "shared", include: [SHARING_MODULES], isolate: false },
      { name: "isolated", include: ["test/**/*.test.ts"], exclude: [SHARING_MODULES] },
    ].map((project) => ({ plugins: [embedForVite], test: { ...project, ...TIMEOUTS } })),
  },
});
