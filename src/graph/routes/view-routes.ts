import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Use, UseSearch } from "../search/use-search.js";
import type { Route } from "./route.js";
import type { RoutingFiles } from "./routing-files.js";

interface Table {
  search: UseSearch;
  files: RoutingFiles;
  viewRoutesIn(file: SourceFile): Route[];
}

/** The routes on which a framework calls this method of a class-based view: as their handler, or on the way to it. */
export function routesOfViewMethod(table: Table, method: Entity): Route[] {
  const { search, files } = table;
  if (method.kind !== "method" || !(method.definition.view?.actions || files.isViewMethod(method.name))) return [];
  const { hierarchy } = search.resolver;
  const owner = hierarchy.ownerOf(method);
  if (!owner || files.declaring.length === 0) return [];
  const naming = new Set(usesOfClass(search, owner).map(({ file }) => file));
  const routes = [...naming]
    .filter((file) => files.declaring.includes(file))
    .flatMap((file) => table.viewRoutesIn(file));
  const ofClass = routes.filter(({ view }) => view && hierarchy.ancestorsOf(view).has(owner));
  const handled = ofClass.filter(({ handler }) => handler?.name === method.name);
  return handled.length > 0 ? handled : ofClass;
}

/** Of the class and of those that inherit from it. */
export function usesOfClass(search: UseSearch, type: Entity | undefined): Use[] {
  const types = new Set(type ? [type] : []);
  const uses: Use[] = [];
  for (const current of types) {
    for (const use of search.usesOf(current, "production").uses) {
      uses.push(use);
      const user = use.file.symbolAt(use.reference.offset);
      if (use.reference.kind === "inherit" || user.definition.view?.standsFor) types.add(user);
    }
  }
  return uses;
}
