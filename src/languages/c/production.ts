import { posix } from "node:path";
import type { ProductionRules } from "../language.js";
import { folderOf, foldersAbove } from "../toolkit/folders.js";

const QUOTED_INCLUDE = /^[ \t]*#[ \t]*include[ \t]*"([^"\n]{1,400})"/gm;

export const production: ProductionRules = {
  // Only from the folders around the file: a header of that name elsewhere may be a test's stand-in.
  bringsIn(from, project) {
    const folders = foldersAbove(folderOf(from));
    return [...project.text(from).matchAll(QUOTED_INCLUDE)].flatMap(
      ([, written = ""]) =>
        folders.map((folder) => posix.join(folder, written)).find((path) => project.has(path)) ?? [],
    );
  },
  wordsOfUsers: () => [],
};
