import type { Entity } from "../languages/entity.js";
import { DEFAULT_EXPORT, lastName } from "../languages/expression.js";
import type { Reference } from "../languages/facts.js";
import type { SourceFile } from "../languages/source-file.js";
import { remember } from "../model/collections.js";
import type { Edge } from "../model/symbol.js";
import { ImportGraph } from "./import-graph.js";
import type { LanguageProject } from "./language-project.js";
import { bindingsNamed, mentionsInUnparsed } from "./names.js";
import { canOverride, dispatchesTo, type Resolution, resolveReference, type Target } from "./resolution.js";
import { Resolver } from "./resolver.js";
import { namedIn } from "./value.js";

/** One reference that leads to a symbol. */
export interface Use {
  file: SourceFile;
  reference: Reference;
  to: Entity;
  /** What the reference itself resolved to. It differs from `to` for a dispatch. */
  target: Target;
}

/** A name under which a symbol can be written, and the files in which that may be so. */
interface Key {
  name: string;
  files: readonly SourceFile[];
}

export interface SearchResult {
  uses: Use[];
  /** Files that name the symbol where they could not be parsed. */
  blind: SourceFile[];
}

export function edgeOf({ file, reference, to, target }: Use): Edge | undefined {
  if (reference.kind === "import") return undefined;
  const edge = { from: file.symbolAt(reference.offset).id, to: to.id, line: file.source.lineAt(reference.offset) };
  if (target.entity !== to) return { ...edge, kind: "dispatch" };
  if (reference.kind === "type" || (to.kind === "type" && reference.kind !== "inherit")) {
    return { ...edge, kind: "reference", typeOnly: true };
  }
  return { ...edge, kind: reference.kind };
}

/** Finds the uses of a symbol by searching text for its names and resolving only the references that bear them. */
export class UseSearch {
  readonly resolver: Resolver;
  readonly imports: ImportGraph | undefined;
  private readonly resolutions = new Map<Reference, Map<SourceFile, Resolution>>();

  constructor(readonly project: LanguageProject) {
    this.resolver = new Resolver(project);
    this.imports = project.frontend.scanImports && new ImportGraph(project);
  }

  resolve(file: SourceFile, reference: Reference): Resolution {
    // Files with the same bytes share their references.
    const byFile = remember(this.resolutions, reference, () => new Map<SourceFile, Resolution>());
    return remember(byFile, file, () => resolveReference(this.resolver, file, reference));
  }

  /** @param include Which files to look in. */
  usesOf(symbol: Entity, include: (file: SourceFile) => boolean): SearchResult {
    const result: SearchResult = { uses: [], blind: [] };
    const seen = new Set<Reference | string>();
    this.followKeys(symbol, include, (file, name) => {
      if (seen.has(`${name} ${file.path}`)) return;
      seen.add(`${name} ${file.path}`);
      if (isBlind(file, name)) result.blind.push(file);
      for (const use of this.usesIn(file, name, symbol)) result.uses.push(use);
    });
    return result;
  }

  usesIn(file: SourceFile, name: string, symbol: Entity): Use[] {
    return file.source.referencesNamed(name).flatMap((reference) => {
      const { targets } = this.resolve(file, reference);
      const target =
        targets.find(({ entity }) => entity === symbol) ??
        targets.find((found) => dispatchesTo(this.resolver, found, symbol));
      return target ? [{ file, reference, to: symbol, target }] : [];
    });
  }

  /**
   * Visits each included file with each name that may stand for the symbol there, and returns those
   * names. Aliases and subclasses met on the way add names; files that are not included add none.
   */
  followKeys(
    symbol: Entity,
    include: (file: SourceFile) => boolean,
    visit: (file: SourceFile, name: string) => void,
  ): void {
    const owner = symbol.definition.constructs ? this.resolver.hierarchy.ownerOf(symbol) : undefined;
    const carriers = new Set(owner ? [symbol, owner] : [symbol]);
    for (const carrier of carriers) {
      const keys: Key[] = [{ name: carrier.name, files: this.firstFiles(carrier, include) }];
      const exported = new Set<string>();
      for (const key of keys) {
        for (const file of key.files) {
          const names = localNames(file, key.name);
          for (const name of names) {
            visit(file, name);
            if (!this.exportsAs(file, name, carrier) || (name === carrier.name && name !== DEFAULT_EXPORT)) continue;
            const identity = name === DEFAULT_EXPORT ? `${name} ${file.path}` : name;
            if (!exported.has(identity)) keys.push({ name, files: this.filesUsing(name, file, carrier, include) });
            exported.add(identity);
          }
          if (owner) for (const heir of this.heirsIn(file, names, symbol)) carriers.add(heir);
        }
      }
    }
  }

  /** Drops the files from which no chain of imports leads to the symbol or to a method that it overrides. */
  keepReaching(files: readonly SourceFile[], symbol: Entity): readonly SourceFile[] {
    if (!this.imports) return files;
    const owner = symbol.isTopLevel ? undefined : this.resolver.hierarchy.ownerOf(symbol);
    const types = !owner ? [] : canOverride(symbol) ? [...this.resolver.hierarchy.ancestorsOf(owner)] : [owner];
    return this.imports.keepReaching(files, [...new Set([symbol, ...types].map((entity) => entity.file))]);
  }

  private firstFiles(symbol: Entity, include: (file: SourceFile) => boolean): readonly SourceFile[] {
    if (symbol.kind === "route" || symbol.kind === "module") return [];
    const own = include(symbol.file) ? [symbol.file] : [];
    if (symbol.name === DEFAULT_EXPORT && symbol.isTopLevel && this.imports) return [symbol.file];
    if (isConfined(symbol)) return own;
    const others = this.project.filesMentioning(symbol.name).filter((file) => file !== symbol.file && include(file));
    return [symbol.file, ...this.keepReaching(others, symbol)];
  }

  private filesUsing(name: string, exporter: SourceFile, symbol: Entity, include: (file: SourceFile) => boolean) {
    if (name === DEFAULT_EXPORT && this.imports)
      return this.imports.importersOf(exporter, this.project.files.filter(include));
    return this.keepReaching(this.project.filesMentioning(name).filter(include), symbol);
  }

  private exportsAs(file: SourceFile, name: string, symbol: Entity): boolean {
    if (file === symbol.file && name === symbol.name && symbol.isTopLevel) return true;
    const frame = this.resolver.frameOf(file);
    return bindingsNamed(file, name).some((binding) => {
      if (binding.visible === "inside") return false;
      const value = this.resolver.evaluateBinding(binding.value, frame);
      const bound = value.is === "module" ? this.resolver.names.inModule(value.module, DEFAULT_EXPORT) : value;
      return namedIn(bound).some(({ entity }) => entity === symbol);
    });
  }

  /** The classes in a file that inherit this constructor from a base written as one of `names`. */
  private heirsIn(file: SourceFile, names: ReadonlySet<string>, construct: Entity): Entity[] {
    const { definitions } = file.facts;
    return file.entities.filter(
      (entity) =>
        entity.kind === "class" &&
        entity.definition.bases?.some((base) => names.has(lastName(base, definitions) ?? "")) &&
        this.resolver.hierarchy.constructorsOf(entity).includes(construct),
    );
  }
}

/** The name, and every name that the file's imports and exports give to it. */
export function localNames(file: SourceFile, name: string): Set<string> {
  const { bindings, definitions } = file.facts;
  const names = new Set([name]);
  for (const known of names) {
    for (const binding of bindings) if (lastName(binding.value, definitions) === known) names.add(binding.name);
  }
  return names;
}

function isBlind(file: SourceFile, name: string): boolean {
  return file.source.problem !== undefined || mentionsInUnparsed(file, name);
}

/** Whether no other file can get hold of it: it is not exported, and its own file only ever calls it. */
function isConfined(symbol: Entity): boolean {
  if (!symbol.isTopLevel || symbol.definition.exported || symbol.kind === "class") return false;
  const { file, name } = symbol;
  const isBound = file.facts.bindings.some(({ value }) => lastName(value, file.facts.definitions) === name);
  return !isBound && file.source.referencesNamed(name).every(({ kind }) => kind === "call" || kind === "type");
}
