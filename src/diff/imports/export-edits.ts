import type { Codebase } from "../../graph/codebase.js";
import { isKnown, namedIn, type Value } from "../../graph/resolve/value.js";
import type { Binding, Wildcard } from "../../languages/facts.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison, SymbolPair } from "../comparison.js";
import { meansTheSame, spell } from "./import-edits.js";

/** A name that a file no longer exports. */
export interface LostExport {
  file: SourceFile;
  name: string;
  /** What it stood for at the base. */
  symbols: Entity[];
}

export interface ExportEdits {
  lost: LostExport[];
  /** The modules with an export that now leads somewhere else. */
  modified: SymbolPair[];
  /** For a module at the head, the symbols that its edited exports stand for now. Their callers are its callers. */
  redirected: Map<Entity, Entity[]>;
}

/** Finds the re-exports that were dropped or now lead somewhere else. */
export function exportEdits(comparison: Comparison): ExportEdits {
  const edits: ExportEdits = { lost: [], modified: [], redirected: new Map() };
  for (const { before, after } of comparison.pairs) {
    if (!before || after?.source.problem !== undefined) continue;
    const advertised = new Set(after?.facts.advertised ?? before.facts.advertised);
    for (const name of before.facts.advertised?.filter((listed) => !advertised.has(listed)) ?? []) {
      edits.lost.push({ file: before, name, symbols: symbolsIn(exported(comparison.base, before, name)) });
    }
    for (const name of editedExports(comparison.base, before, after)) {
      const was = exported(comparison.base, before, name);
      const is = after && exported(comparison.head, after, name);
      if (!isKnown(was)) continue;
      if (!after || !is || is.is === "missing") edits.lost.push({ file: before, name, symbols: symbolsIn(was) });
      else if (meansTheSame(comparison, was, is) === false) {
        edits.modified.push({ before: before.module, after: after.module });
        edits.redirected.set(after.module, [...(edits.redirected.get(after.module) ?? []), ...symbolsIn(is)]);
      }
    }
  }
  return edits;
}

function symbolsIn(value: Value): Entity[] {
  return namedIn(value).flatMap(({ entity }) => (entity.isSymbol ? [entity] : []));
}

export function exported(codebase: Codebase, file: SourceFile, name: string): Value {
  return codebase.searchFor(file).resolver.names.inScope(file.module, name, "outside");
}

function editedExports(base: Codebase, before: SourceFile, after: SourceFile | undefined): Set<string> {
  const shown = ({ visible, within }: Wildcard): boolean => visible !== "inside" && within === undefined;
  const spellBinding = ({ name, value }: Binding): string => `${name} ${spell(value)}`;
  const inPlace = before.path === after?.path;
  const bindings = new Set(inPlace ? after.facts.bindings.filter(shown).map(spellBinding) : []);
  const wildcards = new Set(inPlace ? after.facts.wildcards.filter(shown).map(({ value }) => spell(value)) : []);
  const dropped = before.facts.wildcards.filter((wildcard) => shown(wildcard) && !wildcards.has(spell(wildcard.value)));
  return new Set([
    ...before.facts.bindings
      .filter((binding) => shown(binding) && !bindings.has(spellBinding(binding)))
      .map(({ name }) => name),
    ...namesThrough(base, before, dropped, new Set()),
  ]);
}

export function namesThrough(base: Codebase, file: SourceFile, wildcards: Wildcard[], seen: Set<SourceFile>): string[] {
  const { resolver, project } = base.searchFor(file);
  return wildcards.flatMap(({ value }) => {
    const from = resolver.evaluate(value, resolver.frameOf(file));
    const files = from.is === "module" ? from.module.files("").flatMap((path) => project.file(path) ?? []) : [];
    return files.flatMap((source) => {
      if (seen.has(source)) return [];
      seen.add(source);
      const { bindings, wildcards: further } = source.facts;
      const shown = further.filter(({ visible }) => visible !== "inside");
      return [
        ...source.module.memberNames,
        ...bindings.map(({ name }) => name),
        ...namesThrough(base, source, shown, seen),
      ];
    });
  });
}
