// Fails when the committed dist/ is not what today's source bundles to.
import { execFileSync } from "node:child_process";

execFileSync(process.execPath, ["scripts/bundle.js"], { stdio: "inherit" });
const stale = execFileSync("git", ["status", "--porcelain", "--", "dist"], { encoding: "utf8" });
if (stale !== "") {
  console.error(`dist/ was out of date and has been rebuilt. Commit it:\n${stale}`);
  process.exitCode = 1;
}
