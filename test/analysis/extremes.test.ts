import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { EXTREMES, importStream } from "../../bench/support/extremes.js";
import { reportOnRepository } from "../support/report.js";
import { TestRepository } from "../support/repository.js";

test.each(Object.entries(EXTREMES))("a small version of the most %s is analysed in full", async (_, extreme) => {
  const sample = extreme.build(Math.max(20, extreme.size / 100));
  const repository = new TestRepository();
  execFileSync("git", ["fast-import", "--quiet"], { cwd: repository.dir, input: importStream(sample) });
  repository.git("checkout", "--quiet", "--force", "topic");
  expect(await reportOnRepository(repository)).toSatisfy(sample.holds);
});
