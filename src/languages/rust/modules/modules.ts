import { remember } from "../../../model/collections.js";
import { lastName } from "../../expression.js";
import type { Definition } from "../../facts.js";
import {
  type DefinitionSite,
  fileModule,
  type Module,
  type Modules,
  type ModuleTarget,
  type Project,
} from "../../modules.js";
import { STANDARD_MACROS } from "../prelude.js";
import { Cargo, type Package } from "./cargo.js";
import { ModuleTree } from "./module-tree.js";
import { MACRO_NAMESPACE, parseSpecifier } from "./specifiers.js";
import { TextIndex } from "./text-index.js";

/** Finds modules and crates as `rustc` and Cargo do. */
export class RustModules implements Modules {
  private readonly cargo: Cargo;
  private readonly tree: ModuleTree;
  private readonly index: TextIndex;
  private readonly extensionTraits = new Map<string, boolean>();
  private readonly importedTraits = new Map<string, [trait: string, path: string][]>();

  constructor(private readonly project: Project) {
    this.cargo = new Cargo(project);
    this.tree = new ModuleTree(project, this.cargo);
    this.index = new TextIndex(project);
  }

  isInPackage(text: string, name: string): boolean {
    const specifier = parseSpecifier(text);
    return specifier.kind === "extern" && specifier.name === name.replaceAll("-", "_");
  }

  resolve(text: string, from: string): ModuleTarget {
    const specifier = parseSpecifier(text);
    switch (specifier.kind) {
      case "self":
        return fileModule(from);
      case "crate":
        return this.crateAt(this.tree.rootOf(from));
      case "super": {
        const above = this.tree.lineageOf(from)[specifier.levels];
        return above === undefined ? "outside" : fileModule(above);
      }
      case "mod": {
        const candidates = this.tree.candidates(from, specifier.folders, specifier.name, specifier.path);
        const found = candidates.find((path) => this.project.has(path));
        return found === undefined ? "missing" : fileModule(found);
      }
      case "extern":
        return this.externCrate(specifier.name, from);
      case "macro":
        return this.macro(specifier.name, from);
    }
  }

  extenders(path: string, type: Definition): readonly string[] {
    const owner = this.cargo.packageOf(path);
    return this.project
      .thoseMentioning(this.project.sources, type.name)
      .filter((file) => file !== path && this.index.mayExtend(file, type.name) && this.canSee(file, owner));
  }

  /** The methods of imported traits that are implemented for every `T`, or for another project's types. */
  extensionMethods(from: string, name: string): readonly DefinitionSite[] {
    return remember(this.importedTraits, from, () => this.traitsInScope(from)).flatMap(([trait, path]) => {
      if (!this.project.mentions(path, name)) return [];
      const { definitions } = this.project.facts(path);
      const index = definitions.findIndex(
        (method) => method.name === name && definitions[method.parent ?? -1]?.name === trait,
      );
      return definitions[index]?.signature?.explicitReceiver && this.isExtensionTrait(trait, path)
        ? [{ path, index }]
        : [];
    });
  }

  published(path: string): { name: string; entries: readonly Module[] } | undefined {
    const owner = this.cargo.packageOf(path);
    const fromRoot = this.tree.lineageOf(path).reverse();
    if (!owner?.isPublished || fromRoot[0] !== owner.library) return undefined;
    const hidden = fromRoot.findIndex((file) => !this.tree.isPublic(file));
    const open = hidden < 0 ? fromRoot : fromRoot.slice(0, hidden);
    return {
      name: owner.name,
      entries: open.map((file) => (file === owner.library ? this.crateAt(file) : fileModule(file))),
    };
  }

  /** `#[macro_export]` puts a macro at the root of its crate, wherever it is defined. */
  private crateAt(root: string): Module {
    const exportsMacro = (path: string): boolean =>
      path !== root && this.project.mentions(path, "macro_export") && this.tree.rootOf(path) === root;
    return {
      id: `crate ${root}`,
      files: (name) => [root, ...this.index.filesDefiningMacro(name).filter(exportsMacro)],
    };
  }

  private externCrate(name: string, from: string): ModuleTarget {
    const owner = this.cargo.packageOf(from);
    const root = this.tree.rootOf(from);
    const crates = owner && this.cargo.cratesOf(owner);
    const library = crates?.get(name)?.library;
    if (library !== undefined) return this.crateAt(library);
    if (crates?.has(name)) return "outside";
    if (owner?.isEdition2015 !== false) {
      const atRoot = this.tree.candidates(root, [], name, undefined).find((path) => this.project.has(path));
      if (atRoot !== undefined && from !== root) return fileModule(atRoot);
    }
    // `extern crate a as b;` at the root gives the whole crate that name.
    if (this.project.mentions(root, `self as ${name};`)) return this.crateAt(root);
    return owner?.isEdition2015 === false && !this.project.mentions(root, `as ${name};`) ? "missing" : "outside";
  }

  private macro(name: string, from: string): ModuleTarget {
    const all = this.index.filesDefiningMacro(name);
    const root = this.tree.rootOf(from);
    const takesInOthers = (): boolean => /#\[macro_use\b[^;{]{0,200}extern crate/.test(this.project.text(root));
    const hasGlob = (): boolean => this.project.mentions(from, "::*");
    const choices = [
      () =>
        this.tree
          .lineageOf(from)
          .filter((path) => all.includes(path))
          .slice(0, 1),
      () => all.filter((path) => this.tree.rootOf(path) === root && this.isInSightOf(from, path, hasGlob())),
      () => (takesInOthers() || hasGlob() ? all.filter((path) => this.exportsMacrosTo(from, path)) : []),
    ];
    for (const choose of all.length > 0 ? choices : []) {
      const files = choose();
      if (files.length > 0) return { id: `macros ${files.join(" ")}`, namespace: MACRO_NAMESPACE, files: () => files };
    }
    return STANDARD_MACROS.has(name) || takesInOthers() || hasGlob() ? "outside" : "missing";
  }

  /** A macro leaves its file through `#[macro_use]`, or through a `use` that a glob can pass on. */
  private isInSightOf(from: string, path: string, hasGlob: boolean): boolean {
    const parent = this.tree.lineageOf(path)[1] ?? from;
    return hasGlob || [parent, path].some((file) => this.project.mentions(file, "macro_use"));
  }

  private exportsMacrosTo(from: string, path: string): boolean {
    return this.project.mentions(path, "macro_export") && this.canSee(from, this.cargo.packageOf(path));
  }

  private canSee(from: string, target: Package | undefined): boolean {
    const owner = this.cargo.packageOf(from);
    return !owner || owner === target || [...this.cargo.cratesOf(owner).values()].includes(target);
  }

  private traitsInScope(from: string): [trait: string, path: string][] {
    const { bindings, definitions } = this.project.facts(from);
    const own = definitions.filter(({ kind }) => kind === "type").map(({ name }): [string, string] => [name, from]);
    const imported = bindings.flatMap(({ value }) => {
      const trait = lastName(value, definitions) ?? "";
      const files = this.index
        .filesDefiningTrait(trait)
        .filter((path) => this.canSee(from, this.cargo.packageOf(path)));
      return files.map((path): [string, string] => [trait, path]);
    });
    return [...own, ...imported];
  }

  /** Implemented for every `T`, or only in its own file and for types that are not that file's. */
  private isExtensionTrait(trait: string, path: string): boolean {
    return remember(this.extensionTraits, `${trait} ${path}`, () => {
      const { definitions } = this.project.facts(path);
      const implementors = definitions
        .filter(
          ({ kind, bases }) => kind === "extension" && bases?.some((base) => lastName(base, definitions) === trait),
        )
        .map(({ name }) => name);
      if (implementors.some((name) => /^[A-Z]\w?$/.test(name))) return true;
      const isOwn = definitions.some(({ kind, name }) => kind === "class" && implementors.includes(name));
      if (implementors.length === 0 || isOwn) return false;
      return !this.project.sources.some((file) => file !== path && this.project.mentions(file, `${trait} for`));
    });
  }
}
