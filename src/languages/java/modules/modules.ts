import { posix } from "node:path";
import { groupBy, remember } from "../../../model/collections.js";
import type { Definition } from "../../facts.js";
import type { Module, Modules, ModuleTarget, Project } from "../../modules.js";
import { folderPrefixOf } from "../../toolkit/folders.js";
import { DeclarationIndex, filesOf } from "../../toolkit/modules/declaration-index.js";
import { inNamespace } from "../../toolkit/modules/namespaces.js";
import { nearestFiles } from "../../toolkit/modules/nearest-files.js";
import { applicationAmong } from "../../toolkit/routes/applications.js";
import { isCapitalised } from "../extract/imports.js";
import { applicationFolders } from "../frameworks/web.js";
import { sourceSetOf } from "./kotlin-files.js";
import { type Folder, isJava, Packages, pathIn } from "./packages.js";
import { pinsRelease } from "./pinned-release.js";
import { publishedName } from "./published.js";

// The JDK, and the libraries whose containers the prelude declares.
const IN_PRELUDE =
  /^(?:java|kotlin|kotlinx\.coroutines|com\.google\.common\.collect|reactor\.core\.publisher|org\.springframework\.data)(?:\.|$)/;

// A project may put a few helpers into these, and they stay the platform's.
const PLATFORM = /^(?:androidx?|kotlinx)\./;

// `com` says nothing of whose package it is; `com.acme` and `shop` do.
const OWNER = /^(?:(?:com|org|net|edu|gov|dev|app|info|javax|jakarta|[a-z]{2})\.(?:(?:github|gitlab|co)\.)?)?[^.]+/;

const OTHER_JVM_LANGUAGES = [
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
    if (IN_PRELUDE.test(specifier) && !packages.isDeclared(specifier)) return "prelude";
    if (PLATFORM.test(specifier) && !packages.has(specifier)) return "outside";
    const home = packages.folderOf(from);
    // Other files lie in no source root. Nothing is hidden from them, as a mapper reaches classes by reflection.
    const module = isJava(from)
      ? this.module(specifier, home?.root ?? "", home?.package === specifier)
      : this.module(specifier, sourceSetOf(from), true);
    return specifier === "" || packages.has(OWNER.exec(specifier)?.[0] ?? "") ? module : "outside";
  }

  applicationOf(path: string): string | undefined {
    this.applications ??= applicationFolders(this.project);
    return applicationAmong(this.applications, path);
  }

  published(path: string): { name: string; entries: readonly Module[] } | undefined {
    const folder = this.packages.folderOf(path) ?? this.packages.kotlin.folderOf(path) ?? usualFolder(path);
    const name = folder && publishedName(this.project, path, folder);
    if (!folder || !name) return undefined;
    const module = this.module(folder.package, folder.root, false);
    // Java can name what is `internal` in Kotlin, but it is no part of the interface.
    const files = (member: string) =>
      module
        .files(member)
        .filter(
          (file) => this.topLevel(file, member).some((it) => !it.internal) || !this.project.sources.includes(file),
        );
    return { name, entries: [{ ...module, id: `${module.id}\0published`, files }] };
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
        const declaring = [...this.filesDeclaring(name, type, inside), ...this.packages.kotlin.declaring(name, type)];
        const files = isCapitalised(type) ? nearestFiles(declaring, root) : withOverloads(declaring, root);
        if (files.length === 0) return this.inUnreadLanguages(name, type, root);
        return inside ? files : files.filter((path) => !this.isPackagePrivate(path, type));
      },
      child: (part) => {
        const nested = inNamespace(name, part);
        if (this.packages.has(nested)) return this.module(nested, root, false);
        const files = withOverloads(this.packages.kotlin.behindFacade(name, part), root);
        return files.length > 0 ? { id: `${id}\0${part}`, namespace: name, files: () => files } : undefined;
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
    return isJava(path) && this.topLevel(path, type).some(({ exported }) => !exported);
  }

  private topLevel(path: string, name: string): Definition[] {
    return this.project.facts(path).definitions.filter((it) => it.name === name && it.parent === undefined);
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

/** A function's overloads may lie in any files of its package, so only files of one name are taken for copies. */
function withOverloads(paths: readonly string[], root: string): readonly string[] {
  return [...groupBy(paths, (path) => posix.basename(path)).values()].flatMap((copies) => nearestFiles(copies, root));
}

/** For a file that is gone. */
function usualFolder(path: string): Folder | undefined {
  const [, root, folder] = /^(.*\/?src\/(?:main|\w+Main)\/(?:java|kotlin)\/)(.+)\/[^/]+$/.exec(path) ?? [];
  return root && folder ? { root, package: folder.replaceAll("/", "."), files: [] } : undefined;
}
