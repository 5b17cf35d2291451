import type { BreakRules, FailingSite } from "../break-rules.js";
import type { Definition } from "../facts.js";
import { blockHeaders, codeBefore, wordPattern } from "../toolkit/guards.js";

const KNOWN_RECEIVER = /(?:\bself|\b[A-Z]\w*(?:\.new(?:\([^()]*\))?)?)\s*&?\.\s*$/;

function guardOf(site: FailingSite): string | undefined {
  const { text, offset, name, symbolStart } = site;
  const asked = new RegExp(`\\b(?:defined\\?|respond_to\\?|method_defined\\?|try\\b).*${wordPattern(name)}`);
  if (asked.test(codeBefore(site))) return "behind a test for it";
  const rest = text.slice(offset).split(/^\s*def /m, 1)[0] ?? "";
  if (/\brescue\b.*\b(?:Name|NoMethod|Load)Error\b/.test(rest)) return "where its failure is caught";
  if (/^[A-Z]/.test(name)) return undefined;
  if (name === "perform" && text.startsWith("perform_", offset)) return "before a queue, which may adapt the call";
  const before = text.slice(Math.max(symbolStart, offset - 200), offset);
  const hasReceiver = /[.:]\s*$/.test(before) && !/\bself\.$/.test(before);
  if (hasReceiver) return KNOWN_RECEIVER.test(before) ? undefined : "on a value whose class is only inferred";
  const around = blockHeaders(site).find(({ header }) => /^(?:class|module) /.test(header))?.header;
  return around?.startsWith("module") ? "in a module, and what includes that may supply it" : undefined;
}

/** A class is the repository's own when it names its base, or stands where a loader would look for it. */
function mayReopen({ kind, name }: Definition, path: string, header: string): boolean {
  if (kind !== "class" || /^class\s+[\w:]+\s*</.test(header)) return false;
  const isInPlace = path.replaceAll("_", "").endsWith(`/${name.toLowerCase()}.rb`);
  return !isInPlace || /(?:^|[/_])(?:ext|extensions?|(?:monkey_?)?patch(?:es)?|initializers|overrides)\//.test(path);
}

export const BREAK_RULES: BreakRules = {
  guardOf,
  mayReopen,
  // Rails needs no empty action, and a method that calls `super` leaves that one behind.
  isOriginal: (method) => !/\bsuper\b|^def \w+[;\s]+end$/.test(method),
  isDynamic: () => true,
  restrictions: [{ news: "is now private", use: /(?<=\.)(?<!\bself&?\.|\bhelpers\.|\.\.)/y }],
  bodyConnects: true,
  suppliers: [
    { files: /(?:^|\/)Gemfile(?:\.lock)?$|\.gemspec$/, supplies: "name" },
    { files: /\.rb$/, line: /\b(?:const_set|const_missing|autoload)\b|^\s*(?:require|include) /, supplies: "name" },
    { line: /\b(?:define_\w*method|(?:class|module|instance)_eval|include|extend|prepend)\b/, supplies: "member" },
    { files: /\.rb$/, line: /(?:\.|send[ (]+:)(?:include|extend|prepend)[ (,]+[A-Z:]/, supplies: "member" },
  ],
  // Any macro that is given the name may define it.
  attaches(name) {
    const word = wordPattern(name.replace(/[?!=]$/, ""));
    return new RegExp(`^[ \\t]*[a-z_]\\w*[ (](?:.*[ ,(])?(?::|%[iw].(?:.* )?)${word}`, "m");
  },
};
