import { posix } from "node:path";

export interface GoMod {
  folder: string;
  /** The module's path, with which each of its import paths starts. */
  path: string;
  required: string[];
  /** Each `replace` that points at a folder: the module's path, and that folder in the repository. */
  replaced: { path: string; folder: string }[];
}

/** Each line of a `go.mod`. Inside a block, its words start with the block's keyword. */
export function directivesOf(text: string): { words: string[]; comment: string; line: number }[] {
  let block: string | undefined;
  return text.split("\n").flatMap((written, index) => {
    const [code = "", comment = ""] = written.split("//");
    const words: string[] = code.match(/[^\s"`()]+|[()]/g) ?? [];
    if (words.at(-1) !== "(" && words[0] !== ")")
      return [{ words: block ? [block, ...words] : words, comment, line: index + 1 }];
    block = words[0] === ")" ? undefined : words[0];
    return [];
  });
}

export function parseGoMod(folder: string, text: string): GoMod {
  const mod: GoMod = { folder, path: "", required: [], replaced: [] };
  for (const { words } of directivesOf(text)) {
    const [directive, path, ...rest] = words;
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
