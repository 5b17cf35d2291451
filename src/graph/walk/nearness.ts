import { posix } from "node:path";
import { compareText } from "../../model/collections.js";
import type { SourceFile } from "../../source/source-file.js";

/** Files named after `origin` first, then those that share the most folders with it. */
export function nearestFirst(files: readonly SourceFile[], origin: SourceFile): SourceFile[] {
  const { name, dir } = posix.parse(origin.path);
  const folders = dir.split("/");
  const letters = (text: string): string => text.toLowerCase().replace(/[-_]/g, "");
  const subject = letters(/^(?:index|__init__|mod)$/.test(name) ? posix.basename(dir) : name);
  const nearness = ({ path }: SourceFile): number => {
    const parts = path.split("/");
    const shared = folders.findIndex((folder, depth) => folder !== parts[depth]);
    return (shared < 0 ? folders.length : shared) + (letters(path).includes(subject) ? 100 : 0);
  };
  return files
    .map((file) => ({ file, nearness: nearness(file) }))
    .sort((a, b) => b.nearness - a.nearness || compareText(a.file.path, b.file.path))
    .map(({ file }) => file);
}
