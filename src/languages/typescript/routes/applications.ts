import { remember } from "../../../model/collections.js";
import type { Project } from "../../modules.js";
import { folderOf, foldersAbove, inFolder } from "../../toolkit/folders.js";
import { objectOf, readJson } from "../modules/json.js";

const CONFIG_EXTENSIONS = ["js", "ts", "mjs", "mts", "cjs"];

/** A file's place in the application that holds it. */
export interface Location {
  /** The application's folder. */
  root: string;
  /** The file's path from there. */
  inside: string;
}

/** Finds the applications of a framework that takes routes from the places of files. */
export class Applications {
  private readonly roots = new WeakMap<Project, Map<string, boolean>>();

  /** @param config The name of the configuration file without its extension, which marks an application too. */
  constructor(
    private readonly packages: readonly string[],
    private readonly config: string | undefined,
  ) {}

  /** Undefined when the file's own package is no such application. */
  locate(path: string, project: Project): Location | undefined {
    const known = remember(this.roots, project, () => new Map<string, boolean>());
    for (const root of foldersAbove(folderOf(path))) {
      if (remember(known, root, () => this.configIn(root, project) !== undefined || this.dependsIn(root, project)))
        return { root, inside: root === "" ? path : path.slice(root.length + 1) };
      if (project.has(inFolder(root, "package.json"))) break;
    }
    return undefined;
  }

  configIn(root: string, project: Project): string | undefined {
    const paths = this.config
      ? CONFIG_EXTENSIONS.map((extension) => inFolder(root, `${this.config}.${extension}`))
      : [];
    return paths.find((path) => project.has(path));
  }

  private dependsIn(root: string, project: Project): boolean {
    const manifest = inFolder(root, "package.json");
    if (!project.has(manifest)) return false;
    const json = readJson(project.text(manifest));
    const lists = [objectOf(json.get("dependencies")), objectOf(json.get("devDependencies"))];
    return this.packages.some((name) => lists.some((list) => list.has(name)));
  }
}
