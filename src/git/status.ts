import { MODE } from "./listing.js";

/** A path whose state on disk is not the one in the index. */
export interface DirtyPath {
  /** As bytes, because a file's name need not be valid UTF-8. */
  path: Buffer;
  /** The mode that git would record, `000000` when it is gone. Absent for an untracked path. */
  mode?: string;
}

// Where each kind of line has its mode on disk and its path.
const FIELDS = new Map([
  ["1", { mode: 5, path: 8 }],
  ["u", { mode: 6, path: 10 }],
]);

/** Reads `git status --porcelain=v2 -z --no-renames`. */
export function parseStatus(output: Buffer): DirtyPath[] {
  const dirty: DirtyPath[] = [];
  for (const line of output.toString("latin1").split("\0")) {
    const fields = line.split(" ");
    const pathFrom = (field: number): Buffer => Buffer.from(fields.slice(field).join(" "), "latin1");
    const layout = FIELDS.get(fields[0] ?? "");
    if (layout && fields[1]?.[1] !== ".") dirty.push({ path: pathFrom(layout.path), mode: fields[layout.mode] });
    // Only a nested repository is listed as a folder.
    else if (fields[0] === "?" && !line.endsWith("/")) dirty.push({ path: pathFrom(1) });
  }
  return dirty;
}

export function isGone({ mode }: DirtyPath): boolean {
  return mode !== undefined && !Object.values<string>(MODE).includes(mode);
}
