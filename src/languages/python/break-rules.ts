import type { BreakRules, FailingSite } from "../break-rules.js";
import { blockHeaders, codeBefore, wordPattern } from "../toolkit/guards.js";

// `except Exception` is left out: it mostly logs the failure, and the work is still not done.
const EXPECTED_ERROR = /\b(?:Import|ModuleNotFound|Attribute|Name|Type)Error\b/;

const EXPECTS_FAILURE = /^with\b.*\b(?:suppress|raises|assertRaises\w*)\(/;

const PLATFORM_TEST = /^(?:el)?if\b.*\b(?:version_info|PY[23]\d*|TYPE_CHECKING|find_spec|exists|False)\b/;

function guardOf(site: FailingSite): string | undefined {
  const asked = new RegExp(`\\b(?:hasattr|getattr)\\(.*["']${wordPattern(site.name)}|${site.name}["'] in \\w+\\(`);
  if (asked.test(codeBefore(site))) return "behind a test for it";
  for (const { header, start, indent } of blockHeaders(site)) {
    if (header.startsWith("try:") && handlersAfter(site.text.slice(start), indent).some(goesOn))
      return "where its failure is caught";
    if (EXPECTS_FAILURE.test(header) && EXPECTED_ERROR.test(header)) return "where its failure is caught";
    const branch =
      header === "else:"
        ? site.text
            .slice(0, start)
            .match(new RegExp(`^[ \\t]{${indent}}if .*`, "gm"))
            ?.at(-1)
        : header;
    if (PLATFORM_TEST.test(branch?.trim() ?? "")) return "in a branch that may never run";
  }
  return undefined;
}

/** The `except` clauses of the `try` that the text starts with. */
function handlersAfter(text: string, indent: number): string[] {
  const clauses = text.split(new RegExp(`\\n(?=[ \\t]{0,${indent}}[^\\s#)])`)).slice(1);
  const end = clauses.findIndex((clause) => !/^\s*except\b/.test(clause));
  return clauses.slice(0, end < 0 ? undefined : end);
}

function goesOn(handler: string): boolean {
  return EXPECTED_ERROR.test(handler.slice(0, handler.indexOf(":"))) && !/\braise\b/.test(handler);
}

export const BREAK_RULES: BreakRules = {
  guardOf,
  isDynamic: () => true,
  hiddenConstructor: /^@|\b__new__\b/,
  suppliers: [
    { files: /\.py$/, line: /gettext.*\.install\(|\bbuiltins\./, supplies: "name" },
    { line: /\bsetattr\(|\b__dict__\b|\bvars\(/, supplies: "member" },
    { line: /\b(?:exec|locals|vars|setattr)\(|\bsys\.modules\b|\bbuiltins\b/, supplies: "name" },
    {
      files: /./,
      line: /pythonpath|sys\.(?:path|modules)|package[-_]dir|^\s*(?:where|sources) *=|\bfrom *= *"|ext_modules|extend_path/i,
      supplies: "file",
    },
    { files: /(?:requirements[^/]*\.(?:txt|in)|pyproject\.toml|setup\.(?:py|cfg)|Pipfile)$/, supplies: "package" },
  ],
  attaches: (name) =>
    new RegExp(`(?<!\\bself)\\.${wordPattern(name)}\\s*=[^=]|\\bsetattr\\([^,]*,\\s*["']${wordPattern(name)}`),
  closed: { imports: () => true, bareCalls: (_text, name) => name !== "_", instances: () => true },
  enumHeader: /\((?:(?:str|int), *)?(?:\w+\.)?(?:(?:Int|Str)?(?:Enum|Flag)|(?:Text|Integer)Choices)\)/,
  demands: "constructed",
  leaksImports: (path) => !/(?:^|\/)__init__\.pyi?$/.test(path),
};
