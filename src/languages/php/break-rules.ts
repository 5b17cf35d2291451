import type { BreakRules, FailingSite, Restriction } from "../break-rules.js";
import type { Parameter } from "../facts.js";
import { codeBefore } from "../toolkit/guards.js";

const EXISTENCE_TEST = /\b(?:(?:class|interface|trait|enum|function|method|property)_exists|is_callable|defined)(?=\()/;

// Laravel binds a macro, and each closure that a mixin returns, to the object that it extends.
const MACRO = /\bmacro\(|\breturn\s+(?:function|fn)\b/;
const REBINDING = /\bClosure::bind\(|->bindTo\(|[})]\)->call\(/;

const NEW = /(?<=\bnew\s+[\w\\]*)(?!static\b)/y;
const FROM_OUTSIDE = /(?<=->|::)(?<!\$this->|(?:self|static|parent)::)/y;

const RESTRICTIONS: readonly Restriction[] = [
  { news: "is now abstract", header: /\babstract\s+(?:readonly\s+)?class\b/, use: NEW },
  { news: "is now final", header: /\bfinal\s+(?:readonly\s+)?class\b/, use: /(?<=\bextends\s+[\w\\]*)/y },
  { news: "is no longer public", header: /\b(?:private|protected)\s[\w\s]*\b__construct\b/, use: NEW },
  { news: "is now protected", header: /\bprotected\s[\w\s]*\b(?:function|const)\b/, use: FROM_OUTSIDE },
  { news: "is no longer static", header: /(?<!\bstatic\s[\w\s]*)\bfunction\b/, use: /(?<=::)(?<!parent::)/y },
];

/** An implementation must declare each parameter of its model, and may demand no more of them. */
function standsFor(given: readonly Parameter[], asked: readonly Parameter[]): boolean {
  const declared = (all: readonly Parameter[]): number => all.filter(({ rest }) => !rest).length;
  const required = (all: readonly Parameter[]): number => all.findLastIndex((it) => !it.rest && !it.optional) + 1;
  const isVariadic = given.some(({ name, rest }) => rest && name !== "");
  return (isVariadic || declared(given) >= declared(asked)) && required(given) <= required(asked);
}

function guardOf(site: FailingSite): string | undefined {
  const { text, offset, readsMember } = site;
  const [before, after] = [text.slice(text.lastIndexOf("\n", offset) + 1, offset), text.slice(offset, offset + 200)];
  const tested = EXISTENCE_TEST.exec(codeBefore(site))?.[0];
  if (tested) return `after \`${tested}\``;
  if (/^\w+::class\b/.test(after) || /\b(?:instanceof|catch)[\s(|\w\\]*$/.test(before))
    return "where PHP does not load the class";
  if (/[\s*({,]@[\w\\]*$/.test(before) && /^\s*\*|\/\*\*/.test(before)) return "in a comment, which nothing may read";
  if (readsMember && before.endsWith("->")) return "where PHP lets a property be undeclared";
  const isOwnMember = /(?:\$this->|self::|static::)$/.test(before);
  if (REBINDING.test(codeBefore(site) + after) || (isOwnMember && MACRO.test(codeBefore(site))))
    return "in a closure, which may be bound to another class";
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
  standsFor,
  restrictions: RESTRICTIONS,
  namesAllBases: true,
  overrideMark: /#\[\\?Override\b/,
};
