import { posix } from "node:path";
import { loadFiles } from "../graph/codebase.js";
import { UserError } from "../model/errors.js";
import type { ChangedFile, FileKind } from "../model/report.js";
import { type FileKinds, hasGeneratedHeader, isScored } from "../source/file-kinds.js";
import type { SourceCache } from "../source/source-cache.js";
import type { SourceFile } from "../source/source-file.js";
import type { Change } from "./change.js";

/** A changed file with its kind and, when it is code that is read, its two sides. */
export interface ClassifiedFile extends ChangedFile {
  kind: FileKind;
  before?: SourceFile | undefined;
  after?: SourceFile | undefined;
}

/** The base decides what kind a file is, so that neither a new header nor a new path can excuse it. */
export async function classifyFiles(change: Change, kinds: FileKinds, sources: SourceCache): Promise<ClassifiedFile[]> {
  const { mergeBase, head } = change;
  const sorted = change.files.map((file): ClassifiedFile => {
    const oldPath = file.previousPath ?? file.path;
    const isRegular = mergeBase.files.has(oldPath) || head.files.has(file.path);
    const [was, is] = [kinds.of(oldPath), kinds.of(file.path)];
    return { ...file, kind: !isRegular ? "other" : isScored(was) ? was : is };
  });
  const code = sorted.filter(({ kind, path }) => isScored(kind) || (kind === "generated" && kinds.isRead(path)));
  const load = async (side: "before" | "after"): Promise<void> => {
    const snapshot = side === "before" ? mergeBase : head;
    const pathOf = (file: ClassifiedFile): string => (side === "before" && file.previousPath) || file.path;
    const present = code.filter((file) => snapshot.files.has(pathOf(file)));
    const loaded = await loadFiles(sources, snapshot, present.map(pathOf));
    for (const [position, file] of present.entries()) file[side] = loaded[position];
  };
  await Promise.all([load("before"), load("after")]);
  for (const file of code) {
    if (hasGeneratedHeader((file.before ?? file.after)?.source.text ?? "")) file.kind = "generated";
  }
  return sorted;
}

/** Tells whether a path is under the folder, which must exist on one side. */
export function folderFilter(change: Change, folder = "."): (path: string | undefined) => boolean {
  const prefix = posix.join(".", folder.replaceAll("\\", "/"), "/");
  if (prefix === "./") return (path) => path !== undefined;
  const isInside = (path: string | undefined): boolean => path?.startsWith(prefix) ?? false;
  if (![change.head, change.mergeBase, change.base].some(({ files }) => [...files.keys()].some(isInside))) {
    throw new UserError(
      `The working directory "${folder}" holds no file of the repository. Give a folder's path from the repository's root.`,
    );
  }
  return isInside;
}
