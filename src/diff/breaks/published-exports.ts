import type { Codebase } from "../../graph/codebase.js";
import { namedIn, type Value } from "../../graph/resolve/value.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison } from "../comparison.js";
import type { LostExport } from "../export-edits.js";

export interface WithdrawnExport {
  packageName: string;
  name: string;
  file: string;
}

/** Names that users of a published package could import at the base, and cannot at the head. */
export function withdrawnExports(comparison: Comparison, lost: readonly LostExport[]): WithdrawnExport[] {
  const candidates = comparison.changes.flatMap(({ before, after }): LostExport[] => {
    if (!before?.isTopLevel) return [];
    const kept = after?.id === before.id && after.definition.exported === before.definition.exported;
    return kept ? [] : [{ file: before.file, name: before.name, symbols: [before] }];
  });
  const withdrawn = new Map<string, WithdrawnExport>();
  for (const { file, name, symbols } of [...candidates, ...lost]) {
    const published = comparison.base.searchFor(file).project.modules.published?.(file.path);
    if (!published || !symbols.some((symbol) => isOffered(comparison.base, file, name, symbol))) continue;
    if (!isStillOffered(comparison.head, file, name)) {
      withdrawn.set(`${published.name} ${name}`, { packageName: published.name, name, file: file.path });
    }
  }
  return [...withdrawn.values()];
}

function offered(codebase: Codebase, file: SourceFile, name: string): Value[] {
  const search = codebase.languageSearch(file.path);
  const entries = search?.project.modules.published?.(file.path)?.entries ?? [];
  return search ? entries.map((entry) => search.resolver.names.inModule(entry, name)) : [];
}

function isOffered(base: Codebase, file: SourceFile, name: string, symbol: Entity): boolean {
  if (symbol.definition.internal) return false;
  return offered(base, file, name).some((value) => namedIn(value).some(({ entity }) => entity === symbol));
}

function isStillOffered(head: Codebase, file: SourceFile, name: string): boolean {
  return offered(head, file, name).some((value) => value.is !== "missing");
}
