import { posix } from "node:path";
import type { Language } from "../language.js";
import { BREAK_RULES } from "./break-rules.js";

// Build tools keep tests in source sets of their own, so a `LoadTest` under `src/main` is production code.
export const TEST_SOURCE_SET = /(?:^|\/)(?:src\/(?:it|jmh|test\w*|\w+Tests?|[\w-]+-tests?)|javatests)\//;
const TEST_CLASS = /(?:^|\/)Test[A-Z]\w*\.java$|(?:Tests?|TestCase|[a-z]IT)\.java$/;
const MAIN_SOURCE_SET = /(?:^|\/)src\/main\//;

// Where MyBatis projects keep their SQL.
const MAPPER = /(?:mapper|dao|repository)\.xml$|\/(?:mappers?|sqlmaps?|dao)\//i;

export const java: Language = {
  name: "Java",
  extensions: [".java"],
  family: "JVM",
  calledFrom: [".scala", ".groovy"],
  isTest: (path) => TEST_SOURCE_SET.test(path) || (TEST_CLASS.test(path) && !MAIN_SOURCE_SET.test(path)),
  isManifest: (path) => /(?:^|\/)(?:pom\.xml|build\.gradle(?:\.kts)?)$/.test(path),
  templates: {
    holds: (path) => path.endsWith(".xml") && MAPPER.test(path),
    dependency: /mybatis/i,
    isEvident: (path) => /src\/main\/.*Mapper\.xml$/.test(path),
  },
  production: {
    roots: /(?:^|\/)src\/(?:main|\w+Main)\/(?:java|kotlin|scala|groovy)\//,
    ships: (path) => (TEST_SOURCE_SET.test(path) ? false : undefined),
    wordsOfUsers: (path, text) => [posix.parse(path).name, ...(/^package ([\w.]+)/m.exec(text)?.slice(1) ?? [])],
  },
  build: {
    settings: /(?:^|\/)pom\.xml$|\.gradle$/,
    dependencyLists: /(?:^|\/)libs\.versions\.toml$/,
    dependencies: [
      { files: /(?:^|\/)pom\.xml$/, lines: /<dependency>[^<]*(?:<(?!\/?dependency>)[^<]*)*/g },
      {
        files: /(?:^|\/)build\.gradle(?:\.kts)?$/,
        lines: /^[ \t]*(?:\w*[iI]mplementation|api|compileOnly|runtimeOnly)\b.*/gm,
      },
    ],
  },
  breakRules: BREAK_RULES,
  load: async () => (await import("./frontend.js")).loadFrontend(),
};
