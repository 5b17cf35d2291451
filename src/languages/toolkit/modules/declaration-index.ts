import { groupBy, remember, sortedUnique } from "../../../model/collections.js";
import type { Declaration, Project } from "../../modules.js";
import { Namespaces } from "./namespaces.js";
import { nearestFiles } from "./nearest-files.js";

export interface Declared extends Declaration {
  path: string;
}

/** Which files may declare each name, going by their frontends' `scanDeclarations`. It parses none. */
export class DeclarationIndex {
  readonly namespaces = new Namespaces([""]);
  private readonly byName = new Map<string, Declared[]>();

  constructor(project: Project, paths: readonly string[]) {
    for (const path of paths) {
      for (const declaration of project.declarations(path)) {
        this.namespaces.add(declaration.namespace);
        remember(this.byName, declaration.name, () => []).push({ ...declaration, path });
      }
    }
  }

  named(name: string): readonly Declared[] {
    return this.byName.get(name) ?? [];
  }
}

/** Each once, in order. */
export function filesOf(declared: readonly Declared[]): string[] {
  return sortedUnique(declared.map(({ path }) => path));
}

/** Of the declarations that `identity` cannot tell apart, only the files nearest to `from`. */
export function nearestOf(declared: readonly Declared[], from: string, identity: (it: Declared) => unknown): string[] {
  const rivals = [...groupBy(declared, identity).values()];
  return sortedUnique(rivals.flatMap((group) => nearestFiles(filesOf(group), from)));
}
