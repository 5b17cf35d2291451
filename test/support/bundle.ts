import { execFileSync, spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { inject } from "vitest";

export const PROJECT_ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** A release's bundle, which then runs in place of today's. See fixtures/releases. */
export const BUNDLE_TO_RECORD = process.env.FAULTLINE_RECORD_FROM;

/** The folder of a fresh bundle of today's source, with no `node_modules` near it. It is built on first use. */
export function bundleFolder(): string {
  if (BUNDLE_TO_RECORD) return resolve(BUNDLE_TO_RECORD);
  // One for each worker, so that none runs a bundle that another is still writing.
  const folder = join(inject("runFolder"), `bundle-${process.env.VITEST_POOL_ID}`);
  if (!existsSync(folder)) execFileSync(process.execPath, [join(PROJECT_ROOT, "scripts/bundle.js"), folder]);
  return folder;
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
