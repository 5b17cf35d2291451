import { posix } from "node:path";
import { groupBy, remember } from "../../../model/collections.js";
import type { Project } from "../../modules.js";
import { pathsIn } from "../extract/attributes.js";
import type { Cargo } from "./cargo.js";

// Files that Cargo takes for the root of a crate without being told.
const USUAL_ROOT = /(?:^|\/)(?:lib|main|build|(?:bin|tests|examples|benches|fuzz_targets)\/[^/]+)\.rs$/;

const MODULE_DECLARATION = /(\bpub\s{1,9})?\bmod\s+(?:r#)?(\w+)\s*;/g;

/** Which file declares which as its module, worked out from paths and text without parsing. */
export class ModuleTree {
  private readonly parents = new Map<string, string | undefined>();
  private readonly declarations = new Map<string, Map<string, boolean>>();
  private folders: Map<string, string[]> | undefined;
  private includers: Map<string, string> | undefined;

  constructor(
    private readonly project: Project,
    private readonly cargo: Cargo,
  ) {}

  /** The file, then each that declares the one before. */
  lineageOf(path: string): string[] {
    const lineage = new Set([path]);
    for (const file of lineage) {
      const parent = remember(this.parents, file, () => this.findParent(file));
      if (parent !== undefined) lineage.add(parent);
    }
    return [...lineage];
  }

  /** The root file of its crate. A file that only a macro declares belongs to its package's main crate. */
  rootOf(path: string): string {
    const top = this.lineageOf(path).at(-1) as string;
    const owner = this.isRoot(top) ? undefined : this.cargo.packageOf(top);
    if (!owner) return top;
    const main = posix.join(owner.folder, "src/main.rs");
    return owner.library ?? (this.project.has(main) ? main : top);
  }

  /** Whether the file that declares it does so with `pub mod`. */
  isPublic(path: string): boolean {
    const parent = this.lineageOf(path)[1];
    return parent === undefined || (this.declaredIn(parent).get(moduleName(path)) ?? false);
  }

  /** The files in which `mod name;` may find its module. */
  candidates(from: string, folders: readonly string[], name: string, path: string | undefined): string[] {
    const beside = posix.dirname(from);
    if (path !== undefined && folders.length === 0) return [posix.join(beside, path)];
    const ownsFolder =
      from.endsWith("/mod.rs") || this.includerOf(from) || (this.isRoot(from) && this.lineageOf(from).length === 1);
    const folder = posix.join(ownsFolder ? beside : from.slice(0, -".rs".length), ...folders);
    const stem = posix.join(folder, name.replace(/^r#/, ""));
    return path === undefined ? [`${stem}.rs`, `${stem}/mod.rs`] : [posix.join(folder, path)];
  }

  private isRoot(path: string): boolean {
    return USUAL_ROOT.test(path) || (this.cargo.packageOf(path)?.targets.has(path) ?? false);
  }

  private findParent(path: string): string | undefined {
    if (/(?:^|\/)(?:lib|main)\.rs$/.test(path)) return undefined;
    const name = moduleName(path);
    const home = posix.dirname(path.endsWith("/mod.rs") ? posix.dirname(path) : path);
    const declaring = (folder: string): string | undefined =>
      this.ownersOf(folder).find((owner) => owner !== path && this.declaredIn(owner).has(name));
    // The folder above is for `mod outer { mod name; }`.
    return declaring(home) ?? this.includerOf(path) ?? (this.isRoot(path) ? undefined : declaring(posix.dirname(home)));
  }

  /** The files whose modules lie in a folder, a library before a program. */
  private ownersOf(folder: string): string[] {
    this.folders ??= groupBy(this.project.sources, posix.dirname);
    const usual = [`${folder}/mod.rs`, `${folder}.rs`, posix.join(folder, "lib.rs")].filter((path) =>
      this.project.has(path),
    );
    if (usual.length > 0 && !usual.at(-1)?.endsWith("lib.rs")) return usual;
    return [...usual, ...(this.folders.get(folder) ?? []).filter((path) => this.isRoot(path) || this.includerOf(path))];
  }

  /** The modules that a file declares, and whether each is public. */
  private declaredIn(path: string): Map<string, boolean> {
    return remember(this.declarations, path, () => {
      const found = this.project.text(path).matchAll(MODULE_DECLARATION);
      return new Map([...found].map((match) => [match[2] as string, match[1] !== undefined]));
    });
  }

  /** The file that names this one in a `#[path]`. */
  private includerOf(path: string): string | undefined {
    const { project } = this;
    this.includers ??= new Map(
      project.sources
        .filter((file) => project.mentions(file, 'path = "'))
        .flatMap((file) =>
          pathsIn(project.text(file)).map((to) => [posix.join(posix.dirname(file), to), file] as const),
        )
        .reverse(),
    );
    return this.includers.get(path);
  }
}

function moduleName(path: string): string {
  return posix.basename(path.endsWith("/mod.rs") ? posix.dirname(path) : path, ".rs");
}
