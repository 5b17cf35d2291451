import type { Codebase } from "../../graph/codebase.js";
import { bindingsNamed } from "../../graph/resolve/names.js";
import { namedIn, type Value } from "../../graph/resolve/value.js";
import type { Module } from "../../languages/modules.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison } from "../comparison.js";
import type { LostExport } from "../imports/export-edits.js";
import { rulesFor } from "./break-list.js";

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
  if (symbol.definition.internal || onlyLeaks(base, file, name)) return false;
  return offered(base, file, name).some((value) => namedIn(value).some(({ entity }) => entity === symbol));
}

function isStillOffered(head: Codebase, file: SourceFile, name: string): boolean {
  return offered(head, file, name).some((value) => value.is !== "missing");
}

/** Whether the package has the name only because a module imports it for its own use, and `import *` passes that on. */
function onlyLeaks(base: Codebase, file: SourceFile, name: string): boolean {
  const { leaksImports } = rulesFor(file);
  if (!leaksImports) return false;
  const { project, resolver } = base.searchFor(file);
  const seen = new Set<string>();
  const offers = (module: Module): boolean =>
    module.files(name).some((path) => {
      const home = project.file(path);
      if (!home || seen.size === seen.add(path).size) return false;
      if (home.module.membersNamed(name).length > 0 || home.facts.advertised?.includes(name)) return true;
      if (bindingsNamed(home, name).length > 0) return !leaksImports(path);
      const starred = home.facts.wildcards.map(({ value }) => resolver.evaluate(value, resolver.frameOf(home)));
      return starred.some((source) => source.is === "module" && offers(source.module));
    });
  return !project.modules.published?.(file.path)?.entries.some(offers);
}
