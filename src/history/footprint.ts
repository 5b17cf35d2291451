import { FileKinds, isScored } from "../graph/file-kinds.js";

/** The kinds of file that a commit touched. */
export interface Footprint {
  /** Code that ships: not tests, examples or the build. */
  codeFiles: number;
  hasTests: boolean;
  hasChangelog: boolean;
  /** The types in the names of its changelog fragments, as towncrier has them: `changelog/12.bugfix.rst`. */
  fragmentTypes: string[];
}

const CHANGELOG =
  /(?:^|\/)(?:change(?:s|log|set)|news|history|release[-_]?notes)(?:\.(?:md|rst|txt|adoc))?$|^\.?(?:changelog|changeset|news)[^/]*\//i;
const FRAGMENT = /(?:^|\/)(?:change|news)[\w.]*\/[^/.]+\.([a-z]+)(?:\.\d+)?(?:\.(?:rst|md))$/i;

// At the top level only, since `com/example/` and `src/docs/` are ordinary source.
const UNSHIPPED_FOLDER = /^_?(?:docs?|examples?|samples?|demos?|bench(?:marks?)?|\w+[-_]tests?|\.github)\//i;
const BUILD_SCRIPT = /^(?:(?:setup|noxfile)\.py|[\w.-]+\.config\.[cm]?[jt]s)$/;

export function footprintOf(paths: readonly string[]): Footprint {
  // By convention alone, since today's settings say nothing of the layout back then.
  const conventions = new FileKinds({ ignore: [], tests: [] });
  const shipped = paths.filter((path) => !UNSHIPPED_FOLDER.test(path) && !BUILD_SCRIPT.test(path));
  return {
    codeFiles: shipped.filter((path) => isScored(conventions.of(path))).length,
    hasTests: paths.some((path) => conventions.of(path) === "test"),
    hasChangelog: paths.some((path) => CHANGELOG.test(path)),
    fragmentTypes: paths.flatMap((path) => FRAGMENT.exec(path)?.[1] ?? []),
  };
}
