import { apiContract } from "./api-contract/check.js";
import { brokenCaller } from "./broken-caller.js";
import { brokenOnMerge } from "./broken-on-merge.js";
import type { Check } from "./check.js";
import { configEdited } from "./config-edited.js";
import { criticalDecision } from "./decisions/critical-decision.js";
import { decisionViolated } from "./decisions/decision-violated.js";
import { decisionWeakened } from "./decisions/decision-weakened.js";
import { dependency } from "./dependency/check.js";
import { deployment } from "./deployment/check.js";
import { exportWithdrawn } from "./export-withdrawn.js";
import { guardRemoved } from "./guards/check.js";
import { largeChange } from "./history/large-change.js";
import { revertedBefore } from "./history/reverted-before.js";
import { importRedirected } from "./import-redirected.js";
import { migration } from "./migration/check.js";
import { pathRule } from "./path-rule.js";
import { sensitiveCode } from "./sensitive-code/check.js";
import { testsWeakened } from "./tests-weakened/tests-weakened.js";
import { unknownCallers } from "./unknown-callers.js";

/** Every check. Of two findings at one level, the earlier check's is shown first. */
export const CHECKS: readonly Check[] = [
  // What is certain to fail.
  brokenCaller,
  migration,
  guardRemoved,
  apiContract,
  deployment,
  dependency,
  brokenOnMerge,
  // What the team has asked to see.
  configEdited,
  decisionViolated,
  criticalDecision,
  decisionWeakened,
  pathRule,
  // What calls for a careful look.
  sensitiveCode,
  testsWeakened,
  revertedBefore,
  exportWithdrawn,
  importRedirected,
  unknownCallers,
  largeChange,
];
