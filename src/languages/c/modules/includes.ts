import { posix } from "node:path";
import { groupBy, remember } from "../../../model/collections.js";
import type { Project } from "../../modules.js";
import { nearestFiles } from "../../toolkit/modules/nearest-files.js";
import { SYSTEM_HEADER } from "../standard-library.js";

const INCLUDE = /^[ \t]*#[ \t]*include[ \t]*(["<][^">\n]{1,400}[">])/gm;

export function isHeader(path: string): boolean {
  return /\.h$/i.test(path);
}

/** Who includes whom. The include path is set by a build that is never run, so any folder may be on it. */
export class Includes {
  private readonly direct = new Map<string, string[]>();
  private readonly closures = new Map<string, ReadonlySet<string>>();
  private byName: Map<string, string[]> | undefined;

  constructor(private readonly project: Project) {}

  /** The file beside `from`, or else the nearest ones whose paths end like the specifier. */
  find(specifier: string, from: string): readonly string[] {
    const written = specifier.slice(1, -1).replaceAll("\\", "/");
    const isQuoted = specifier.startsWith('"');
    const beside = posix.join(posix.dirname(from), written);
    if (isQuoted && this.project.has(beside)) return [beside];
    const tail = posix.normalize(written).replace(/^(?:\.\.\/)+/, "");
    const ending = !isQuoted && SYSTEM_HEADER.test(tail) ? `/include/${tail}` : `/${tail}`;
    this.byName ??= groupBy(this.project.sources, (path) => posix.basename(path));
    const found = (this.byName.get(posix.basename(tail)) ?? []).filter(
      (path) => path !== from && `/${path}`.endsWith(ending),
    );
    return nearestFiles(withoutMocks(found, from, this.project), from);
  }

  /** The file and all that it includes, at any distance and under any condition. */
  closureOf(path: string): ReadonlySet<string> {
    return remember(this.closures, path, () => {
      const closure = new Set([path]);
      for (const file of closure) for (const included of this.includedBy(file)) closure.add(included);
      return closure;
    });
  }

  private includedBy(path: string): string[] {
    return remember(this.direct, path, () =>
      [...this.project.text(path).matchAll(INCLUDE)].flatMap((match) => this.find(match[1] as string, path)),
    );
  }
}

/** A test's stand-in is never built into the product. */
export function withoutMocks(paths: readonly string[], from: string, project: Project): readonly string[] {
  return project.isTest(from) ? paths : paths.filter((path) => !project.isTest(path));
}
