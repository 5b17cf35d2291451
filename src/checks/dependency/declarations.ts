import type { Snapshot } from "../../git/snapshot.js";
import { loadFiles } from "../../graph/codebase.js";
import { folderOf, foldersAbove } from "../../languages/toolkit/folders.js";
import { groupBy } from "../../model/collections.js";
import type { SourceFile } from "../../source/source-file.js";
import type { CheckContext } from "../check.js";
import { textOf, Unreadable } from "../input/text.js";
import type { Declared, Ecosystem, Pinned } from "./ecosystem.js";
import type { EcosystemFiles } from "./registry.js";

// These have manifests of their own, but are not what the repository ships.
const NOT_SHIPPED = /(?:^|\/)(?:examples?|samples?|docs?|website|bench(?:marks?)?|tools|\.github)\//;

export interface Dependency extends Declared {
  /** The same under every name of the package. */
  id: string;
  file: string;
}

/** What one snapshot says of one ecosystem's packages. */
export interface Declarations {
  dependencies: Dependency[];
  /** For each changed lock file, the versions of each package by its id. */
  locks: Map<string, Map<string, Pinned[]>>;
  unreadable: Map<string, Error & { line?: number | undefined }>;
}

/** Reads every manifest, since one may give versions to another or supply what another drops. */
export async function readDeclarations(
  snapshot: Snapshot,
  { manifest }: EcosystemFiles,
  ecosystem: Ecosystem,
  changedLocks: readonly string[],
  { files, sources }: CheckContext,
): Promise<Declarations> {
  const paths = [...snapshot.files.keys()].filter((path) => manifest.test(path) && files.kinds.isRead(path)).sort();
  const loaded = await loadFiles(sources, snapshot, [
    ...paths,
    ...changedLocks.filter((path) => snapshot.files.has(path)),
  ]);
  const [manifests, locks] = [loaded.slice(0, paths.length), loaded.slice(paths.length)];
  const unreadable: Declarations["unreadable"] = new Map();
  const attempt = <T>(file: SourceFile, read: (text: string) => T[] | undefined): T[] => {
    try {
      return read(textOf(file)) ?? [];
    } catch (error) {
      if (!(error instanceof Unreadable || error instanceof SyntaxError || error instanceof RangeError)) throw error;
      unreadable.set(file.path, error);
      return [];
    }
  };
  const idOf = ({ name }: Pinned): string => ecosystem.idOf?.(name) ?? name;
  const byFolder = groupBy(manifests, ({ path }) => folderOf(path));
  const variables = new Map(
    manifests.map((file) => [file, attempt(file, (text) => ecosystem.readVariables?.(text, file.path))]),
  );
  const dependencies = manifests.flatMap((file) => {
    const { path } = file;
    const above = foldersAbove(folderOf(path))
      .toReversed()
      .flatMap((folder) => byFolder.get(folder) ?? []);
    const inScope = new Map([...above, file].flatMap((other) => variables.get(other) ?? []));
    const isShipped = !NOT_SHIPPED.test(path) && files.kinds.of(path) !== "test";
    const declared = attempt(file, (text) => ecosystem.readManifest(text, path, inScope));
    return declared.map((entry) => ({
      ...entry,
      id: idOf(entry),
      file: path,
      production: entry.production && isShipped,
    }));
  });
  const pinnedBy = (file: SourceFile) =>
    groupBy(
      attempt(file, (text) => ecosystem.readLock?.(text, file.path)),
      idOf,
    );
  return {
    dependencies: withPinsAsUsed(dependencies),
    locks: new Map(locks.map((file) => [file.path, pinnedBy(file)])),
    unreadable,
  };
}

/** A pin of a package that only tests ask for is not production's. */
function withPinsAsUsed(dependencies: readonly Dependency[]): Dependency[] {
  const uses = groupBy(
    dependencies.filter(({ onlyPins }) => !onlyPins),
    ({ id }) => id,
  );
  const isOnlyForTests = ({ id }: Dependency): boolean => uses.get(id)?.every(({ production }) => !production) ?? false;
  return dependencies.map((entry) =>
    entry.onlyPins && isOnlyForTests(entry) ? { ...entry, production: false } : entry,
  );
}
