/** Of files that declare the same name in several projects, those that share the most folders with `from`. */
export function nearestFiles(paths: readonly string[], from: string): readonly string[] {
  if (paths.length < 2) return paths;
  const folders = from.split("/");
  const shared = paths.map((path) => path.split("/").findIndex((folder, at) => folder !== folders[at]));
  const most = shared.reduce((a, b) => Math.max(a, b));
  return paths.filter((_, at) => shared[at] === most);
}
