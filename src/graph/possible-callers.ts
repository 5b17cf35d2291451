import type { Entity } from "../languages/entity.js";
import type { Codebase } from "./codebase.js";
import { nearestFirst } from "./nearness.js";

// These files are parsed for this count alone, and it earns no points.
const MAX_UNRELATED_FILES = 10;

/** How many symbols call a member of this name on a receiver whose type is unknown. */
export function countPossibleCallers(
  codebase: Codebase,
  method: Entity,
  certain: ReadonlySet<Entity>,
  name = method.name,
): number {
  if (method.kind !== "method" || method.definition.constructs) return 0;
  const search = codebase.searchFor(method.file);
  const files = search.project.filesMentioning(name, "production");
  const related = new Set(search.keepReaching(files, method));
  const unrelated = files.filter((file) => !related.has(file) && file.source.text.includes(`.${name}`));
  const callers = new Set<Entity>();
  for (const file of [...related, ...nearestFirst(unrelated, method.file).slice(0, MAX_UNRELATED_FILES)]) {
    for (const reference of file.source.referencesNamed(name)) {
      if (search.resolve(file, reference).possible) callers.add(file.symbolAt(reference.offset));
    }
  }
  return [...callers].filter((caller) => caller !== method && !caller.isTest && !certain.has(caller)).length;
}
