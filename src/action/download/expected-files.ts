import { findRecordFiles } from "../../decisions/records/discovery.js";
import type { Change } from "../../diff/change.js";
import { distantTests } from "../../diff/files/distant-tests.js";
import { pathsOf } from "../../git/changed-files.js";
import type { Snapshot } from "../../git/snapshot.js";
import { CODE_OWNERS_PATHS } from "../../github/code-owners.js";
import { textFilesAmong } from "../../graph/mentions/text-files.js";
import { kindOfTemplate } from "../../graph/templates.js";
import { familiesOf, LANGUAGES, languageOf } from "../../languages/registry.js";
import type { FileKinds } from "../../source/file-kinds.js";

/** The paths of a change on both of its sides. */
export function changedPaths({ files }: Change): string[] {
  return [...new Set(files.flatMap(pathsOf))];
}

/**
 * The blobs of the snapshots that a report on this change is likely to read, going by their paths.
 * A wrong guess costs a few bytes or one more fetch, and never changes the report.
 */
export async function expectedFiles(change: Change, kinds: FileKinds): Promise<string[]> {
  const { base, below = base, mergeBase, head, policy } = change;
  const changed = changedPaths(change);
  const edited = [...changed.filter((path) => isCodeOrManifest(path, kinds)), ...textFilesAmong(changed)];
  const inAnySide = [...edited, ...codeAround(change, kinds)].filter((path) => kinds.isRead(path));
  const { files: records } = await findRecordFiles(base, policy.settings.decisions);
  return [
    ...[head, mergeBase, below].flatMap((side) => blobsAt(side, inAnySide)),
    ...blobsAt(base, [...records.map(({ path }) => path), ...CODE_OWNERS_PATHS]),
  ];
}

function isCodeOrManifest(path: string, kinds: FileKinds): boolean {
  if (languageOf(path) || kinds.of(path) === "unsupported") return true;
  return LANGUAGES.some(({ isManifest }) => isManifest(path));
}

/** Where the callers of the changed source may be: in its languages, and in templates and configuration files. */
function codeAround(change: Change, kinds: FileKinds): string[] {
  const { base, below = base, head } = change;
  const changed = changedPaths(change);
  const source = changed.filter((path) => kinds.of(path) === "source");
  const languages = familiesOf(source.flatMap((path) => languageOf(path) ?? [])).flat();
  if (languages.length === 0) return [];
  const distant = distantTests(head, kinds, languages, changed);
  const belongs = (path: string): boolean =>
    languages.some(
      (language) =>
        language === languageOf(path) ||
        language.isManifest(path) ||
        language.templates?.holds(path, (other) => head.files.has(other)),
    );
  const paths = [...new Set([...head.files.keys(), ...below.files.keys()])];
  return [
    ...paths.filter((path) => belongs(path) && !distant.has(path)),
    ...textFilesAmong(paths).filter((path) => kindOfTemplate(kinds.of(path)) === "source"),
  ];
}

function blobsAt({ files }: Snapshot, paths: readonly string[]): string[] {
  return paths.flatMap((path) => files.get(path) ?? []);
}
