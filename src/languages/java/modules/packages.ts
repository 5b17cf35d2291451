import { posix } from "node:path";
import { groupBy, remember } from "../../../model/collections.js";
import type { Project } from "../../language.js";

/** Files of one package that share a folder. */
export interface Folder {
  package: string;
  /** The source root, with its final slash; the folder itself when its path does not spell the package. */
  root: string;
  files: readonly string[];
}

const HEADER =
  /\/\*[\s\S]*?(?:\*\/|$)|\/\/.*|"[^"\n]*"|\bpackage\s+([^\s;][^;]{0,500});|\b(?:import|class|interface|enum)\b/g;

function declaredPackage(text: string): string {
  for (const [word, name] of text.matchAll(HEADER)) {
    if (name) return name.replace(/\s/g, "");
    if (/^\w/.test(word)) break;
  }
  return "";
}

/** Where each package lies, from one file's header for each folder that is laid out as usual. */
export class Packages {
  private readonly byName = new Map<string, Folder[]>();
  private readonly byFile = new Map<string, Folder>();
  private readonly prefixes = new Set<string>();

  constructor(project: Project) {
    const packageOf = (path: string): string => declaredPackage(project.text(path));
    const sources = project.sources.filter((path) => !path.endsWith("module-info.java"));
    for (const [folder, files] of groupBy(sources, (path) => path.slice(0, path.lastIndexOf("/") + 1))) {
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

  /** Whether it is a package, or the start of one. */
  has(name: string): boolean {
    return this.prefixes.has(name);
  }

  private add(folder: Folder): void {
    remember(this.byName, folder.package, () => []).push(folder);
    for (const path of folder.files) this.byFile.set(path, folder);
    const parts = folder.package.split(".");
    for (let length = 1; length <= parts.length; length++) this.prefixes.add(parts.slice(0, length).join("."));
  }
}

export function pathIn(root: string, packageName: string, file = ""): string {
  return root + posix.join(packageName.replaceAll(".", "/"), file);
}

function rootOf(folder: string, packageName: string): string {
  const suffix = `${packageName.replaceAll(".", "/")}/`;
  return `/${folder}`.endsWith(`/${suffix}`) ? folder.slice(0, -suffix.length) : folder;
}
