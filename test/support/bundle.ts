import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { inject } from "vitest";

export const PROJECT_ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** The folder of a fresh bundle of today's source, with no `node_modules` near it. */
export function bundleFolder(): string {
  return inject("bundleFolder");
}

/** Runs the bundled command line. */
export function faultline(cwd: string, args: string[], env: Record<string, string> = {}) {
  return spawnSync(process.execPath, [join(bundleFolder(), "cli.js"), ...args], {
    cwd,
    env: { PATH: process.env.PATH, ...env },
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
}
