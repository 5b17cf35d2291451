import { posix } from "node:path";
import { groupBy, remember } from "../../../model/collections.js";
import type { Project } from "../../modules.js";
import { folderPrefixOf } from "../../toolkit/folders.js";
import { DeclarationIndex, filesOf } from "../../toolkit/modules/declaration-index.js";

const FILE_JVM_NAME = /^[ \t]*@file:(?:\[[^\]]{0,200}?)?(?:kotlin\.jvm\.)?JvmName\((?:name\s*=\s*)?"([^"]+)"/m;

/** The files whose path says nothing of their package, or of what they declare. */
export class KotlinFiles {
  readonly index: DeclarationIndex;
  private readonly facades = new Map<string, Map<string, string[]>>();
  private readonly byPackage: Map<string, { path: string }[]>;

  constructor(
    private readonly project: Project,
    paths: readonly string[],
  ) {
    this.index = new DeclarationIndex(project, paths);
    this.byPackage = groupBy(this.index.named(""), ({ namespace }) => namespace);
  }

  /** For an empty name, all the files of the package. */
  declaring(packageName: string, name: string): string[] {
    if (name === "") return this.byPackage.get(packageName)?.map(({ path }) => path) ?? [];
    return filesOf(this.index.named(name).filter(({ namespace }) => namespace === packageName));
  }

  /** The files whose top-level functions and properties Java sees as the static members of this class. */
  behindFacade(packageName: string, name: string): string[] {
    const facadeOf = (path: string): string => FILE_JVM_NAME.exec(this.project.text(path))?.[1] ?? usualFacade(path);
    const byName = remember(this.facades, packageName, () => groupBy(this.declaring(packageName, ""), facadeOf));
    return byName.get(name) ?? [];
  }

  folderOf(path: string): { package: string; root: string; files: string[] } | undefined {
    const [declared] = this.project.declarations(path);
    return declared && { package: declared.namespace, root: sourceSetOf(path), files: [path] };
  }
}

/** `TaxRulesKt` for `taxRules.kt`. */
function usualFacade(path: string): string {
  const stem = posix.parse(path).name.replace(/[^\p{L}\p{N}]/gu, "_");
  return `${stem.charAt(0).toUpperCase()}${stem.slice(1)}Kt`;
}

/** `shop/src/main/kotlin/`, or else the file's folder. */
export function sourceSetOf(path: string): string {
  return /^(?:.*?\/)??src\/[^/]+\/(?:(?:java|kotlin)\/)?/.exec(path)?.[0] ?? folderPrefixOf(path);
}
