import type { BreakRules, FailingSite } from "../break-rules.js";
import { codeBefore } from "../toolkit/guards.js";

const EXISTENCE_TEST = /\b(?:(?:class|interface|trait|enum|function|method|property)_exists|is_callable|defined)(?=\()/;

function guardOf(site: FailingSite): string | undefined {
  const { text, offset, readsMember } = site;
  const [before, after] = [text.slice(text.lastIndexOf("\n", offset) + 1, offset), text.slice(offset, offset + 200)];
  const tested = EXISTENCE_TEST.exec(codeBefore(site))?.[0];
  if (tested) return `after \`${tested}\``;
  if (/^\w+::class\b/.test(after) || /\b(?:instanceof|catch)[\s(|\w\\]*$/.test(before))
    return "where PHP does not load the class";
  if (readsMember && before.endsWith("->")) return "where PHP lets a property be undeclared";
  const isOwnMember = /(?:\$this->|self::|static::)$/.test(before);
  return isOwnMember && /^\s*trait\s/m.test(text) ? "in a trait, whose users may supply it" : undefined;
}

/** An alias, or the same name in other capitals, which PHP does not tell apart. */
function attaches(name: string): RegExp {
  const word = name.replace(/\W/g, "");
  const anyCase = word.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
  // A method `order` is no other spelling of the class `Order`, so the first letter must agree.
  const respelt = `\\b(?:function|class|interface|trait|enum)\\s+(?=${word.charAt(0)})(?!${word}\\b)${anyCase}\\b`;
  return new RegExp(`${respelt}|\\b(?:class_alias|define)\\([^;]*\\b${word}\\b`);
}

export const BREAK_RULES: BreakRules = {
  guardOf,
  attaches,
  ignoresCase: true,
  suppliers: [
    { files: /(?:^|\/)composer\.json$/, line: /"[\w.-]+\/[\w.-]+"\s*:|"files"|"classmap"/, supplies: "name" },
  ],
  closed: {
    // Libraries may share a namespace with each other, but not with an application.
    imports: (manifests) => /"type"\s*:\s*"project"/.test(manifests),
    instances: () => true,
  },
  // A class without a constructor takes any arguments.
  hiddenConstructor: /^/,
  demands: "declared",
  overrideMark: /#\[\\?Override\b/,
};
