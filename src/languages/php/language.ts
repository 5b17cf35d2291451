import { posix } from "node:path";
import type { Language } from "../language.js";
import { BREAK_RULES } from "./break-rules.js";

// PHPUnit and Pest look for `*Test.php`, and Codeception for `*Cest.php`.
const TEST_FILE = /[a-z\d](?:Test|Cest)\.php$|(?:^|\/)spec\/.*Spec\.php$/;

export const php: Language = {
  name: "PHP",
  extensions: [".php"],
  isTest: (path) => TEST_FILE.test(path),
  isManifest: (path) => posix.basename(path) === "composer.json",
  templates: { holds: (path) => path.endsWith(".blade.php"), isEvident: () => true },
  production: {
    // Laravel takes in all that is below these.
    roots: /(?:^|\/)(?:app\/(?:Http|Models|Jobs)|resources\/views)\/(?=.*\.php$)/,
    wordsOfUsers: (path) => [posix.parse(path).name],
  },
  build: {
    scripts: /(?:^|\/)(?:\.php[-_]cs[\w.-]*|rector|ecs|deploy)\.php$/,
    settings: /\.(?:neon|xml)\.dist$|\.neon$/,
  },
  breakRules: BREAK_RULES,
  load: async () => (await import("./frontend.js")).loadFrontend(),
};
