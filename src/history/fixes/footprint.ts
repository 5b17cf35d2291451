import type { FileEdit } from "../../git/log/commits.js";
import { LANGUAGES, languageOf } from "../../languages/registry.js";
import { FileKinds, isScored } from "../../source/file-kinds.js";

/** The kinds of file that a commit touched. */
export interface Footprint {
  /** Code that ships: not tests, examples, translations, styles or the build. */
  codeFiles: number;
  addsOrRemovesCode: boolean;
  hasDocs: boolean;
  hasBuildFiles: boolean;
  hasChangelog: boolean;
  /** The types in the names of its changelog fragments, as towncrier has them: `changelog/12.bugfix.rst`. */
  fragmentTypes: string[];
}

const CHANGELOG =
  /(?:^|\/)(?:change(?:s|log|set)|news|history|release[-_]?notes)(?:\.(?:md|rst|txt|adoc))?$|^\.?(?:changelog|changeset|news)[^/]*\//i;
const FRAGMENT = /(?:^|\/)(?:change|news)[\w.]*\/[^/.]+\.([a-z]+)(?:\.\d+)?(?:\.(?:rst|md))$/i;
const DOCUMENT = /\.(?:mdx?|rst|adoc)$/i;

// At the top level only, since `com/example/` and `src/docs/` are ordinary source.
const UNSHIPPED_FOLDER = /^_?(?:docs?|examples?|samples?|demos?|bench(?:marks?)?|\w+[-_]tests?|\.github)\//i;
const SETTINGS_IN_ANY_LANGUAGE = /^\.|(?:^|\/)Makefile$|\.(?:toml|cfg|ini|lock)$/;
const CONTAINER_FILE = /(?:^|[/.])(?:docker|container)file(?:[.-][\w.-]+)?$/i;
// Translations and styles that are written in a programming language: `languages/de-DE.js`, `dark.css.ts`.
const TEXT_OR_STYLE =
  /(?:^|\/)(?:(?:locales?|i18n|translations)\/[a-z]{2}|(?:locales?|i18n|translations|lang|languages|messages)\/[a-z]{2}[-_][A-Z]\w+)\.\w+$|\.(?:css|styles?)\.\w+$/;
const SHELL_SCRIPT = /\.(?:(?:ba|k|z)?sh|ps1|bat|cmd)$|(?:^|\/)[^/.]+$/;

function isContainerFile(path: string): boolean {
  return CONTAINER_FILE.test(path) && !languageOf(path);
}

function isBuildScript(path: string): boolean {
  return isContainerFile(path) || LANGUAGES.some(({ build }) => build?.scripts?.test(path));
}

function isBuildSetting(path: string): boolean {
  return SETTINGS_IN_ANY_LANGUAGE.test(path) || LANGUAGES.some(({ build }) => build?.settings?.test(path));
}

export function footprintOf(edits: readonly FileEdit[]): Footprint {
  // By convention alone, since today's settings say nothing of the layout back then.
  const conventions = new FileKinds({ ignore: [], tests: [] });
  const paths = edits.map(({ path }) => path);
  // A script that changes together with a container's recipe is a step of that recipe.
  const editsContainer = paths.some(isContainerFile);
  const builds = (path: string): boolean => isBuildScript(path) || (editsContainer && SHELL_SCRIPT.test(path));
  const code = edits.filter(
    ({ path }) =>
      !UNSHIPPED_FOLDER.test(path) && !builds(path) && !TEXT_OR_STYLE.test(path) && isScored(conventions.of(path)),
  );
  return {
    codeFiles: code.length,
    addsOrRemovesCode: code.some(({ before, after }) => before === undefined || after === undefined),
    hasDocs: paths.some((path) => DOCUMENT.test(path) && !CHANGELOG.test(path)),
    hasBuildFiles: paths.some((path) => isBuildScript(path) || isBuildSetting(path)),
    hasChangelog: paths.some((path) => CHANGELOG.test(path)),
    fragmentTypes: paths.flatMap((path) => FRAGMENT.exec(path)?.[1] ?? []),
  };
}
