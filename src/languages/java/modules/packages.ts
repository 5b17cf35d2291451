import { posix } from "node:path";
import { groupBy, remember } from "../../../model/collections.js";
import type { Declaration, Project } from "../../modules.js";
import { folderPrefixOf } from "../../toolkit/folders.js";
import { Namespaces } from "../../toolkit/modules/namespaces.js";
import { KotlinFiles } from "./kotlin-files.js";

/** Files of one package that share a folder. */
export interface Folder {
  package: string;
  /** The source root, with its final slash; the folder itself when its path does not spell the package. */
  root: string;
  files: readonly string[];
}

const HEADER =
  /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|"[^"\n]*"|\bpackage\s+([^\s;][^;]{0,500});|\b(?:import|class|interface|enum)\b/g;

const TYPE_DECLARATION = /\b(?:class|interface|enum|record)(?=\s+([\p{L}\p{N}_$]+))/gu;

function declaredPackage(text: string): string {
  for (const [word, name] of text.matchAll(HEADER)) {
    if (name) return name.replace(/\s/g, "");
    if (/^\w/.test(word)) break;
  }
  return "";
}

export function scanDeclarations(text: string): Declaration[] {
  const namespace = declaredPackage(text);
  return [...text.matchAll(TYPE_DECLARATION)].map(([, name = ""]) => ({ name, namespace }));
}

export function isJava(path: string): boolean {
  return path.toLowerCase().endsWith(".java");
}

/** Where each package lies, from one Java file's header for each folder that is laid out as usual. */
export class Packages {
  private readonly byName = new Map<string, Folder[]>();
  private readonly byFile = new Map<string, Folder>();
  private readonly names = new Namespaces();
  readonly kotlin: KotlinFiles;

  constructor(project: Project) {
    const others = project.sources.filter((path) => !isJava(path));
    this.kotlin = new KotlinFiles(project, others);
    const packageOf = (path: string): string => declaredPackage(project.text(path));
    const sources = project.sources.filter((path) => isJava(path) && !path.endsWith("module-info.java"));
    for (const [folder, files] of groupBy(sources, folderPrefixOf)) {
      const first = packageOf(files[0] as string);
      const isUsual = first !== "" && rootOf(folder, first) !== folder;
      for (const [name, own] of isUsual ? [[first, files] as const] : groupBy(files, packageOf)) {
        this.add({ package: name, root: rootOf(folder, name), files: own });
      }
    }
  }

  foldersOf(name: string): readonly Folder[] {
    return this.byName.get(name) ?? [];
  }

  folderOf(path: string): Folder | undefined {
    return this.byFile.get(path);
  }

  /** Whether some file stands in this very package. */
  isDeclared(name: string): boolean {
    return this.byName.has(name) || this.kotlin.declaring(name, "").length > 0;
  }

  /** Whether it is a package, or the start of one. */
  has(name: string): boolean {
    return this.names.has(name) || this.kotlin.index.namespaces.has(name);
  }

  private add(folder: Folder): void {
    remember(this.byName, folder.package, () => []).push(folder);
    for (const path of folder.files) this.byFile.set(path, folder);
    this.names.add(folder.package);
  }
}

export function pathIn(root: string, packageName: string, file = ""): string {
  return root + posix.join(packageName.replaceAll(".", "/"), file);
}

function rootOf(folder: string, packageName: string): string {
  const suffix = `${packageName.replaceAll(".", "/")}/`;
  return `/${folder}`.endsWith(`/${suffix}`) ? folder.slice(0, -suffix.length) : folder;
}
