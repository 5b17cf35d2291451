import { GLOB_IMPORT, lastName } from "../../languages/expression.js";
import type { Reference } from "../../languages/facts.js";
import type { Sought } from "../../languages/frontend.js";
import type { Offer } from "../../languages/modules.js";
import { remember } from "../../model/collections.js";
import type { Edge } from "../../model/symbol.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { LanguageProject, Reach } from "../language-project.js";
import { bindingsNamed, mentionsInUnparsed } from "../resolve/names.js";
import { canOverride, dispatchesTo, type Resolution, resolveReference, type Target } from "../resolve/resolution.js";
import { Resolver } from "../resolve/resolver.js";
import { wordsOfUnspoken } from "../resolve/unspoken.js";
import { namedIn } from "../resolve/value.js";
import { aliasesIn, classesBasedOn, thoseConstructing } from "./constructor-names.js";
import { ImportGraph } from "./import-graph.js";
import { MentionFilter } from "./mention-filter.js";
import { type FileFilter, type Meaning, NamesakeIndex } from "./namesake-index.js";
import { type BaseFilter, TypeHolders } from "./type-holders.js";
import { UnnamedUses } from "./unnamed-uses.js";

/** One reference that leads to a symbol. */
export interface Use {
  file: SourceFile;
  reference: Reference;
  to: Entity;
  /** What the reference itself resolved to. It differs from `to` for a dispatch. */
  target: Target;
}

/** A name under which a symbol can be written. */
export interface Key {
  name: string;
  /** What to search other files for: nothing when none of them can name it. */
  words: string[];
  /** What bears the name: the symbol, or for a constructor a class that has it. */
  carrier: Entity;
  /** For a default export, which has no name to search for: the file whose importers are read instead. */
  exporter?: SourceFile | undefined;
  /** Files use it without an import of its carrier. */
  needsNoImport?: boolean;
  /** Only the family's other languages use this name. */
  isForeign?: boolean;
}

export interface SearchResult {
  uses: Use[];
  /** Files that name the symbol where they could not be parsed. */
  blind: SourceFile[];
  keys: Key[];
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
  readonly mentions = new MentionFilter();
  private readonly holders: TypeHolders;
  private readonly unnamed: UnnamedUses;
  private readonly resolutions = new Map<Reference, Map<SourceFile, Resolution>>();
  private readonly indexes = new Map<string, NamesakeIndex>();

  constructor(readonly project: LanguageProject) {
    this.resolver = new Resolver(project);
    this.holders = new TypeHolders(this.resolver);
    this.unnamed = new UnnamedUses(this.resolver);
    this.imports = project.frontends.every(({ scanImports }) => scanImports) ? new ImportGraph(project) : undefined;
  }

  resolve(file: SourceFile, reference: Reference): Resolution {
    // Files with the same bytes share their references.
    const byFile = remember(this.resolutions, reference, () => new Map<SourceFile, Resolution>());
    return remember(byFile, file, () => resolveReference(this.resolver, file, reference));
  }

  /**
   * Aliases and subclasses met on the way add keys.
   * @param through Calls that dispatch through other bases than these may be left out.
   */
  usesOf(symbol: Entity, reach: Reach | "own-file", through?: BaseFilter): SearchResult {
    const result: SearchResult = { uses: [], blind: [], keys: [] };
    const known = new Set<string>();
    const isNew = (identity: string): boolean => known.size < known.add(identity).size;
    const addKey = (name: string, exporter: SourceFile, carrier: Entity): void => {
      const words = isConfined(carrier) ? [] : wordsFor(name, carrier.file);
      const key = { name, words, carrier, exporter: this.resolver.names.isDefaultExport(name) ? exporter : undefined };
      if (isNew(`key ${name} ${carrier.id} ${key.exporter?.path}`)) result.keys.push(key);
    };
    const addFrameworkKey = ({ name, words }: Pick<Offer, "name" | "words">, carrier: Entity): void => {
      const key = { name, words: [...words], carrier, needsNoImport: true };
      if (isNew(`framework ${name} ${words} ${carrier.id}`)) result.keys.push(key);
    };
    const owner = symbol.definition.constructs ? this.resolver.hierarchy.ownerOf(symbol) : undefined;
    if (symbol.kind === "route" || symbol.kind === "module") return result;
    for (const carrier of owner ? [symbol, owner] : [symbol]) addKey(carrier.name, carrier.file, carrier);
    for (const { name, runs } of symbol.kind === "method" ? symbol.file.facts.definitions : []) {
      if (runs === symbol.index) addFrameworkKey({ name, words: [name.replace(/^\W/, "")] }, symbol);
    }
    for (const name of this.project.frontends.length > 1 ? (symbol.definition.foreignNames ?? []) : []) {
      if (name !== symbol.name && !isConfined(symbol))
        result.keys.push({ name, words: [name], carrier: symbol, isForeign: true });
    }
    if (symbol.definition.unspoken)
      addFrameworkKey({ name: symbol.name, words: wordsOfUnspoken(this.resolver, symbol) }, symbol);
    // The members of an offered class are reached by its offered name too, as `transform` is by a pipe's.
    const type = symbol.kind === "method" ? symbol.parent : undefined;
    for (const { words } of type ? this.offersOf(symbol.file, type) : [])
      addFrameworkKey({ name: symbol.name, words }, symbol);
    if (reach !== "own-file") for (const way of this.unnamed.namesFor(symbol)) addFrameworkKey(way, symbol);
    for (const key of result.keys) {
      const { carrier } = key;
      const others = reach === "own-file" ? [] : this.otherFilesFor(symbol, key, reach, through);
      for (const file of [carrier.file, ...others]) {
        const names = localNames(file, key.name);
        for (const offer of this.offersOf(file, carrier)) addFrameworkKey(offer, carrier);
        // Only a subclass calls its parent's constructor, and its file names the class, an alias or an heir.
        for (const name of owner ? [...names, symbol.name] : names) {
          if (this.exportedAs(file, name).includes(carrier)) addKey(name, file, carrier);
          if ((reach !== "own-file" && !this.project.covers(reach, file)) || !isNew(`file ${name} ${file.path}`))
            continue;
          for (const use of this.usesIn(file, name, symbol)) result.uses.push(use);
          if (this.isBlind(file, name, key)) result.blind.push(file);
        }
        for (const next of owner ? [...this.heirsIn(file, names, symbol), ...aliasesIn(file, names)] : [])
          addKey(next.name, next.file, next);
      }
    }
    return { ...result, blind: result.blind.concat(isConfined(symbol) ? [] : this.foreignUsersOf(symbol)) };
  }

  /** The files in a language that is not read which hold its name, and for a member a word for its type. */
  private foreignUsersOf({ name, parent, file }: Entity): SourceFile[] {
    const owners = parent?.parent ? (file.frontend?.ownerWords?.(parent.name, name) ?? [parent.name]) : [name];
    return [...new Set(owners.flatMap((owner) => this.project.foreignFilesMentioning([name, owner])))];
  }

  /** The files in which the key may stand for its carrier, judged by their text alone. */
  filesFor(key: Key, reach: Reach): readonly SourceFile[] {
    if (key.exporter && this.imports) {
      const importers = this.imports.importersOf(key.exporter, this.project.filesIn(reach));
      // As the member of a class, an object or a namespace it is written out, at any distance from its file.
      const written = key.carrier.isTopLevel ? `.${key.name}` : key.name;
      return [...new Set([...importers, ...this.project.filesMentioning(written, reach)])];
    }
    return this.filesHolding(key.words, reach);
  }

  /** The index of a name in the files that hold one of its `words`. */
  indexOf(name: string, reach: Reach, words: readonly string[] = [name]): NamesakeIndex {
    const create = (): NamesakeIndex => this.indexAmong(name, this.filesHolding(words, reach));
    return remember(this.indexes, `${reach} ${name} ${words}`, create);
  }

  /** A new index of a name in these files, which may be another snapshot's. */
  indexAmong(name: string, files: readonly SourceFile[]): NamesakeIndex {
    return new NamesakeIndex(files, this.resolver.hierarchy, (file) => this.meaningIn(file, name));
  }

  usesIn(file: SourceFile, name: string, symbol: Entity): Use[] {
    return file.source.referencesNamed(name).flatMap((reference) => {
      const resolution = this.resolve(file, reference);
      const { targets } = resolution;
      const target =
        targets.find(({ entity }) => entity === symbol) ??
        targets.find((found) => dispatchesTo(this.resolver, found, symbol));
      if (target) return [{ file, reference, to: symbol, target }];
      return this.unnamedUses(file, reference, resolution).find(({ to }) => to === symbol) ?? [];
    });
  }

  /** What the reference runs without resolving to it. Each counts as a dispatch. */
  unnamedUses(file: SourceFile, reference: Reference, resolution: Resolution): Use[] {
    return this.unnamed.of(file, reference, resolution).map(({ to, through }) => {
      const target = { entity: through, virtualOn: undefined, receiverArguments: 0 };
      return { file, reference, to, target };
    });
  }

  /** Drops the files from which no chain of imports leads to the symbol or to a method that it overrides. */
  keepReaching(files: readonly SourceFile[], symbol: Entity): readonly SourceFile[] {
    const { modules } = this.project;
    if (!this.imports)
      return files.filter(({ path }) => modules.mayName?.(path, symbol.file.path, symbol.definition) ?? true);
    const owner = symbol.isTopLevel ? undefined : this.resolver.hierarchy.ownerOf(symbol);
    const types = !owner ? [] : canOverride(symbol) ? [...this.resolver.hierarchy.ancestorsOf(owner)] : [owner];
    return this.imports.keepReaching(files, [...new Set([symbol, ...types].map((entity) => entity.file))]);
  }

  /** Also drops those that do not write its namespace, or can get hold of no type that has it as a member. */
  keepUsing(files: readonly SourceFile[], symbol: Entity, reach: Reach, through?: BaseFilter): readonly SourceFile[] {
    const { project } = this;
    const namespace = project.platform.writtenNamespaces && symbol.isTopLevel ? symbol.definition.namespace : undefined;
    const parts = namespace ? namespace.split(".") : [];
    const naming = files.filter(
      ({ path, templateOf }) => templateOf || parts.every((it) => project.mentions(path, it)),
    );
    return this.holders.keepHolding(this.keepReaching(naming, symbol), symbol, reach, through);
  }

  /**
   * Drops the files that can get hold of no value whose method this may be. A library's base may lead anywhere.
   * @param naming All files that hold the name. They decide whether it pays, so that earlier searches do not.
   */
  keepHolding(files: readonly SourceFile[], method: Entity, naming: readonly SourceFile[]): readonly SourceFile[] {
    if (files.length === 0) return files;
    const holders = new Set(this.holders.keepHolding(naming, method, "production"));
    const holding = files.filter((file) => holders.has(file));
    return holding.length < files.length && this.holders.hasLibraryBase(method) ? files : holding;
  }

  /** The names under which this file has a framework offer the symbol. */
  offersOf(file: SourceFile, symbol: Entity): Offer[] {
    const leadsToIt = (offer: Offer): boolean =>
      namedIn(this.resolver.names.offeredBy(offer)).some(({ entity }) => entity === symbol);
    return this.project.offers.madeBy(file.path).filter(leadsToIt);
  }

  private filesHolding(words: readonly string[], reach: Reach): readonly SourceFile[] {
    const [first = [], ...others] = words.map((word) => this.project.filesMentioning(word, reach));
    return others.length === 0 ? first : [...new Set([first, ...others].flat())];
  }

  /** The files that `usesOf` has to look through for a key, besides its carrier's own. */
  private otherFilesFor(symbol: Entity, key: Key, reach: Reach, through?: BaseFilter): readonly SourceFile[] {
    const { name, words, carrier } = key;
    const keep: FileFilter = (files) => {
      const others = files.filter((file) =>
        key.isForeign ? file.language !== carrier.file.language : file !== carrier.file,
      );
      if (key.needsNoImport) return this.mentions.keepReferring(others, words, soughtBy(key));
      const naming = symbol.definition.constructs ? thoseConstructing(others, name, carrier) : others;
      const using = this.keepUsing(naming, carrier, reach, through);
      return this.mentions.keepReferring(using, words, soughtBy(key));
    };
    if (key.exporter) return keep(this.filesFor(key, reach));
    return this.indexOf(name, reach, words).filesFor(symbol, carrier, keep);
  }

  /** All that `usesOf` could find under this name in the file, for whichever symbol. */
  private meaningIn(file: SourceFile, written: string): Meaning {
    const names = localNames(file, written);
    const references = [...names].flatMap((name) => file.source.referencesNamed(name));
    const resolutions = references.map((reference) => this.resolve(file, reference));
    const targets = resolutions.flatMap((resolution) => resolution.targets);
    const unnamed = references.flatMap((reference) => this.unnamed.of(file, reference, this.resolve(file, reference)));
    const exported = [...names].flatMap((name) => this.exportedAs(file, name));
    return {
      entities: [...targets.map(({ entity }) => entity), ...unnamed.map(({ to }) => to), ...exported],
      receivers: targets.flatMap(({ virtualOn }) => virtualOn ?? []),
      concernsAll:
        [...names].some((name) => this.isBlind(file, name)) ||
        this.project.offers.madeBy(file.path).length > 0 ||
        classesBasedOn(file, names).length > 0,
      isUnresolved: resolutions.some(({ possible, missing }) => possible || missing),
    };
  }

  private isBlind(file: SourceFile, name: string, key?: Key): boolean {
    // A glob in a file that cannot be read would cast doubt on every symbol.
    if (key?.needsNoImport && name === GLOB_IMPORT.name) return false;
    if (file.source.problem !== undefined || mentionsInUnparsed(file, name)) return true;
    return file.source.referencesNamed(name).some((reference) => this.resolve(file, reference).abandoned);
  }

  /** What the file exports under this name. */
  private exportedAs(file: SourceFile, name: string): Entity[] {
    const frame = this.resolver.frameOf(file);
    return bindingsNamed(file, name).flatMap((binding) => {
      if (binding.visible === "inside") return [];
      const value = this.resolver.evaluateBinding(binding.value, frame);
      const bound = value.is === "module" ? this.resolver.names.defaultOf(value.module) : value;
      return namedIn(bound).map(({ entity }) => entity);
    });
  }

  /** The classes in a file that may inherit this constructor from a base written as one of `names`. */
  private heirsIn(file: SourceFile, names: ReadonlySet<string>, construct: Entity): Entity[] {
    return classesBasedOn(file, names).filter((heir) => {
      const constructors = this.resolver.hierarchy.constructorsOf(heir);
      // None is known behind an alias.
      return constructors.length === 0 || constructors.includes(construct);
    });
  }
}

/** Every file that uses this name of a symbol in `home` holds one of these. */
export function wordsFor(name: string, { frontend }: SourceFile): string[] {
  return [...new Set([name, frontend?.shortName?.(name) || name, ...(frontend?.spellings?.(name) ?? [])])];
}

function soughtBy({ carrier, needsNoImport }: Key): Sought {
  if (carrier.file.templateOf && carrier.isTopLevel) return "template";
  if (needsNoImport) return "indirect";
  if (carrier.isType) return "type";
  return carrier.kind === "method" ? "method" : "other";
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

/** Whether no other file can get hold of it: it is not exported, and its own file only ever calls it. */
function isConfined(symbol: Entity): boolean {
  const { confined, exported, namespace } = symbol.definition;
  if (confined && !symbol.definition.constructs) return true;
  if (!symbol.isTopLevel || exported || namespace !== undefined || symbol.kind === "class") return false;
  const { file, name } = symbol;
  const isBound = file.facts.bindings.some(({ value }) => lastName(value, file.facts.definitions) === name);
  return !isBound && file.source.referencesNamed(name).every(({ kind }) => kind === "call" || kind === "type");
}
