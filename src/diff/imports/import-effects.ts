import type { Codebase } from "../../graph/codebase.js";
import { lastName } from "../../languages/expression.js";
import type { Reference } from "../../languages/facts.js";
import { sortedUnique } from "../../model/collections.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison, SymbolPair } from "../comparison.js";
import {
  conventionsOf,
  type EditedFile,
  editedFiles,
  modulesOf,
  structureOf,
  withSuccessor,
} from "../meaning/structure.js";

/** The symbols that gained or lost an import which is there for what loading it does. */
export function editedEffectImports(comparison: Comparison): SymbolPair[] {
  return editedFiles(comparison).flatMap((file) => {
    const { base, head } = comparison;
    const { before, after } = file;
    const [was, is] = [loadedBy(base, before), loadedBy(head, after)];
    const dropped = was.filter(({ loaded }) => !is.some((now) => now.loaded === comparison.headFileOf(loaded)));
    const gained = is.filter(({ loaded }) => !was.some((old) => comparison.headFileOf(old.loaded) === loaded));
    const losers = dropped
      .filter((load) => isForEffect(base, before, load))
      .map(({ reference }) => before.symbolAt(reference.offset));
    if (losers.length > 0) return losers.flatMap((symbol) => withSuccessor(comparison, symbol));
    return gained.some((load) => isForEffect(head, after, load)) ||
      declaredEffectsDiffer(file) ||
      inclusionsDiffer(comparison, file)
      ? [modulesOf(file)]
      : [];
  });
}

interface Load {
  reference: Reference;
  loaded: SourceFile;
  /** It imports the module itself, rather than a name in it. */
  whole: boolean;
}

/** Only where an import runs the file that it names. */
function loadedBy(codebase: Codebase, file: SourceFile): Load[] {
  const { resolver, project, imports } = codebase.searchFor(file);
  if (!imports) return [];
  const frame = resolver.frameOf(file);
  return file.source.references.flatMap((reference) => {
    const { kind, target } = reference;
    const source = target.op === "member" ? target.of : target;
    if (kind !== "import" || source.op !== "module") return [];
    const from = resolver.evaluateBinding(source, frame);
    if (from.is !== "module") return [];
    const child = target.op === "member" ? from.module.child?.(target.name) : undefined;
    const files = (child ?? from.module).files("").flatMap((path) => project.file(path) ?? []);
    return files.map((loaded) => ({ reference, loaded, whole: child !== undefined || target === source }));
  });
}

/** An unused name is a leftover, unless nothing else loads the file that it comes from. */
function isForEffect(codebase: Codebase, file: SourceFile, { reference, loaded, whole }: Load): boolean {
  const { bindings, definitions } = file.facts;
  const local =
    bindings.find(({ offset }) => offset === reference.offset)?.name ?? lastName(reference.target, definitions);
  if (file.source.tokens.some(({ text }) => text === local)) return false;
  if (!actsOnLoading(loaded) && !mayRegisterClasses(loaded)) return false;
  const { imports, project } = codebase.searchFor(file);
  const importers = whole ? [] : (imports?.importersOf(loaded, project.filesIn("production")) ?? []);
  return importers.every((importer) => importer === file);
}

/** As the base of a database's models does. */
function mayRegisterClasses(file: SourceFile): boolean {
  const { basesSeeSubclasses, plainBases } = conventionsOf(file);
  if (!basesSeeSubclasses) return false;
  const { definitions } = file.facts;
  const names = definitions.flatMap(({ bases = [] }) => bases.flatMap((base) => lastName(base, definitions) ?? []));
  return names.some((name) => !plainBases?.test(name) && !file.frontend?.globals.has(name));
}

function actsOnLoading(file: SourceFile): boolean {
  const { sequences = [], annotated = [] } = structureOf(file);
  const acts = sequences
    .flat()
    .some(({ effect, start }) => effect === "acts" && file.symbolAt(start).kind === "module");
  return acts || annotated.length > 0 || file.symbols.some(({ kind }) => kind === "route");
}

/** An import that stays, and only gains or loses its mark or its last use, is loaded as before. */
function declaredEffectsDiffer({ before, after }: EditedFile): boolean {
  const isDropped = (from: SourceFile, to: SourceFile): boolean => {
    const { effectImports = [], sequences = [] } = structureOf(to);
    const kept = [
      ...effectImports,
      ...sequences.flat().map(({ key }) => key),
      ...to.facts.bindings.map(({ name }) => name),
    ];
    return structureOf(from).effectImports?.some((path) => !kept.includes(path)) ?? false;
  };
  return isDropped(before, after) || isDropped(after, before);
}

/** Whether a file that is there on both sides joins or leaves the build. */
function inclusionsDiffer({ base, head }: Comparison, { before, after }: EditedFile): boolean {
  const includedBy = (codebase: Codebase, file: SourceFile): string => {
    const { resolver } = codebase.searchFor(file);
    const { inclusions = [] } = structureOf(file);
    const paths = file.facts.bindings.flatMap(({ offset, value }) => {
      const module = inclusions.includes(offset) ? resolver.evaluateBinding(value, resolver.frameOf(file)) : undefined;
      return module?.is === "module" ? module.module.files("") : [];
    });
    const isKept = (path: string): boolean =>
      [base, head].every((side) => side.file(path) && side.kindOf(path) !== "test");
    return sortedUnique(paths.filter(isKept)).join("\n");
  };
  return includedBy(base, before) !== includedBy(head, after);
}
