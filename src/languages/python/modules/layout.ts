import { posix } from "node:path";
import { remember } from "../../../model/collections.js";
import type { Project } from "../../modules.js";
import { folderOf, foldersAbove, inFolder } from "../../toolkit/folders.js";

/** Files that mark a project's folder besides its manifests. */
const PROJECT_SCRIPT = /(?:^|\/)(?:setup|manage)\.py$/;

// `where = ["lib"]`, `package_dir={"": "lib"}`, `from = "lib"`, `pythonpath = "lib"`, in TOML, INI or Python.
const DECLARED_ROOT =
  /(?:\b(?:where|from|pythonpath|python-source|module-root|sources)|""|'')["']?[ \t]{0,9}[=:][ \t[]{0,9}["']?([\w./-]{1,200})/g;

/** Where a repository's packages lie, and which folders are on the import path. */
export class Layout {
  private readonly folders = new Set<string>();
  /** The import roots of each project, by its folder. */
  private readonly projects = new Map<string, string[]>();
  private readonly nearRoots = new Map<string, string[]>();
  /** The roots of projects that others in the repository may have installed. */
  readonly sharedRoots: string[];
  readonly projectFiles: string[];

  constructor(private readonly project: Project) {
    for (const path of project.sources) {
      for (let folder = folderOf(path); !this.folders.has(folder); folder = folderOf(folder)) this.folders.add(folder);
    }
    this.projectFiles = [...project.manifests, ...project.sources.filter((source) => PROJECT_SCRIPT.test(source))];
    this.projects.set("", ["", ...this.existing("", ["src"])]);
    for (const path of this.projectFiles) {
      const folder = folderOf(path);
      const declared = [...project.text(path).matchAll(DECLARED_ROOT)].map(([, root = ""]) => root);
      // A `setup.py` or a list of requirements may be an ordinary part of a package.
      if (this.isPackage(folder) && !path.endsWith("pyproject.toml")) continue;
      const roots = this.existing(folder, [".", "src", ...declared]);
      this.projects.set(folder, [...new Set([...(this.projects.get(folder) ?? []), ...roots])]);
    }
    this.sharedRoots = [...this.projects].flatMap(([folder, roots]) => (project.isTest(`${folder}/_`) ? [] : roots));
  }

  hasFolder(folder: string): boolean {
    return this.folders.has(folder);
  }

  /** The file of the module or regular package at this path, which has no extension. */
  fileAt(path: string): string | undefined {
    return this.packageFile(path) ?? this.firstFile([`${path}.py`, `${path}.pyi`]);
  }

  packageFile(folder: string): string | undefined {
    if (!this.folders.has(folder)) return undefined;
    return this.firstFile([inFolder(folder, "__init__.py"), inFolder(folder, "__init__.pyi")]);
  }

  isPackage(folder: string): boolean {
    return this.packageFile(folder) !== undefined;
  }

  isProject(folder: string): boolean {
    return this.projects.has(folder);
  }

  /** The folders that may be on the path when this file runs, nearest first. No folder inside a package is. */
  rootsFor(path: string): string[] {
    return remember(this.nearRoots, folderOf(path), () => {
      const above = foldersAbove(folderOf(path));
      // pytest puts a test's own folder on the path unless that very folder is a package.
      const outermost = this.project.isTest(path) ? -1 : above.findLastIndex((f) => f !== "" && this.isPackage(f));
      const roots = above.flatMap(
        (folder, at) =>
          this.projects.get(folder) ??
          (at > outermost && !this.isPackage(folder) ? this.existing(folder, [".", "src"]) : []),
      );
      return [...new Set(roots)];
    });
  }

  private existing(folder: string, relative: string[]): string[] {
    const joined = relative.map((path) => posix.join(folder, path, ".")).map((path) => (path === "." ? "" : path));
    return joined.filter((path) => this.folders.has(path));
  }

  private firstFile(paths: string[]): string | undefined {
    return paths.find((path) => this.project.has(path));
  }
}
