import start from "embed-folder:../../../fixtures/demo/1-start";
import fixRetries from "embed-folder:../../../fixtures/demo/2-fix-retries";
import fixCoupons from "embed-folder:../../../fixtures/demo/3-fix-coupons";
import readme from "embed-folder:../../../fixtures/demo/4-readme";
import pullRequest from "embed-folder:../../../fixtures/demo/5-pull-request";
import type { SampleCommit } from "../../git/sample-repository.js";

export const DEMO_BASE = "main";
export const DEMO_HEAD = "tax-by-country";

/** A coffee shop's checkout, two fixes to it, and a pull request that forgets a caller, a query and a guard. */
export const DEMO_COMMITS: readonly SampleCommit[] = [
  { branch: DEMO_BASE, date: "2026-01-12T09:00:00Z", message: "Sell coffee online", files: start },
  {
    branch: DEMO_BASE,
    date: "2026-03-03T14:00:00Z",
    message: "Fix double charge on a retried checkout",
    files: fixRetries,
  },
  {
    branch: DEMO_BASE,
    date: "2026-05-19T11:00:00Z",
    message: "Fix negative total when a coupon exceeds the order",
    files: fixCoupons,
  },
  { branch: DEMO_BASE, date: "2026-09-14T10:00:00Z", message: "Describe the service", files: readme },
  {
    branch: DEMO_HEAD,
    date: "2026-09-15T16:00:00Z",
    message: "Charge tax at the customer's country's rate",
    files: pullRequest,
  },
];
