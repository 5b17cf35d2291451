import { posix } from "node:path";

export interface GoMod {
  folder: string;
  /** The module's path, with which each of its import paths starts. */
  path: string;
  required: string[];
  /** Each `replace` that points at a folder: the module's path, and that folder in the repository. */
  replaced: { path: string; folder: string }[];
}

export function parseGoMod(folder: string, text: string): GoMod {
  const mod: GoMod = { folder, path: "", required: [], replaced: [] };
  let block: string | undefined;
  for (const line of text.split("\n")) {
    const words: string[] = line.replace(/\/\/.*/, "").match(/[^\s"`()]+|[()]/g) ?? [];
    if (words.at(-1) === "(" || words[0] === ")") {
      block = words[0] === ")" ? undefined : words[0];
      continue;
    }
    const [directive, path, ...rest] = block ? [block, ...words] : words;
    const target = rest[rest.indexOf("=>") + 1];
    if (path === undefined) continue;
    if (directive === "module") mod.path = path;
    else if (directive === "require") mod.required.push(path);
    else if (directive === "replace" && target?.startsWith(".")) {
      mod.replaced.push({ path, folder: posix.join(folder, target, ".").replace(/^\.$/, "") });
    }
  }
  return mod;
}
