import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { BROKEN, edit, Scenario } from "../support/fake-github/scenario.js";
import { temporaryFolder } from "../support/repository.js";

const ALWAYS = Number.POSITIVE_INFINITY;
const THREE_MINUTES = 180_000;
const GIT = /info\/refs/;

const errorIn = ({ log }) => /^::error::(.*)$/m.exec(log)?.[1];

/** A git that says it is 2.25 and, like that version, takes no configuration from the environment. */
function oldGit() {
  const folder = temporaryFolder();
  const git = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const script = `case "$*" in *version) echo "git version 2.25.1"; exit;; esac\nunset GIT_CONFIG_COUNT\nexec "${git}" "$@"`;
  writeFileSync(join(folder, "git"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  return { env: { PATH: folder + delimiter + process.env.PATH } };
}

test.each([
  ["an old git", oldGit, "Git 2.25.1 is too old. Install git 2.31"],
  ["a 503 from git", ({ github }) => github.fail(GIT, { status: 503 }, ALWAYS), "GitHub answered 503"],
  ["a deleted base branch", ({ pull }) => void Object.assign(pull, { base: "old" }), '"old" no longer exists'],
  ["a web page from git", ({ github }) => github.fail(GIT, "html", ALWAYS), "something other than git"],
  ["a web page from the API", ({ github }) => github.fail(/pulls\/7$/, "html", ALWAYS), "something other than JSON"],
])("%s is named as the cause", async (_, arrange, cause) => {
  const scenario = await Scenario.open(edit.low());
  const run = await scenario.runBundle({}, arrange(scenario));
  expect(errorIn(run)).toContain(cause);
  expect(run.log).not.toMatch(/contents: read|TypeError/);
  expect([run.exitCode, scenario.gate()]).toEqual([1, BROKEN]);
});

test.each([
  ["git", GIT, "The server sent nothing for 30 seconds", "error"],
  ["the API", /\/repos\//, "did not answer within", undefined],
  ["everything but the pull request", /^(?!.*pulls\/7$)/, "did not answer within", undefined],
])("when %s never answers, the job ends within three minutes", async (_, request, cause, state) => {
  const scenario = await Scenario.open(edit.low());
  scenario.github.fail(request, "hang", ALWAYS);
  const run = await scenario.runBundle();
  expect([run.exitCode, errorIn(run), scenario.status()?.state]).toEqual([1, expect.stringContaining(cause), state]);
  expect(run.waited).toBeGreaterThanOrEqual(60_000);
  expect(run.waited).toBeLessThan(THREE_MINUTES);
});
