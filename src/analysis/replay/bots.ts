import { type Commit, readAuthors } from "../../git/log/commits.js";
import type { Git } from "../../git/process/git.js";

// GitHub marks an app's account with `[bot]`. The others run under an ordinary account.
const BOT = /\[bot\]|(?:^|[\s<_-])bot\b|dependabot|renovate|github-actions/i;

/** The ids of the commits that a bot wrote. A merge goes by the branch that it brings. */
export async function commitsOfBots(git: Git, commits: readonly Commit[]): Promise<Set<string>> {
  const workOf = ({ id, parents }: Commit): string => parents[1] ?? id;
  const authors = await readAuthors(git, commits.map(workOf));
  return new Set(commits.filter((commit) => BOT.test(authors.get(workOf(commit)) ?? "")).map(({ id }) => id));
}
