// Everything here goes by the disk and not by git, which does not list ignored files or links.
import { type Dirent, lstatSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { prefixesOf } from "../../../decisions/links/scopes.js";
import { compareText } from "../../../model/collections.js";
import { messageOf, UserError } from "../../../model/errors.js";
import type { NewFile } from "../../../model/setup.js";

/** Whether the folder exists. A link on the way to it could lead out of the repository, and is refused. */
function hasFolder(root: string, folder: string): boolean {
  for (const step of prefixesOf(folder).slice(1)) {
    const found = lstatSync(join(root, step), { throwIfNoEntry: false });
    if (!found) return false;
    if (found.isDirectory()) continue;
    const kind = found.isSymbolicLink() ? "a symbolic link" : "a file";
    throw new UserError(`"${step}" is ${kind}, so nothing was written. Make it a folder, and run this again.`);
  }
  return true;
}

export function entriesOf(root: string, folder: string): Dirent[] {
  const entries = hasFolder(root, folder) ? readdirSync(join(root, folder), { withFileTypes: true }) : [];
  return entries.sort((a, b) => compareText(a.name, b.name));
}

/** What stands at the path, in any letter case and with either YAML ending. */
export function spellingOnDisk(root: string, path: string): string | undefined {
  const plain = (name: string): string => name.toLowerCase().replace(/\.yaml$/, ".yml");
  const { dir, base } = posix.parse(path);
  const found = entriesOf(root, dir).find(({ name }) => plain(name) === plain(base));
  return found && `${dir}/${found.name}`;
}

export function writeNewFiles(root: string, files: readonly NewFile[]): void {
  for (const { path } of files) hasFolder(root, posix.dirname(path));
  for (const { path, text } of files) {
    try {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      // Fails on anything that has appeared since, a link included.
      writeFileSync(join(root, path), text, { flag: "wx" });
    } catch (cause) {
      const remedy = "Correct that and run this again, which keeps the files that were written.";
      throw new UserError(`"${path}" could not be written (${messageOf(cause)}). ${remedy}`, { cause });
    }
  }
}
