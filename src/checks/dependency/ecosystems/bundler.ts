import { ruby } from "../../../languages/ruby/language.js";
import type { Declared, Ecosystem } from "../ecosystem.js";
import { pinnedBy } from "../formats.js";
import { gemImports } from "./gem-imports.js";

// A Gemfile is a program, so only its literal declarations can be read.
const GEM =
  /^\s*(?:gem|\w+\.add_(?:runtime_|development_)?dependency)[\s(]+["']([\w.-]+)["'](?:\s*,\s*["']([^"']+)["'])?/;
const SOURCE = /\b(?:git|github)(?::|\s*=>)\s*["']([^"']+)/;
const FOR_DEVELOPMENT = /\bgroups?\b(?!.*:(?:production|default)).*\b(?:development|test)\b|add_development/;
const OPENS_BLOCK = /\bdo\b\s*(?:\|.*\|)?\s*$|^\s*(?:if|unless|case)\b/;

export const ecosystem: Ecosystem = {
  readManifest(text) {
    const declared: Declared[] = [];
    const blocks: string[] = [];
    for (const [index, written] of text.split("\n").entries()) {
      const line = written.replace(/(?:^|\s)#.*/, "");
      const [, name, version = ""] = GEM.exec(line) ?? [];
      const production = ![line, ...blocks].some((code) => FOR_DEVELOPMENT.test(code));
      if (name) declared.push({ name, version, source: SOURCE.exec(line)?.[1], production, line: index + 1 });
      else if (OPENS_BLOCK.test(line)) blocks.push(line);
      else if (line.trim() === "end") blocks.pop();
    }
    return declared;
  },
  readLock: (text) => pinnedBy(/^ {4}([\w.-]+) \((\d[\w.]*)/gm, text),
  imports: { language: ruby, ruleFor: gemImports },
};
