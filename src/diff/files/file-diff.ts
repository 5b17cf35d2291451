import { loadFiles } from "../../graph/codebase.js";
import type { ChangedFile } from "../../model/report.js";
import type { SourceCache } from "../../source/source-cache.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Change } from "../change.js";
import { type Hunk, hunksOf } from "./hunks.js";

/** Both versions of a changed file of any kind. A side is absent where there is no regular file. */
export class FileDiff<File extends ChangedFile = ChangedFile> {
  private compared: Hunk[] | undefined;

  constructor(
    readonly file: File,
    readonly before: SourceFile | undefined,
    readonly after: SourceFile | undefined,
  ) {}

  get hunks(): readonly Hunk[] {
    this.compared ??= hunksOf(this.before?.source.text ?? "", this.after?.source.text ?? "");
    return this.compared;
  }
}

/** Reads each side in one batch, and parses nothing. */
export async function readFileDiffs<File extends ChangedFile>(
  { mergeBase, head }: Pick<Change, "mergeBase" | "head">,
  files: readonly File[],
  sources: SourceCache,
): Promise<FileDiff<File>[]> {
  const read = async (snapshot: Change["head"], paths: string[]): Promise<Map<string, SourceFile>> => {
    const present = paths.filter((path) => snapshot.files.has(path));
    return new Map((await loadFiles(sources, snapshot, present)).map((file) => [file.path, file]));
  };
  const oldPath = ({ path, previousPath = path }: File): string => previousPath;
  const newPath = ({ path }: File): string => path;
  const [before, after] = await Promise.all([read(mergeBase, files.map(oldPath)), read(head, files.map(newPath))]);
  return files.map((file) => new FileDiff(file, before.get(oldPath(file)), after.get(file.path)));
}
