import { execFileSync } from "node:child_process";

/** The clone's files with this extension, without vendored code. */
export function trackedFiles(clone, extension) {
  return execFileSync("git", ["-C", clone, "ls-files", "-z"], { encoding: "utf8", maxBuffer: 2 ** 30 })
    .split("\0")
    .filter((path) => path.endsWith(extension) && !/(?:^|\/)(?:vendor|node_modules|third[_-]party)\//.test(path));
}
