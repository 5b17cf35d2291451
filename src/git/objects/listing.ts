export const MODE = { file: "100644", executable: "100755", symlink: "120000", submodule: "160000" } as const;

export function isRegularFile(mode: string): boolean {
  return mode.startsWith("100");
}

/** The entries of a commit or of the working tree, in the form that a `Snapshot` shows them. */
export class Listing {
  readonly files = new Map<string, string>();
  readonly modes = new Map<string, string>();

  set(path: string, mode: string, id: string): void {
    if (isRegularFile(mode)) this.files.set(path, id);
    else this.modes.set(path, `${mode} ${id}`);
    if (mode === MODE.executable) this.modes.set(path, mode);
  }
}

/** Reads `git ls-tree -r -z`. */
export function parseTree(output: string): Listing {
  const listing = new Listing();
  for (const entry of output.split("\0")) {
    const tab = entry.indexOf("\t");
    if (tab < 0) continue;
    const [mode = "", , id = ""] = entry.slice(0, tab).split(" ");
    listing.set(entry.slice(tab + 1), mode, id);
  }
  return listing;
}
