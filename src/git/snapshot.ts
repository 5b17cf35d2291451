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
  /** Reads in one batch. A path that is not in `files` is left out of the result. */
  read(paths: readonly string[]): Promise<Map<string, Contents>>;
}
