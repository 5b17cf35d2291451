import { remember } from "../../../model/collections.js";
import type { Module, Modules, ModuleTarget, Project } from "../../modules.js";
import { folderPrefixOf } from "../../toolkit/folders.js";
import { DeclarationIndex, filesOf } from "../../toolkit/modules/declaration-index.js";
import { inNamespace } from "../../toolkit/modules/namespaces.js";
import { nearestFiles } from "../../toolkit/modules/nearest-files.js";
import { applicationAmong } from "../../toolkit/routes/applications.js";
import { applicationFolders } from "../frameworks/web.js";
import { type Folder, isJava, Packages, pathIn } from "./packages.js";
import { pinsRelease } from "./pinned-release.js";
import { publishedName } from "./published.js";

// The JDK, and the libraries whose containers the prelude declares.
const IN_PRELUDE = /^(?:java|com\.google\.common\.collect|reactor\.core\.publisher|org\.springframework\.data)(?:\.|$)/;

// `com` says nothing of whose package it is; `com.acme` and `shop` do.
const OWNER = /^(?:(?:com|org|net|edu|gov|dev|app|info|javax|jakarta|[a-z]{2})\.(?:(?:github|gitlab|co)\.)?)?[^.]+/;

const OTHER_JVM_LANGUAGES = [
  ["kotlin", ".kt"],
  ["groovy", ".groovy"],
  ["scala", ".scala"],
] as const;

/** Every source root is taken to see every other. Where several hold a class of one name, the nearest wins. */
export class JavaModules implements Modules {
  private index: Packages | undefined;
  private applications: string[] | undefined;
  private readonly modules = new Map<string, Module>();
  private readonly declared = new Map<Folder, DeclarationIndex>();

  constructor(private readonly project: Project) {}

  private get packages(): Packages {
    this.index ??= new Packages(this.project);
    return this.index;
  }

  resolve(specifier: string, from: string): ModuleTarget {
    const { packages } = this;
    if (IN_PRELUDE.test(specifier) && packages.foldersOf(specifier).length === 0) return "prelude";
    const home = packages.folderOf(from);
    // Other files lie in no source root. Nothing is hidden from them, as a mapper reaches classes by reflection.
    const module = isJava(from)
      ? this.module(specifier, home?.root ?? "", home?.package === specifier)
      : this.module(specifier, from, true);
    return specifier === "" || packages.has(OWNER.exec(specifier)?.[0] ?? "") ? module : "outside";
  }

  applicationOf(path: string): string | undefined {
    this.applications ??= applicationFolders(this.project);
    return applicationAmong(this.applications, path);
  }

  published(path: string): { name: string; entries: readonly Module[] } | undefined {
    const folder = this.packages.folderOf(path) ?? usualFolder(path);
    const name = folder && publishedName(this.project, path, folder);
    return folder && name ? { name, entries: [this.module(folder.package, folder.root, false)] } : undefined;
  }

  usesRelease(from: string, path: string): boolean {
    return pinsRelease(this.project, from, path);
  }

  /** A package as the source root `root` sees it. From outside, only its public classes show. */
  private module(name: string, root: string, inside: boolean): Module {
    const id = `${root}\0${name}\0${inside}`;
    return remember(this.modules, id, () => ({
      id,
      namespace: name,
      files: (type) => {
        const others = this.packages.inOtherLanguages.named(type).filter(({ namespace }) => namespace === name);
        const files = nearestFiles([...this.filesDeclaring(name, type, inside), ...filesOf(others)], root);
        if (files.length === 0) return this.inUnreadLanguages(name, type, root);
        return inside ? files : files.filter((path) => !this.isPackagePrivate(path, type));
      },
      child: (part) => {
        const nested = inNamespace(name, part);
        return this.packages.has(nested) ? this.module(nested, root, false) : undefined;
      },
    }));
  }

  /** A public class stands in the file of its name; any other may stand in any file of its package. */
  private filesDeclaring(packageName: string, type: string, inside: boolean): string[] {
    const folders = this.packages.foldersOf(packageName);
    const named = folders.flatMap((folder) => {
      const path = `${folderPrefixOf(folder.files[0] as string)}${type}.java`;
      return this.packages.folderOf(path) === folder ? [path] : [];
    });
    return named.length > 0 || !inside ? named : folders.flatMap((folder) => filesOf(this.typesIn(folder).named(type)));
  }

  private typesIn(folder: Folder): DeclarationIndex {
    return remember(this.declared, folder, () => new DeclarationIndex(this.project, folder.files));
  }

  private isPackagePrivate(path: string, type: string): boolean {
    return this.project.facts(path).definitions.some((d) => d.name === type && d.parent === undefined && !d.exported);
  }

  /** A class that was ported is still there. Naming a file that is not read makes it an outside one. */
  private inUnreadLanguages(packageName: string, type: string, from: string): string[] {
    const roots = new Set([from, ...this.packages.foldersOf(packageName).map(({ root }) => root)]);
    return [...roots]
      .flatMap((root) =>
        OTHER_JVM_LANGUAGES.flatMap(([language, extension]) =>
          [root, root.replace(/java\/$/, `${language}/`)].map((other) => pathIn(other, packageName, type + extension)),
        ),
      )
      .filter((path) => this.project.has(path) && !this.project.sources.includes(path));
  }
}

/** For a file that is gone. */
function usualFolder(path: string): Folder | undefined {
  const [, root, folder] = /^(.*\/?src\/main\/java\/)(.+)\/[^/]+$/.exec(path) ?? [];
  return root && folder ? { root, package: folder.replaceAll("/", "."), files: [] } : undefined;
}
