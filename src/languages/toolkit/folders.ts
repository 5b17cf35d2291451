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

/** The folder with its final slash, which every path below it starts with. */
export function folderPrefixOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** Those of the path's folder and of the folders above it, nearest first. */
export function prefixesOf(path: string): string[] {
  return foldersAbove(folderOf(path)).map((folder) => folder && `${folder}/`);
}
