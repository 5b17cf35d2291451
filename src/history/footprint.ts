import { FileKinds } from "../graph/file-kinds.js";

/** The kinds of file that a commit touched. */
export interface Footprint {
  codeFiles: number;
  hasTests: boolean;
  hasChangelog: boolean;
  /** The types in the names of its changelog fragments, as towncrier has them: `changelog/12.bugfix.rst`. */
  fragmentTypes: string[];
}

const CHANGELOG =
  /(?:^|\/)(?:change(?:s|log|set)|news|history|release[-_]?notes)(?:\.(?:md|rst|txt|adoc))?$|^\.?(?:changelog|changeset|news)[^/]*\//i;
const FRAGMENT = /(?:^|\/)(?:change|news)[\w.]*\/[^/.]+\.([a-z]+)(?:\.\d+)?(?:\.(?:rst|md))$/i;

export function footprintOf(paths: readonly string[]): Footprint {
  // By convention alone, since today's settings say nothing of the layout back then.
  const conventions = new FileKinds({ ignore: [], tests: [] });
  const kinds = paths.filter((path) => path !== "setup.py").map((path) => conventions.of(path));
  return {
    codeFiles: kinds.filter((kind) => kind === "source" || kind === "unsupported").length,
    hasTests: kinds.includes("test"),
    hasChangelog: paths.some((path) => CHANGELOG.test(path)),
    fragmentTypes: paths.flatMap((path) => FRAGMENT.exec(path)?.[1] ?? []),
  };
}
