import { namedIn } from "../../graph/resolve/value.js";
import type { Binding, Reference, Wildcard } from "../../languages/facts.js";
import { contains } from "../../languages/toolkit/meaning/locals.js";
import { groupBy } from "../../model/collections.js";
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
import { conditionsAt } from "../symbols/own-code.js";
import { asExtension, meansTheSame, spell } from "./import-edits.js";

/** The symbols affected by an import that keeps its name, but has another condition or source, or is now only a type. */
export function editedImportForms(comparison: Comparison): SymbolPair[] {
  return editedFiles(comparison).flatMap((file) => [
    ...underOtherConditions(comparison, file),
    ...switchedToTypes(comparison, file),
    ...(redirectsUnnamed(comparison, file) ? [modulesOf(file)] : []),
  ]);
}

function usesOf(file: SourceFile, name: string): Reference[] {
  const references = file.source.referencesNamed(name).map(asExtension);
  return references.filter(({ kind, target }) => kind !== "import" && target.op === "name");
}

function usersOf(comparison: Comparison, file: SourceFile, uses: readonly Reference[]): SymbolPair[] {
  return uses.flatMap(({ offset }) => withSuccessor(comparison, file.symbolAt(offset)));
}

function underOtherConditions(comparison: Comparison, file: EditedFile): SymbolPair[] {
  const keyOf = (entry: Binding | Wildcard): string => `${"name" in entry ? entry.name : "*"} ${spell(entry.value)}`;
  const importsOf = ({ facts }: SourceFile) =>
    groupBy(
      [...facts.bindings, ...facts.wildcards].filter(({ visible }) => visible !== "outside"),
      keyOf,
    );
  const conditionsOf = (side: SourceFile, entries: readonly Wildcard[]): string => {
    const tests = entries.map(({ offset }) =>
      conditionsAt(side, offset)
        .map(({ text }) => text)
        .join(" "),
    );
    return [...new Set(tests)].sort().join("\n");
  };
  const now = importsOf(file.after);
  return [...importsOf(file.before)].flatMap(([key, entries]) => {
    const kept = now.get(key);
    if (!kept || conditionsOf(file.before, entries) === conditionsOf(file.after, kept)) return [];
    const users = usersOf(comparison, file.before, usesOf(file.before, key.slice(0, key.indexOf(" "))));
    return users.length > 0 ? users : [modulesOf(file)];
  });
}

function switchedToTypes(comparison: Comparison, file: EditedFile): SymbolPair[] {
  const { before, after } = file;
  const isTypeImport = (side: SourceFile, { offset }: Binding): boolean =>
    structureOf(side).typeImports?.some((span) => contains(span, offset)) ?? false;
  const { resolver } = comparison.base.searchFor(before);
  const { typeImportsUnchecked } = conventionsOf(before);
  const now = groupBy(after.facts.bindings, ({ name, visible }) => `${visible} ${name}`);
  return before.facts.bindings.flatMap((binding) => {
    const namesakes = now.get(`${binding.visible} ${binding.name}`) ?? [];
    if (namesakes.length !== 1 || isTypeImport(before, binding) === isTypeImport(after, namesakes[0] as Binding))
      return [];
    const named = namedIn(resolver.evaluateBinding(binding.value, resolver.frameOf(before)));
    const isValue = named.some(({ entity }) => entity.kind !== "type");
    if (binding.visible === "outside") return isValue ? [modulesOf(file)] : [];
    // What runs is judged on the side where the import is only a type.
    const side = isTypeImport(after, namesakes[0] as Binding) ? after : before;
    const isEvaluated = ({ kind, offset }: Reference): boolean => {
      const isRead = structureOf(side).evaluatedTypes?.some((span) => contains(span, offset)) ?? false;
      if (typeImportsUnchecked) return isRead || kind !== "type";
      // A library's name may be a class or only a type. In a constructor it is there to be injected.
      return isRead && (isValue || (named.length === 0 && Boolean(side.symbolAt(offset).definition.constructs)));
    };
    const users = new Set(
      usesOf(side, binding.name)
        .filter(isEvaluated)
        .map(({ offset }) => side.symbolAt(offset)),
    );
    return before.symbols
      .flatMap((symbol) => withSuccessor(comparison, symbol))
      .filter((pair) => users.has(side === after ? pair.after : pair.before));
  });
}

/** A name that the file never uses may still bring a trait's methods, or be passed on to other files. */
function redirectsUnnamed(comparison: Comparison, { before, after }: EditedFile): boolean {
  const sourcesOf = (file: SourceFile) => groupBy(file.facts.bindings, ({ name }) => name);
  const now = sourcesOf(after);
  const valueIn = (side: "base" | "head", file: SourceFile, { value }: Binding) => {
    const { resolver } = comparison[side].searchFor(file);
    return resolver.evaluateBinding(value, resolver.frameOf(file));
  };
  return [...sourcesOf(before)].some(([name, [old, second]]) => {
    const [current, another] = now.get(name) ?? [];
    if (!old || !current || second || another) return false;
    const [was, is] = [old, current].map(({ value }) => spell(value).replace(/^"node:/, '"'));
    if (was === is || usesOf(after, name).length > 0) return false;
    return meansTheSame(comparison, valueIn("base", before, old), valueIn("head", after, current)) === undefined;
  });
}
