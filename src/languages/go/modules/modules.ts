import { posix } from "node:path";
import { groupBy, remember } from "../../../model/collections.js";
import type { Definition } from "../../facts.js";
import type { Module, Modules, ModuleTarget, Project } from "../../modules.js";
import { folderOf, foldersAbove, inFolder } from "../../toolkit/folders.js";
import { nearestFiles } from "../../toolkit/modules/nearest-files.js";
import { isExported } from "../extract/names.js";
import { type GoMod, parseGoMod } from "./go-mod.js";
import { BY_PACKAGE_NAME, OWN_PACKAGE } from "./specifiers.js";
import { importPathsOf, mayEmbed, packageNameOf, type TopLevelNames, topLevelNamesOf } from "./top-level-names.js";

function isTest(path: string): boolean {
  return path.endsWith("_test.go");
}

export class GoModules implements Modules {
  private readonly folders: Map<string, string[]>;
  private readonly mods: Map<string, GoMod>;
  private readonly byPath: Map<string, GoMod[]>;
  private readonly packageNames = new Map<string, string>();
  private readonly outlines = new Map<string, TopLevelNames>();
  private readonly imports = new Map<string, Set<string | undefined>>();
  private readonly modules = new Map<string, Module>();

  constructor(private readonly project: Project) {
    this.folders = groupBy(project.sources, folderOf);
    const mods = project.manifests.map((path) => parseGoMod(folderOf(path), project.text(path)));
    this.mods = new Map(mods.map((mod) => [mod.folder, mod]));
    this.byPath = groupBy(mods, (mod) => mod.path);
  }

  /** A module's path starts with a host, and holds many packages. The standard `log` does not hold `log/slog`. */
  isInPackage(specifier: string, name: string): boolean {
    return specifier === name || (name.includes(".") && ["/", ".v"].some((next) => specifier.startsWith(name + next)));
  }

  resolve(specifier: string, from: string): ModuleTarget {
    if (specifier === OWN_PACKAGE) return this.packageOf(from);
    const byName = specifier.startsWith(BY_PACKAGE_NAME);
    const folder = this.folderFor(specifier.slice(byName ? BY_PACKAGE_NAME.length : 0), from);
    if (folder === undefined) return "outside";
    if (!this.folders.has(folder)) return "missing";
    // A package's external tests also see what its own test files export.
    const imported = this.imported(folder, isTest(from) && folder === folderOf(from));
    if (!byName) return imported;
    const child = (name: string): Module | undefined =>
      imported.files("").some((path) => this.packageName(path) === name) ? imported : undefined;
    return { id: BY_PACKAGE_NAME + imported.id, files: () => [], child };
  }

  extenders(path: string, type: Definition): string[] {
    if (type.structural || !type.exported) return [];
    const mentioning = this.project.thoseMentioning(this.filesIn(folderOf(path)), type.name);
    return mentioning.filter((file) => this.outline(file).receivers.has(type.name));
  }

  embedders(path: string, type: Definition): string[] {
    const { project } = this;
    return project
      .thoseMentioning(project.sources, type.name)
      .filter((file) => this.mayName(file, path, type) && mayEmbed(project.text(file), type.name));
  }

  /** Another package needs no import to call a method: a value or an interface of its own may bring it. */
  mayName(from: string, path: string, { name, kind }: Definition): boolean {
    const folder = folderOf(path);
    if (folderOf(from) === folder) return true;
    return isExported(name) && (kind === "method" || this.importedFolders(from).has(folder));
  }

  usesRelease(from: string, path: string): boolean {
    const [user, provider] = [this.modAround(from), this.modAround(path)];
    if (!user || !provider || !user.required.includes(provider.path)) return false;
    const inWorkspace = foldersAbove(user.folder).some((folder) => this.project.has(inFolder(folder, "go.work")));
    return !inWorkspace && !user.replaced.some((replaced) => replaced.path === provider.path);
  }

  /** A module with a library at its root, or with no program in it, is there to be imported. */
  published(path: string): { name: string; entries: Module[] } | undefined {
    const mod = this.modAround(path);
    if (!mod || !/^[^/]+\./.test(mod.path) || /(?:^|\/)(?:internal|_?examples?)\//.test(path)) return undefined;
    const isLibrary = this.imported(mod.folder, false).files("").length > 0;
    const commands = `${inFolder(mod.folder, "cmd")}/`;
    const hasProgram = () =>
      this.folders.has(mod.folder) || this.project.sources.some((file) => file.startsWith(commands));
    return isLibrary || !hasProgram() ? { name: mod.path, entries: [this.imported(folderOf(path), false)] } : undefined;
  }

  /** Undefined for another project's package. The module with the longest matching path provides it. */
  private folderFor(importPath: string, from: string): string | undefined {
    if (importPath.startsWith(".")) return posix.join(folderOf(from), importPath, ".").replace(/^\.$/, "");
    const own = this.modAround(from);
    if (this.mods.size === 0) return this.folderWithoutModule(importPath);
    for (const prefix of foldersAbove(importPath).slice(0, -1)) {
      const root = own?.replaced.find(({ path }) => path === prefix)?.folder ?? this.rootOf(prefix, from);
      const rest = importPath.slice(prefix.length + 1);
      if (root?.startsWith("..") || (root === undefined && own?.required.includes(prefix))) return undefined;
      if (root !== undefined) return rest === "" ? root : inFolder(root, rest);
    }
    return undefined;
  }

  private rootOf(modulePath: string, from: string): string | undefined {
    const manifests = this.byPath.get(modulePath)?.map(({ folder }) => inFolder(folder, "go.mod")) ?? [];
    const [nearest] = nearestFiles(manifests, from);
    return nearest === undefined ? undefined : folderOf(nearest);
  }

  /** Before modules, a package's path was `HOST/OWNER/REPOSITORY/FOLDER`. */
  private folderWithoutModule(importPath: string): string | undefined {
    const folder = /^[^/]+\.[^/]+\/[^/]+\/[^/]+\/(.+)/.exec(importPath)?.[1];
    return folder !== undefined && this.folders.has(folder) ? folder : undefined;
  }

  private modAround(path: string): GoMod | undefined {
    return foldersAbove(folderOf(path)).flatMap((folder) => this.mods.get(folder) ?? [])[0];
  }

  private packageOf(path: string): Module {
    const [folder, name, withTests] = [folderOf(path), this.packageName(path), isTest(path)];
    const belongs = (file: string): boolean => (withTests || !isTest(file)) && this.packageName(file) === name;
    return this.module(`${folder}:${name}:${withTests}`, folder, belongs, () => true);
  }

  private imported(folder: string, withTests: boolean): Module {
    const belongs = (file: string): boolean =>
      (withTests || !isTest(file)) && !/^main$|_test$/.test(this.packageName(file));
    return this.module(`${folder}::${withTests}`, folder, belongs, isExported);
  }

  private module(
    id: string,
    folder: string,
    belongs: (path: string) => boolean,
    shows: (name: string) => boolean,
  ): Module {
    const declaring = (name: string): readonly string[] => {
      if (name === "") return this.filesIn(folder);
      const mentioning = shows(name) ? this.project.thoseMentioning(this.filesIn(folder), name) : [];
      return mentioning.filter((path) => this.outline(path).names.has(name));
    };
    return remember(this.modules, id, () => ({
      id,
      files: (name) => declaring(name).filter(belongs),
    }));
  }

  private importedFolders(path: string): ReadonlySet<string | undefined> {
    const scan = () => new Set(importPathsOf(this.project.text(path)).map((each) => this.folderFor(each, path)));
    return remember(this.imports, path, scan);
  }

  private filesIn(folder: string): readonly string[] {
    return this.folders.get(folder) ?? [];
  }

  private packageName(path: string): string {
    return remember(this.packageNames, path, () => packageNameOf(this.project.text(path)));
  }

  private outline(path: string): TopLevelNames {
    return remember(this.outlines, path, () => topLevelNamesOf(this.project.text(path)));
  }
}
