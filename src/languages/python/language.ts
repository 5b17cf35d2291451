import type { Language } from "../language.js";

const TEST_FILE = /(?:^|\/)(?:test_[^/]*|[^/]*_tests?|tests|conftest)\.py$/;

const MANIFEST = /(?:^|\/)(?:pyproject\.toml|setup\.cfg|Pipfile|requirements[^/]*\.txt)$/;

export const python: Language = {
  name: "Python",
  extensions: [".py", ".pyi"],
  calledFrom: [".pyx"],
  isTest: (path) => TEST_FILE.test(path),
  isManifest: (path) => MANIFEST.test(path),
  load: async () => (await import("./frontend.js")).loadFrontend(),
};
