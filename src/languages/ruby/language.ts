import type { Language } from "../language.js";
import { folderOf, foldersAbove, inFolder } from "../toolkit/folders.js";
import { BREAK_RULES } from "./break-rules.js";

const TEST_FILE = /(?:^|\/)(?:spec|features\/(?:step_definitions|support))\/|_(?:spec|test)\.rb$/;

export const ruby: Language = {
  name: "Ruby",
  extensions: [".rb", ".rake", ".ru"],
  calledFrom: [".haml", ".slim"],
  isTest: (path) => TEST_FILE.test(path),
  isManifest: (path) => /(?:^|\/)Gemfile$|\.gemspec$/.test(path),
  templates: {
    holds: (path) => /(?:^|\/)app\/views\/.*\.(?:erb|jbuilder|builder)$/.test(path),
    dependency: /\b(?:rails|railties|action(?:pack|view))\b/,
    isEvident: (path, has) => foldersAbove(folderOf(path)).some((folder) => has(inFolder(folder, "config/routes.rb"))),
  },
  production: {
    // Rails takes in all that is below these, so no name there means anything.
    roots: /(?:^|\/)app\/(?:controllers|models|views|helpers|jobs|mailers|services)\/(?=.*(?<!_spec)\.(?:rb|erb)$)/,
    ships: (path) => (/(?:^|\/)config\/environments\/test\.rb$/.test(path) ? false : undefined),
    wordsOfUsers: (_path, text) => [...text.matchAll(/^\s*(?:class|module) (?:\w+::)*(\w+)/gm)].at(-1)?.slice(1) ?? [],
  },
  build: {
    settings: /(?:^|\/)(?:Gemfile|Rakefile)$|\.gemspec$/,
    dependencyLists: /(?:^|\/)Gemfile$/,
    dependencies: [{ files: /\.gemspec$/, lines: /^.*\.add_\w*dependency\b.*/gm }],
  },
  breakRules: BREAK_RULES,
  load: async () => (await import("./frontend.js")).loadFrontend(),
};
