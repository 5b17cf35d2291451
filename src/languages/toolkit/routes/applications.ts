/**
 * The folder, among those of a repository's applications, that holds the file. A lone application
 * is taken to use every library beside it, so nothing is told apart.
 */
export function applicationAmong(folders: readonly string[], path: string): string | undefined {
  if (folders.length < 2) return undefined;
  return folders.filter((folder) => path.startsWith(folder)).sort((a, b) => b.length - a.length)[0];
}
