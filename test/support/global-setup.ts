import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { TestProject } from "vitest/node";

/** Makes the folder that holds all that the run writes, and removes it at the end. */
export default function setup(project: TestProject) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "faultline-test-")));
  project.provide("runFolder", folder);
  return () => rmSync(folder, { recursive: true, force: true });
}
