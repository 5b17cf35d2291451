import { UserError } from "../../model/errors.js";
import type { Git, GitResult } from "../process/git.js";

// Older versions ignore the environment variables that carry the token.
const OLDEST_GIT = { major: 2, minor: 31 };

/** What git prints, and what to do about it. The first match wins. */
const CAUSES: [RegExp, string][] = [
  [
    /couldn't find remote ref refs\/heads\/(\S+)/,
    'The branch "$1" no longer exists. Restore it, or give the pull request another base.',
  ],
  [/couldn't find remote ref|not our ref/, "GitHub does not have its head commit. Push again, or run the job again."],
  [/(?:error:|HTTP) (5\d\d|429)/, "GitHub answered $1, so it is down or busy. Run the job again later."],
  [
    /(?:error:|HTTP) 40[134]|not found|could not read Username|Authentication/,
    "GitHub refused the token. Check that the job has `contents: read`.",
  ],
  [
    /is this a git repository|invalid server response|could not determine hash algorithm/,
    "The server answered with something other than git, such as a sign-in page. Check the runner's proxy.",
  ],
];

/** Turns a failed fetch of a pull request into an error that names its cause. */
export async function fetchFailure(git: Git, { stderr, timedOut }: GitResult): Promise<UserError> {
  const failure = (cause: string) => new UserError(`Could not fetch the pull request. ${cause}`);
  const version = await outdatedVersion(git);
  if (version) {
    const { major, minor } = OLDEST_GIT;
    return failure(`Git ${version} is too old. Install git ${major}.${minor} or later on the runner.`);
  }
  if (timedOut) return failure(`${stderr} Check that the runner can reach it, and run the job again.`);
  return failure(`${causeIn(stderr)} Git said: ${stderr}`);
}

function causeIn(stderr: string): string {
  for (const [pattern, cause] of CAUSES) {
    const found = pattern.exec(stderr);
    if (found) return found[0].replace(pattern, cause);
  }
  return "Check that the runner can reach GitHub, and run the job again.";
}

async function outdatedVersion(git: Git): Promise<string | undefined> {
  const [version, major, minor] = /(\d+)\.(\d+)(?:\.\d+)?/.exec(await git.run(["version"])) ?? [];
  const order = Number(major) - OLDEST_GIT.major || Number(minor) - OLDEST_GIT.minor;
  return order < 0 ? version : undefined;
}
