import { fetchBlobs, fetchTrees } from "../objects/absent-objects.js";
import { isRegularFile } from "../objects/listing.js";
import type { Git } from "../process/git.js";

const RAW_EDITS = ["--format=", "--raw", "--no-abbrev", "--no-renames", "--full-history"];
const BLOBS_OF_AN_EDIT = /^:(\d+) (\d+) (\w+) (\w+)/gm;

/** Gets all that `commitBehind` reads for these files. In a partial clone, git would fetch one version at a time. */
export async function fetchVersions(git: Git, from: string, to: string, paths: readonly string[]): Promise<void> {
  if (paths.length === 0) return;
  const range = await git.run(["rev-list", "--parents", "--end-of-options", `${from}..${to}`, "--"]);
  await fetchTrees(git, range.match(/\w+/g) ?? []);
  const edits = await git.run(["log", ...RAW_EDITS, "--end-of-options", `${from}..${to}`, "--", ...paths]);
  const blobs = [...edits.matchAll(BLOBS_OF_AN_EDIT)].flatMap(
    ([, oldMode = "", newMode = "", oldId = "", newId = ""]) => [
      ...(isRegularFile(oldMode) ? [oldId] : []),
      ...(isRegularFile(newMode) ? [newId] : []),
    ],
  );
  await fetchBlobs(git, blobs);
}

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
  const newest = async (...filter: string[]): Promise<string> => {
    const options = ["-1", "--format=%H", "--no-textconv", "--no-patch", ...filter];
    return (await git.run(["log", ...options, `${from}..${to}`, "--", path])).trim();
  };
  return (text !== "" && (await newest(`-S${text}`))) || (await newest()) || undefined;
}
