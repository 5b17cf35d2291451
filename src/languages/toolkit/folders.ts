/** The repository's own folder is "". */
export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf("/")));
}

export function inFolder(folder: string, name: string): string {
  return folder === "" ? name : `${folder}/${name}`;
}

/** The folder and those above it, nearest first. */
export function foldersAbove(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...foldersAbove(folderOf(folder))];
}
