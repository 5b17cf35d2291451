import { remember } from "../../../model/collections.js";
import type { Module, Modules, ModuleTarget, Offer, Project } from "../../modules.js";
import { folderOf, foldersAbove, inFolder } from "../../toolkit/folders.js";
import { moduleOfDistribution } from "../distributions.js";
import { templateOffers } from "../frameworks/templates.js";
import { STANDARD_MODULES } from "../standard-library.js";
import { Layout } from "./layout.js";
import { publicNames, publishedName } from "./publishing.js";
import { PytestFixtures } from "./pytest-fixtures.js";
import { FIXTURES, STAR_SUFFIX } from "./specifiers.js";

export class PythonModules implements Modules {
  private readonly layout: Layout;
  private readonly fixtures: PytestFixtures;
  private readonly modules = new Map<string, Module | undefined>();
  private readonly topLevel = new Map<string, Module | undefined>();
  private readonly exportLists = new Map<string, ReadonlySet<string> | undefined>();
  private requirements: string | undefined;

  constructor(private readonly project: Project) {
    this.layout = new Layout(project);
    this.fixtures = new PytestFixtures(project);
  }

  isInPackage(specifier: string, name: string): boolean {
    const module = specifier.endsWith(STAR_SUFFIX) ? specifier.slice(0, -STAR_SUFFIX.length) : specifier;
    return [name, moduleOfDistribution(name)].some((root) => `${module}.`.startsWith(`${root}.`));
  }

  resolve(specifier: string, from: string): ModuleTarget {
    if (specifier === FIXTURES) return this.fixtures.offeredTo(from);
    if (specifier.endsWith(STAR_SUFFIX)) {
      const target = this.resolve(specifier.slice(0, -STAR_SUFFIX.length), from);
      return typeof target === "string" ? target : this.publicPartOf(target);
    }
    const dots = specifier.search(/[^.]|$/);
    const names = specifier.slice(dots).split(".").filter(Boolean);
    if (dots > 0) {
      const folder = foldersAbove(folderOf(from))[dots - 1];
      return descend(folder === undefined ? undefined : this.folderModule([folder]), names) ?? "missing";
    }
    const [top = "", ...rest] = names;
    const root = this.findTopLevel(top, from);
    // Other distributions may add to a namespace package.
    return descend(root, rest) ?? (root?.files("").length ? "missing" : "outside");
  }

  offers(): Offer[] {
    return templateOffers(this.project);
  }

  /** A distribution's name nearly always holds that of its module: `PyYAML`, `python-dateutil`. */
  isUndeclared(specifier: string): boolean {
    const [top = ""] = specifier.split(/[.*]/, 1);
    if (STANDARD_MODULES.has(top)) return false;
    const plain = (text: string): string => text.toLowerCase().replaceAll("-", "_");
    this.requirements ??= plain(this.layout.projectFiles.map((path) => this.project.text(path)).join("\n"));
    return !this.requirements.includes(plain(top));
  }

  mayBeAlias(specifier: string): boolean {
    return /^\w/.test(specifier) && this.isUndeclared(specifier);
  }

  published(path: string): { name: string; entries: Module[] } | undefined {
    const above = foldersAbove(folderOf(path));
    const home = above.find((folder) => this.layout.isProject(folder)) ?? "";
    const name = publishedName(home, this.project);
    if (name === undefined) return undefined;
    const isListed = !path.endsWith("/__init__.py") && this.exportList(path) !== undefined;
    const packages = above.slice(0, above.indexOf(home)).filter((folder) => this.layout.isPackage(folder));
    const entries = [...(isListed ? [path.replace(/\.pyi?$/, "")] : []), ...packages]
      .filter((entry) => !`/${entry}`.slice(home.length).includes("/_"))
      .flatMap((entry) => this.moduleAt([entry]) ?? []);
    return { name, entries: entries.map((entry) => this.publicPartOf(entry)) };
  }

  private findTopLevel(name: string, from: string): Module | undefined {
    const found = remember(this.topLevel, `${name} ${folderOf(from)}`, () => {
      const near = this.layout.rootsFor(from);
      // Only a project's own folder comes before the standard library.
      if (STANDARD_MODULES.has(name)) {
        const paths = near.filter((root) => this.layout.isProject(root)).map((root) => inFolder(root, name));
        return this.moduleAt(paths.filter((path) => this.layout.fileAt(path)));
      }
      const installed = this.layout.sharedRoots.map((root) => inFolder(root, name));
      const isInstallable = (path: string): boolean =>
        this.layout.hasFolder(path) || /(?:^|\/)src$/.test(folderOf(path));
      return this.moduleAt([...near.map((root) => inFolder(root, name)), ...installed.filter(isInstallable)]);
    });
    // A wrapper that is named after the library it imports does not mean itself.
    return found?.id === from && !from.endsWith("/__init__.py") ? undefined : found;
  }

  /** The first module or regular package at these paths, or else the namespace package that they form together. */
  private moduleAt(paths: string[]): Module | undefined {
    for (const path of paths) {
      if (this.layout.isPackage(path)) return this.folderModule([path]);
      const file = this.layout.fileAt(path);
      if (file) return remember(this.modules, file, () => ({ id: file, files: () => [file] }));
    }
    const folders = [...new Set(paths)].filter((path) => this.layout.hasFolder(path));
    return folders.length > 0 ? this.folderModule(folders) : undefined;
  }

  private folderModule(folders: string[]): Module | undefined {
    const files = folders.flatMap((folder) => this.layout.packageFile(folder) ?? []);
    const id = files[0] ?? `${folders.join(":")}/`;
    return remember(this.modules, id, () => ({
      id,
      files: () => files,
      child: (name) => this.moduleAt(folders.map((folder) => inFolder(folder, name))),
    }));
  }

  /** What a star import sees of the module. */
  private publicPartOf(module: Module): Module {
    const isPublic = (name: string): boolean => {
      const listed = module.files(name).flatMap((path) => this.exportList(path) ?? [])[0];
      return name === "" || (listed ? listed.has(name) : !name.startsWith("_"));
    };
    return { id: module.id + STAR_SUFFIX, files: (name) => (isPublic(name) ? module.files(name) : []) };
  }

  private exportList(path: string): ReadonlySet<string> | undefined {
    return remember(this.exportLists, path, () =>
      this.project.mentions(path, "__all__") ? publicNames(this.project.text(path)) : undefined,
    );
  }
}

function descend(start: Module | undefined, names: string[]): Module | undefined {
  return names.reduce((module, name) => module?.child?.(name), start);
}
