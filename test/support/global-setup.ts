import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

/** Bundles today's source once for the whole run. */
export default function setup(project: TestProject) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "faultline-bundle-")));
  execFileSync(process.execPath, [join(project.config.root, "scripts/bundle.js"), folder]);
  project.provide("bundleFolder", folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
