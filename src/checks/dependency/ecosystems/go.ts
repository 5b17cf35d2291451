import { go } from "../../../languages/go/language.js";
import { directivesOf } from "../../../languages/go/modules/go-mod.js";
import { escapeRegExp } from "../../../model/text.js";
import type { Ecosystem } from "../ecosystem.js";

// From version 2 on, a module's path ends in its major version.
const MAJOR = /[/.]v\d+$/;

export const ecosystem: Ecosystem = {
  readManifest(text) {
    const directives = directivesOf(text);
    const replacements = directives.filter(({ words }) => words[0] === "replace");
    const forkOf = (name: string): string | undefined => {
      const words = replacements.find((replacement) => replacement.words[1] === name)?.words ?? [];
      const target = words[words.indexOf("=>") + 1];
      return target === name || target?.startsWith(".") ? undefined : target;
    };
    return directives.flatMap(({ words: [directive, name, version = ""], comment, line }) =>
      directive === "require" && name
        ? [{ name, version, source: forkOf(name), production: !/\bindirect\b/.test(comment), line }]
        : [],
    );
  },
  idOf: (name) => name.replace(MAJOR, ""),
  imports: {
    language: go,
    ruleFor: (name) => ({ word: name, specifier: new RegExp(`^${escapeRegExp(name)}(?!/v\\d+\\b)(?:/|$)`) }),
  },
  // The Go project tags these each month with the next minor version below 1.
  isRolling: (name) => /^(?:golang\.org\/x\/|google\.golang\.org\/(?:api|genproto)|k8s\.io\/)/.test(name),
};
