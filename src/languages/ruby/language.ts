import type { Language } from "../language.js";
import { BREAK_RULES } from "./break-rules.js";
import { RAILS_PRODUCTION, VIEWS } from "./frameworks/rails.js";

const TEST_FILE = /(?:^|\/)(?:spec|features\/(?:step_definitions|support))\/|_(?:spec|test)\.rb$/;

export const ruby: Language = {
  name: "Ruby",
  extensions: [".rb", ".rake", ".ru"],
  calledFrom: [".haml", ".slim"],
  isTest: (path) => TEST_FILE.test(path),
  isManifest: (path) => /(?:^|\/)Gemfile$|\.gemspec$/.test(path),
  templates: VIEWS,
  production: {
    ...RAILS_PRODUCTION,
    wordsOfUsers: (_path, text) =>
      [...text.matchAll(/^[ \t]*(?:class|module) (?:\w+::)*(\w+)/gm)].at(-1)?.slice(1) ?? [],
  },
  build: {
    settings: /(?:^|\/)(?:Gemfile|Rakefile)$|\.gemspec$/,
    dependencyLists: /(?:^|\/)Gemfile$/,
    dependencies: [{ files: /\.gemspec$/, lines: /^.*\.add_\w*dependency\b.*/gm }],
  },
  breakRules: BREAK_RULES,
  load: async () => (await import("./frontend.js")).loadFrontend(),
};
