import { fetchTrees } from "../objects/absent-objects.js";
import type { Git } from "../process/git.js";

/**
 * The newest commit after `from`, up to `to`, that added or removed this text in the file.
 * Without one, as when only the lines around it changed, the newest that touched the file.
 */
export async function commitBehind(
  git: Git,
  from: string,
  to: string,
  path: string,
  text: string,
): Promise<string | undefined> {
  const range = await git.run(["rev-list", "--parents", "--end-of-options", `${from}..${to}`, "--"]);
  await fetchTrees(git, range.match(/\w+/g) ?? []);
  const newest = async (...filter: string[]): Promise<string> =>
    (
      await git.run([
        "log",
        "-1",
        "--format=%H",
        "--no-textconv",
        "--no-patch",
        ...filter,
        `${from}..${to}`,
        "--",
        path,
      ])
    ).trim();
  return (text !== "" && (await newest(`-S${text}`))) || (await newest()) || undefined;
}
