import type { Codebase } from "../../graph/codebase.js";
import { namedIn, type Value } from "../../graph/resolve/value.js";
import type { Step } from "../../languages/meaning.js";
import { contains } from "../../languages/toolkit/meaning/locals.js";
import type { SourceFile } from "../../source/source-file.js";
import { namesThrough } from "../imports/export-edits.js";
import { spell } from "../imports/import-edits.js";

/** The names that exist only after a step, each with a text that tells its value from another. */
export function boundNames(codebase: Codebase, file: SourceFile, step: Step): Map<string, string> {
  if (step.binds) return new Map(step.binds.map((name) => [name, `${step.start}`]));
  const { resolver } = codebase.searchFor(file);
  const frame = resolver.frameOf(file);
  const names = new Map<string, string>();
  for (const wildcard of file.facts.wildcards.filter(({ offset }) => offset > 0 && contains(step, offset))) {
    const from = resolver.evaluate(wildcard.value, frame);
    if (from.is !== "module") continue;
    for (const name of namesThrough(codebase, file, [wildcard], new Set())) {
      const ids = idsIn(resolver.names.inModule(from.module, name));
      if (ids) names.set(name, ids);
    }
  }
  for (const { name, value, offset, visible } of file.facts.bindings) {
    if (visible === "outside" || !contains(step, offset)) continue;
    names.set(name, idsIn(resolver.evaluateBinding(value, frame)) || spell(value));
  }
  const own = file.symbolAt(step.start);
  const defined = file.entities.filter((entity) => entity.isTopLevel && contains(step, entity.definition.start));
  const isOwnDefinition = own.kind !== "module" && own.definition.end <= step.end + 1;
  for (const { name, id } of isOwnDefinition ? [own, ...defined] : defined) names.set(name, id);
  return names;
}

function idsIn(value: Value): string {
  return namedIn(value)
    .map(({ entity }) => entity.id)
    .join();
}
