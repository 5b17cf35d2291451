import type { Change } from "../diff/change.js";
import type { Snapshot } from "../git/snapshot.js";
import { LANGUAGES } from "../languages/registry.js";
import type { ChangedFile, Notice } from "../model/report.js";
import { decodeText, listNames } from "../model/text.js";

const LOCK_FILE = /(?:^|\/)[\w.-]+\.lock$/;

const LISTS = [LOCK_FILE, ...LANGUAGES.flatMap(({ build }) => build?.dependencyLists ?? [])];

const MANIFESTS = LANGUAGES.flatMap(({ build }) => build?.dependencies ?? []);

/** Says so when the change touches dependencies, whose code is not read. */
export async function dependencyNotices(change: Change, files: readonly ChangedFile[]): Promise<Notice[]> {
  const paths = files.map(({ path }) => path);
  const manifests = paths.filter((path) => MANIFESTS.some(({ files }) => files.test(path)));
  const [before, after] = await Promise.all([declared(change.mergeBase, manifests), declared(change.head, manifests)]);
  const isList = (path: string): boolean => LISTS.some((list) => list.test(path));
  const changed = paths.filter((path) => isList(path) || (before.get(path) ?? "") !== (after.get(path) ?? ""));
  if (changed.length === 0) return [];
  return [
    {
      code: "dependencies-changed",
      check: "dependency",
      message: `Dependencies changed in ${listNames(changed)}, and their code is not analysed.`,
    },
  ];
}

async function declared(snapshot: Snapshot, paths: readonly string[]): Promise<Map<string, string>> {
  const found = new Map<string, string>();
  for (const [path, contents] of await snapshot.read(paths)) {
    const lines = MANIFESTS.find(({ files }) => files.test(path))?.lines;
    const text = typeof contents === "string" || !lines ? "" : decodeText(contents).match(lines)?.join("");
    found.set(path, text?.replace(/\s+/g, "") ?? "");
  }
  return found;
}
