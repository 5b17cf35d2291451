import { withSampleRepository } from "../../git/sample-repository.js";
import type { Invocation } from "../command.js";
import { DEMO_BASE, DEMO_COMMITS, DEMO_HEAD } from "./demo-history.js";
import { run as report } from "./report-command.js";

export function run(invocation: Invocation): Promise<number> {
  const flags = { ...invocation.flags, base: DEMO_BASE, head: DEMO_HEAD };
  return withSampleRepository(DEMO_COMMITS, (repo) => report({ ...invocation, flags, repo }));
}
