import { defineConfig } from "vitest/config";
import { embedForVite } from "./scripts/embed.js";

export default defineConfig({
  plugins: [embedForVite],
  test: {
    include: ["test/**/*.test.ts"],
    globalSetup: ["test/support/global-setup.ts"],
    // The default leaves a core idle, which on a small runner is half of them.
    maxWorkers: "100%",
    // A guard against hangs on a busy machine, not a measure of speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
