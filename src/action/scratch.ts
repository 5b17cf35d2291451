import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { join } from "node:path";
import type { Runner } from "./runner.js";

// Time for a write that is under way. The runner allows ten seconds in all.
const GRACE_MS = 3000;

/**
 * Lends `work` a private folder, and removes it afterwards. A cancelled run does not wait for `work` to end.
 * `ended` stops what still writes there by then, such as a fetch of history that the change did not need.
 */
export async function withScratchFolder(
  runner: Runner,
  work: (folder: string, ended: AbortSignal) => Promise<void>,
): Promise<void> {
  const { cancelled, clock } = runner;
  const folder = await mkdtemp(join(runner.temporaryFolder, "faultline-scratch-"));
  const outOfTime = async () => {
    if (!cancelled.aborted) await once(cancelled, "abort");
    await clock.sleep(GRACE_MS);
  };
  const finished = new AbortController();
  try {
    await Promise.race([work(folder, AbortSignal.any([cancelled, finished.signal])), outOfTime()]);
  } finally {
    finished.abort();
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}
