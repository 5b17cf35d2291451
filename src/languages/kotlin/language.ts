import { java, TEST_SOURCE_SET } from "../java/language.js";
import type { Language } from "../language.js";
import { BREAK_RULES } from "./break-rules.js";

// Outside a source set, only a file's name tells.
const TEST_CLASS = /(?:Tests?|TestCase|[a-z]IT)\.kt$/;
const MAIN_SOURCE_SET = /(?:^|\/)src\/(?:main|\w+Main)\//;

/** Scripts, which end in `.kts`, are not read. The builds that both languages share are described by Java. */
export const kotlin: Language = {
  name: "Kotlin",
  extensions: [".kt"],
  family: "JVM",
  isTest: (path) => TEST_SOURCE_SET.test(path) || (TEST_CLASS.test(path) && !MAIN_SOURCE_SET.test(path)),
  isManifest: java.isManifest,
  production: { ...java.production, wordsOfUsers: (_path, text) => /^package ([\w.]+)/m.exec(text)?.slice(1) ?? [] },
  build: { scripts: /(?:^|\/)(?:buildSrc|build-logic)\/.*\.kt$/ },
  breakRules: BREAK_RULES,
  load: async () => (await import("./frontend.js")).loadFrontend(),
};
