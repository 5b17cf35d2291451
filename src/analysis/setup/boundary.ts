import { forbiddenUses } from "../../decisions/constraints/forbidden-uses.js";
import { prefixesOf } from "../../decisions/links/scopes.js";
import type { Codebase } from "../../graph/codebase.js";
import { allUses } from "../../graph/walk/whole-graph.js";
import { compareText, remember, tally } from "../../model/collections.js";
import type { Boundary } from "../../model/setup.js";
import type { SourceFile } from "../../source/source-file.js";

// With fewer files on either side, that nothing points back may be chance.
const LEAST_FILES = 3;

// Such a name means the same in a glob, in Markdown and in a file's name.
const PLAIN_FOLDER = /^[\w@][\w@./-]{0,199}$/;

/** The best-attested pair of folders of which one uses the other and is never used by it. */
export function findBoundary(codebase: Codebase): Boundary | undefined {
  const files = codebase.searches
    .flatMap(({ project }) => project.filesIn("production"))
    .filter(({ path }) => codebase.kindOf(path) === "source");
  const sizes = tally(files.flatMap(({ path }) => prefixesOf(path)));
  const users = usersByFolders(codebase, files);
  const oneWay = [...users].flatMap(([upper, used]) =>
    [...used]
      .filter(([lower]) => !users.get(lower)?.has(upper) && [upper, lower].every((name) => PLAIN_FOLDER.test(name)))
      .map(([lower, paths]): Boundary => ({ upper, lower, users: paths.size, lowerFiles: sizes.get(lower) ?? 0 })),
  );
  const evidence = ({ users, lowerFiles }: Boundary): number => Math.min(users, lowerFiles);
  return oneWay
    .filter((boundary) => evidence(boundary) >= LEAST_FILES)
    .sort((a, b) => evidence(b) - evidence(a) || b.users - a.users || compareText(a.lower + a.upper, b.lower + b.upper))
    .find((boundary) => isKept(boundary, codebase, files));
}

/** By a folder and then by a folder beside it: the files of the first that use the second. */
function usersByFolders(codebase: Codebase, files: readonly SourceFile[]): Map<string, Map<string, Set<string>>> {
  const users = new Map<string, Map<string, Set<string>>>();
  for (const file of files) {
    const own = prefixesOf(file.path).slice(0, -1);
    // An interface does not depend on what implements it, so a dispatch counts as a use of the interface.
    const usedPaths = new Set(allUses(codebase.searchFor(file), [file]).map(({ target }) => target.entity.file.path));
    for (const path of usedPaths) {
      const other = prefixesOf(path).slice(0, -1);
      const fork = own.findIndex((folder, depth) => folder !== other[depth]);
      const [upper, lower] = [own[fork], other[fork]];
      if (upper === undefined || lower === undefined) continue;
      const used = remember(users, upper, () => new Map<string, Set<string>>());
      remember(used, lower, () => new Set<string>()).add(file.path);
    }
  }
  return users;
}

/** The constraint also counts an import that nothing uses, which the call graph leaves out. */
function isKept({ upper, lower }: Boundary, codebase: Codebase, files: readonly SourceFile[]): boolean {
  const constraint = { from: [lower], except: [], neverUses: [upper], neverAdds: [], alsoChanges: [] };
  return forbiddenUses(constraint, codebase, files).length === 0;
}
