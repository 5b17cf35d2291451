import type { Language } from "../language.js";
import { folderOf, foldersAbove, inFolder } from "../toolkit/folders.js";
import { TOML_DEPENDENCIES } from "../toolkit/modules/toml-dependencies.js";
import { BREAK_RULES } from "./break-rules.js";
import { production } from "./production.js";

const TEST_FILE = /(?:^|\/)(?:test_[^/]*|[^/]*_tests?|tests|conftest)\.py$/;

const MANIFEST = /(?:^|\/)(?:pyproject\.toml|setup\.cfg|Pipfile|requirements[^/]*\.txt)$/;

// Django's and Jinja's. Under `resources/`, such a folder is a Java framework's.
const TEMPLATE = /(?:^|\/)(?:templates|jinja2)\/.*\.(?:html?|txt|xml|jinja2?|j2)$/;

export const python: Language = {
  name: "Python",
  extensions: [".py", ".pyi"],
  calledFrom: [".pyx"],
  isTest: (path) => TEST_FILE.test(path),
  isManifest: (path) => MANIFEST.test(path),
  templates: {
    holds: (path) => TEMPLATE.test(path) && !path.includes("/resources/"),
    dependency: /\b(?:django|flask|jinja2|quart)\b|fastapi\[/i,
    isEvident: (path, has) => foldersAbove(folderOf(path)).some((folder) => has(inFolder(folder, "manage.py"))),
  },
  production,
  build: {
    scripts: /^(?:setup|noxfile)\.py$/,
    settings: /(?:^|\/)requirements[^/]*$/,
    dependencyLists: /(?:^|\/)requirements[\w.-]*\.txt$/,
    dependencies: [{ files: /(?:^|\/)pyproject\.toml$/, lines: TOML_DEPENDENCIES }],
  },
  breakRules: BREAK_RULES,
  load: async () => (await import("./frontend.js")).loadFrontend(),
};
