export const MODE = { file: "100644", executable: "100755", symlink: "120000", submodule: "160000" } as const;

export function isRegularFile(mode: string): boolean {
  return mode.startsWith("100");
}

/** The entries of a tree or of the index, in the form that a `Snapshot` shows them. */
export class Listing {
  readonly files = new Map<string, string>();
  readonly modes = new Map<string, string>();

  set(path: string, mode: string, id: string): void {
    if (isRegularFile(mode)) this.files.set(path, id);
    else this.modes.set(path, `${mode} ${id}`);
    if (mode === MODE.executable) this.modes.set(path, mode);
  }

  delete(path: string): void {
    this.files.delete(path);
    this.modes.delete(path);
  }
}

/** Reads `git ls-tree -r -z`, whose id is the third field, or `git ls-files --stage -z`, whose id is the second. */
export function parseListing(output: string, idField: 1 | 2): Listing {
  const listing = new Listing();
  for (const entry of output.split("\0")) {
    const tab = entry.indexOf("\t");
    if (tab < 0) continue;
    const fields = entry.slice(0, tab).split(" ");
    listing.set(entry.slice(tab + 1), fields[0] as string, fields[idField] as string);
  }
  return listing;
}
