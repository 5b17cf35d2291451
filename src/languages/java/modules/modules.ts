import { remember } from "../../../model/collections.js";
import type { Module, Modules, ModuleTarget, Project } from "../../language.js";
import { nearestFiles } from "../../toolkit/modules/nearest-files.js";
import { applicationAmong } from "../../toolkit/routes/applications.js";
import { applicationFolders } from "../frameworks/web.js";
import { type Folder, Packages, pathIn } from "./packages.js";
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

const TYPE_DECLARATION = /\b(?:class|interface|enum|record)(?=\s+([\p{L}\p{N}_$]+))/gu;

/** Every source root is taken to see every other. Where several hold a class of one name, the nearest wins. */
export class JavaModules implements Modules {
  private index: Packages | undefined;
  private applications: string[] | undefined;
  private readonly modules = new Map<string, Module>();
  private readonly declared = new Map<Folder, Map<string, string[]>>();

  constructor(private readonly project: Project) {}

  private get packages(): Packages {
    this.index ??= new Packages(this.project);
    return this.index;
  }

  resolve(specifier: string, from: string): ModuleTarget {
    const { packages } = this;
    if (IN_PRELUDE.test(specifier) && packages.foldersOf(specifier).length === 0) return "prelude";
    const home = packages.folderOf(from);
    // A mapper is in no package, and its framework reaches every class by reflection.
    const isMapper = !from.endsWith(".java");
    const module = this.module(
      specifier,
      isMapper ? from : (home?.root ?? ""),
      isMapper || home?.package === specifier,
    );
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
        const files = nearestFiles(this.filesDeclaring(name, type, inside), root);
        if (files.length === 0) return this.inOtherLanguages(name, type, root);
        return inside ? files : files.filter((path) => !this.isPackagePrivate(path, type));
      },
      child: (part) => {
        const nested = name === "" ? part : `${name}.${part}`;
        return this.packages.has(nested) ? this.module(nested, root, false) : undefined;
      },
    }));
  }

  /** A public class stands in the file of its name; any other may stand in any file of its package. */
  private filesDeclaring(packageName: string, type: string, inside: boolean): string[] {
    const folders = this.packages.foldersOf(packageName);
    const named = folders.flatMap((folder) => {
      const sample = folder.files[0] as string;
      const path = `${sample.slice(0, sample.lastIndexOf("/") + 1)}${type}.java`;
      return this.packages.folderOf(path) === folder ? [path] : [];
    });
    return named.length > 0 || !inside ? named : folders.flatMap((folder) => this.typesIn(folder).get(type) ?? []);
  }

  private typesIn(folder: Folder): Map<string, string[]> {
    return remember(this.declared, folder, () => {
      const files = new Map<string, string[]>();
      for (const path of folder.files) {
        for (const [, type = ""] of this.project.text(path).matchAll(TYPE_DECLARATION)) {
          const known = remember(files, type, () => []);
          if (known.at(-1) !== path) known.push(path);
        }
      }
      return files;
    });
  }

  private isPackagePrivate(path: string, type: string): boolean {
    return this.project.facts(path).definitions.some((d) => d.name === type && d.parent === undefined && !d.exported);
  }

  /** A class that was ported to Kotlin is still there. Naming a file that is not Java makes it an outside one. */
  private inOtherLanguages(packageName: string, type: string, from: string): string[] {
    const roots = new Set([from, ...this.packages.foldersOf(packageName).map(({ root }) => root)]);
    return [...roots]
      .flatMap((root) =>
        OTHER_JVM_LANGUAGES.flatMap(([language, extension]) =>
          [root, root.replace(/java\/$/, `${language}/`)].map((other) => pathIn(other, packageName, type + extension)),
        ),
      )
      .filter((path) => this.project.has(path));
  }
}

/** For a file that is gone. */
function usualFolder(path: string): Folder | undefined {
  const [, root, folder] = /^(.*\/?src\/main\/java\/)(.+)\/[^/]+$/.exec(path) ?? [];
  return root && folder ? { root, package: folder.replaceAll("/", "."), files: [] } : undefined;
}
