import { posix } from "node:path";
import { kindOfTemplate, templatesAmong } from "../graph/templates.js";
import { UserError } from "../model/errors.js";
import type { ChangedFile, FileKind } from "../model/report.js";
import { FileKinds, hasGeneratedHeader, isScored } from "../source/file-kinds.js";
import type { SourceCache } from "../source/source-cache.js";
import type { SourceFile } from "../source/source-file.js";
import type { Change } from "./change.js";
import { readFileDiffs } from "./file-diff.js";

/** A changed file with its kind and, when it is code that is read, its two sides. */
export interface ClassifiedFile extends ChangedFile {
  kind: FileKind;
  before?: SourceFile | undefined;
  after?: SourceFile | undefined;
}

export interface ClassifiedFiles {
  readonly all: readonly ClassifiedFile[];
  /** Those under the working directory, on either side. Only they are judged. */
  readonly inside: readonly ClassifiedFile[];
  isInside(path: string | undefined): boolean;
  /** The kind of any path, changed or not. */
  readonly kinds: FileKinds;
}

/** The base decides what kind a file is, so that neither a new header nor a new path can excuse it. */
export async function classifyFiles(
  change: Change,
  sources: SourceCache,
  workingDirectory?: string,
  isReadByCheck: (path: string) => boolean = () => false,
): Promise<ClassifiedFiles> {
  const isInside = folderFilter(change, workingDirectory);
  const kinds = new FileKinds(change.policy.settings);
  const { mergeBase, head } = change;
  const kindAt = await kindsWithTemplates(change, kinds);
  const all = change.files.map((file): ClassifiedFile => {
    const oldPath = file.previousPath ?? file.path;
    const isRegular = mergeBase.files.has(oldPath) || head.files.has(file.path);
    const [was, is] = [kindAt(oldPath), kindAt(file.path)];
    const kind = isScored(was) ? was : is;
    const isLeftToCheck = kind === "unsupported" && isReadByCheck(oldPath) && isReadByCheck(file.path);
    return { ...file, kind: !isRegular || isLeftToCheck ? "other" : kind };
  });
  const code = all.filter(({ kind, path }) => isScored(kind) || (kind === "generated" && kinds.isRead(path)));
  for (const { file, before, after } of await readFileDiffs(change, code, sources))
    Object.assign(file, { before, after });
  for (const file of code) {
    if (hasGeneratedHeader((file.before ?? file.after)?.source.text ?? "")) file.kind = "generated";
  }
  const inside = all.filter(({ path, previousPath }) => isInside(path) || isInside(previousPath));
  return { all, inside, isInside, kinds };
}

/** Whether a changed file is a template depends on its project as well as its path. */
async function kindsWithTemplates(change: Change, kinds: FileKinds): Promise<(path: string) => FileKind> {
  const paths = change.files.flatMap(({ path, previousPath = path }) => [path, previousPath]);
  const sides = await Promise.all([change.mergeBase, change.head].map((side) => templatesAmong(side, paths)));
  return (path) => (sides.some((templates) => templates.has(path)) ? kindOfTemplate(kinds.of(path)) : kinds.of(path));
}

/** Tells whether a path is under the folder, which must exist on one side. */
function folderFilter(change: Change, folder = "."): (path: string | undefined) => boolean {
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
