/** Larger files are not read. The largest hand-written sources, such as TypeScript's checker, are about 3 MB. */
export const MAX_FILE_BYTES = 5 * 1024 * 1024;

export const TOO_LARGE = "too-large";

export type Contents = Buffer | typeof TOO_LARGE;

/** The files of one commit or of the working tree. */
export interface Snapshot {
  /** Null for the working tree. */
  readonly commit: string | null;
  /** The blob id of every regular file, by path. Symlinks and submodules are left out. */
  readonly files: ReadonlyMap<string, string>;
  /** What `files` cannot show, by path: a mark for each executable file, symlink and submodule that changes with it. */
  readonly modes?: ReadonlyMap<string, string>;
  /** Reads in one batch. A path that is not in `files` is left out of the result. */
  read(paths: readonly string[]): Promise<Map<string, Contents>>;
}

export type BlobReader = (ids: Iterable<string>) => Promise<Map<string, Contents>>;

/** Reads paths through their blob ids. */
export async function readPaths(
  paths: readonly string[],
  files: ReadonlyMap<string, string>,
  readBlobs: BlobReader,
): Promise<Map<string, Contents>> {
  const blobs = await readBlobs(paths.flatMap((path) => files.get(path) ?? []));
  const contents = new Map<string, Contents>();
  for (const path of paths) {
    const blob = blobs.get(files.get(path) ?? "");
    if (blob) contents.set(path, blob);
  }
  return contents;
}
