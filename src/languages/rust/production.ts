import type { ProductionRules } from "../language.js";
import { folderOf, inFolder } from "../toolkit/folders.js";

// At the start of a line, since a block or macro around it may be for tests alone.
const MODULE = /^((?:#\[[^\]]{0,300}\]\s*|\/\/.*\n){0,20})(?:pub(?:\([\w ]+\))? )?mod (?:r#)?(\w+);/gm;
const DECLARES_MODULE = /\bmod (?:r#)?\w+;/;
const FOR_TESTS = /#!?\[cfg\([^\]]*(?:test|loom|fuzz|bench|miri)/;

export const production: ProductionRules = {
  bringsIn(from, project) {
    const text = project.text(from);
    if (!DECLARES_MODULE.test(text) || /^#!\[cfg\(.*test/m.test(text)) return [];
    const folder = /(?:^|\/)(?:mod|lib|main)\.rs$/.test(from) ? folderOf(from) : from.slice(0, -".rs".length);
    return [...text.matchAll(MODULE)]
      .filter(([, attributes = ""]) => !FOR_TESTS.test(attributes))
      .flatMap(([, , name]) => [inFolder(folder, `${name}.rs`), inFolder(folder, `${name}/mod.rs`)]);
  },
};
