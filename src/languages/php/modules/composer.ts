import type { Project } from "../../modules.js";
import { folderPrefixOf } from "../../toolkit/folders.js";

/** What a `composer.json` says about the files below it. */
export interface Package {
  name: string;
  /** With its final slash. */
  folder: string;
  /** The namespaces that it autoloads, dotted and with a final dot. */
  prefixes: string[];
  /** Others install it. */
  isLibrary: boolean;
}

const AUTOLOAD = /"autoload"\s*:\s*\{(?:[^{}]|\{[^{}]*\})*/;
const PREFIX = /"((?:\w+\\\\)+)"\s*:/g;

/** The innermost first. Composer's default type is `library`, but applications commit their lock file. */
export function packagesOf(project: Project): Package[] {
  const packages = project.manifests.map((path): Package => {
    const [text, folder] = [project.text(path), folderPrefixOf(path)];
    const name = /"name"\s*:\s*"([\w.-]+\/[\w.-]+)"/.exec(text)?.[1] ?? "";
    const prefixes = [...(AUTOLOAD.exec(text)?.[0] ?? "").matchAll(PREFIX)];
    const isApplication = /"type"\s*:\s*"project"/.test(text) || /"proprietary"/.test(text);
    const isLocked = project.has(`${folder}composer.lock`) && !/"type"\s*:\s*"library"/.test(text);
    const isLibrary = name !== "" && !isApplication && !isLocked;
    return { name, folder, prefixes: prefixes.map(([, prefix = ""]) => prefix.replaceAll("\\\\", ".")), isLibrary };
  });
  return packages.sort((a, b) => b.folder.length - a.folder.length);
}
