import { existsSync, realpathSync } from "node:fs";
import { relative, resolve, sep } from "node:path";
import type { ShadowedDatabase } from "../../config/policy.js";
import type { Change } from "../../diff/change.js";
import { type Snapshot, TOO_LARGE } from "../../git/snapshot.js";

import { lfsObjectId } from "../../model/bytes.js";

/**
 * Some knowledge databases are read from the workspace, where a checkout of the pull request may have put a file,
 * folder or link of its own. What the real one would have scored is then unknown, so the worst is assumed.
 */
export async function shadowedKnowledge(
  { base, files, policy }: Change,
  workspace: string,
): Promise<ShadowedDatabase[]> {
  const changed = files.flatMap((file) => [file.path, file.previousPath ?? file.path]);
  const shadowed: ShadowedDatabase[] = [];
  for (const database of policy.settings.knowledge) {
    const path = resolve(workspace, database);
    const name = pathIn(workspace, path);
    const places = existsSync(path) ? [name, pathIn(realpathSync(workspace), realpathSync(path))] : [name];
    const file = changed.find((candidate) => places.some((place) => overlap(candidate, place)));
    if (file === undefined || (await isReadFromGit(base, name))) continue;
    shadowed.push({ database, file });
  }
  return shadowed;
}

async function isReadFromGit(base: Snapshot, path: string): Promise<boolean> {
  const contents = (await base.read([path])).get(path);
  return contents !== undefined && contents !== TOO_LARGE && lfsObjectId(contents) === undefined;
}

function pathIn(folder: string, path: string): string {
  return relative(folder, path).replaceAll(sep, "/");
}

/** Whether one path is the other or lies under it. The disks of macOS and Windows runners ignore case. */
function overlap(a: string, b: string): boolean {
  const [first, second] = [`${a.toLowerCase()}/`, `${b.toLowerCase()}/`];
  return first.startsWith(second) || second.startsWith(first);
}
