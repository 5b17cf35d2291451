import { languageOf } from "../languages/registry.js";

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
const TEST =
  /(?:^|\/)(?:tests?|__tests__|specs?|e2e|fixtures|testdata)\/|(?:^|\/)test_[^/]*$|[._-](?:test|spec)s?\.\w+$/;
const NOT_CODE =
  /(?:^|\/)(?:\.[^/]*|[A-Z]+|setup\.py)$|^\.github\/|\.(?:mdx?|rst|adoc|txt|in|json[c5]?|ya?ml|toml|xml|cfg|ini|properties|pro|lockb?|mod|sum|snap|svg|png|jpe?g|gif)$/;

export function footprintOf(paths: readonly string[]): Footprint {
  const isTest = (path: string): boolean => TEST.test(path) || languageOf(path)?.isTest(path) === true;
  return {
    codeFiles: paths.filter((path) => !NOT_CODE.test(path) && !isTest(path)).length,
    hasTests: paths.some(isTest),
    hasChangelog: paths.some((path) => CHANGELOG.test(path)),
    fragmentTypes: paths.flatMap((path) => FRAGMENT.exec(path)?.[1] ?? []),
  };
}
