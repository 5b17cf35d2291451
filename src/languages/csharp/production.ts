import { posix } from "node:path";
import { groupBy, remember } from "../../model/collections.js";
import type { ProductionRules } from "../language.js";
import type { Project } from "../modules.js";
import { folderOf, foldersAbove, inFolder } from "../toolkit/folders.js";

const RUNS_TESTS = /Microsoft\.NET\.Test\.Sdk|<IsTestProject>\s*true|\b(?:xunit|nunit|mstest|tunit)\b/i;

const verdicts = new WeakMap<Project, Map<string, boolean | undefined>>();

/** Whether the files of each project ship, by its folder. */
function judgeProjects(project: Project): Map<string, boolean | undefined> {
  const files = project.manifests.filter((path) => path.endsWith(".csproj"));
  const isNamedTest = (file: string): boolean =>
    project.isTest(inFolder(folderOf(file), `${posix.parse(file).name}/_.cs`));
  const products = files.filter((file) => !isNamedTest(file) && !RUNS_TESTS.test(project.text(file)));
  const judge = (file: string): boolean | undefined => {
    if (products.includes(file)) return /<Compile\s+Remove/.test(project.text(file)) ? undefined : true;
    const isReferenced = products.some((product) => project.text(product).includes(posix.basename(file)));
    return isReferenced ? undefined : false;
  };
  return new Map([...groupBy(files, folderOf)].map(([folder, [file]]) => [folder, judge(file as string)]));
}

export const production: ProductionRules = {
  // A project compiles every file below its folder.
  ships(path, project) {
    const byFolder = remember(verdicts, project, () => judgeProjects(project));
    const home = foldersAbove(folderOf(path)).find((folder) => byFolder.has(folder));
    return home === undefined ? undefined : byFolder.get(home);
  },
  wordsOfUsers: (_, text) => /^namespace (?:\w+\.)*(\w+)/m.exec(text)?.slice(1) ?? [],
};
