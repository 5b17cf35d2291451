import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { EXTREMES, importStream } from "../../bench/extremes/extremes.js";
import { reportOn, reportOnRepository } from "../support/report.js";
import { TestRepository } from "../support/repository.js";

function reportOnSample(sample) {
  if (sample.history.length === 1) return reportOn(sample.history[0], sample.edit);
  const repository = new TestRepository();
  execFileSync("git", ["fast-import", "--quiet"], { cwd: repository.dir, input: importStream(sample) });
  repository.git("checkout", "--quiet", "--force", "topic");
  return reportOnRepository(repository);
}

test.each(Object.entries(EXTREMES))("a small version is analysed in full: %s", async (_, extreme) => {
  const sample = extreme.build(Math.max(20, extreme.size / 100));
  expect(await reportOnSample(sample)).toSatisfy(sample.holds);
});
