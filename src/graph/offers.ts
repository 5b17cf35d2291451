import type { Modules, Offer } from "../languages/modules.js";
import { nearestFiles } from "../languages/toolkit/modules/nearest-files.js";
import { groupBy } from "../model/collections.js";
import type { SourceFile } from "../source/source-file.js";

/** The names that a project's frameworks make usable without an import, indexed on first use. */
export class Offers {
  private indexes: Record<"byName" | "byPath", Map<string, Offer[]>> | undefined;

  constructor(private readonly modules: Modules) {}

  /** What the name means in this file. Of several projects that offer it, the nearest wins. */
  named(name: string, from: string): Offer[] {
    const namesakes = this.index.byName.get(name) ?? [];
    const inSight = namesakes.filter(({ scope }) => scope === "" || from.startsWith(`${scope}/`));
    const paths = inSight.map(({ path }) => path);
    const nearest = nearestFiles(paths, from);
    return inSight.filter(({ path }) => nearest.includes(path));
  }

  madeBy(path: string): readonly Offer[] {
    return this.index.byPath.get(path) ?? [];
  }

  /** The files that the build may import into this one, judged by its words. */
  autoImportedBy({ path, source }: SourceFile): string[] {
    if (!this.modules.autoImportsInto?.(path)) return [];
    const words = new Set(source.text.match(/[\w$]+/g));
    const offered = [...words].filter((word) => this.index.byName.has(word));
    return offered.flatMap((word) => this.named(word, path).map((offer) => offer.path));
  }

  private get index(): NonNullable<Offers["indexes"]> {
    if (this.indexes) return this.indexes;
    const offers = this.modules.offers?.() ?? [];
    this.indexes = { byName: groupBy(offers, ({ name }) => name), byPath: groupBy(offers, ({ path }) => path) };
    return this.indexes;
  }
}
