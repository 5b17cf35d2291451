import { posix } from "node:path";
import { folderOf } from "../../toolkit/folders.js";

/** Starts with `..` when it leaves the repository. */
export function joinPath(folder: string, path: string): string {
  // Nearly every import is of this form, and normalising is slow.
  const joined = /^\.\/\w[\w-]*(?:\.\w+)*$/.test(path)
    ? `${folder}${path.slice(folder ? 1 : 2)}`
    : posix.join(folder || ".", path);
  return joined === "." || joined === "./" ? "" : joined.replace(/\/$/, "");
}

export function isWithin(path: string, folder: string): boolean {
  return folder === "" || path === folder || path.startsWith(`${folder}/`);
}

/** Remembers, for each folder, what is found in it or else in the nearest folder above. */
export class Nearest<T> {
  private readonly known = new Map<string, T | undefined>();

  constructor(private readonly findIn: (folder: string) => T | undefined) {}

  from(folder: string): T | undefined {
    if (!this.known.has(folder)) this.known.set(folder, this.findIn(folder) ?? this.above(folder));
    return this.known.get(folder);
  }

  above(folder: string): T | undefined {
    return folder === "" ? undefined : this.from(folderOf(folder));
  }
}
