import type { BreakRules, FailingSite } from "../break-rules.js";
import { blockHeaders, codeBefore, filesMatching, linesAt, wordPattern } from "../toolkit/guards.js";

const LOADED = /(?:\bfrom\s*|\bimport\s*\(?\s*|\brequire\s*\(\s*)["'](\.\.?\/[^"'?\n]+)(?:\?[^"'\n]*)?["']/g;

// React Router writes these to a folder of its own, which the compiler lays over the source.
const GENERATED_TYPES = /(?:^|\/)\+types\//;

const isDynamic = (path: string): boolean => !/\.[cm]?tsx?$/.test(path);

function guardOf(site: FailingSite): string | undefined {
  const { line, above } = linesAt(site);
  const loads = /\b(?:require|import)\s*\(/.test(line);
  const isUnder = (pattern: RegExp): boolean => blockHeaders(site).some(({ header }) => pattern.test(header));
  const isChained = /^[^;]*\.catch\(/.test(site.text.slice(site.offset));
  if (loads && (isUnder(/\btry\s*\{/) || isChained)) return "where its failure is caught";
  if (loads && isUnder(/\bexistsSync\(/)) return "behind a test for it";
  if (isUnder(/\b(?:toThrow|throws)\w*\(/)) return "where its failure is expected";
  const isUnchecked = /@ts-(?:expect-error|ignore)/.test(above) || site.text.includes("@ts-nocheck");
  if (isUnchecked && !isDynamic(site.path)) return "where type errors are switched off";
  return isDynamic(site.path) ? runtimeGuard(site, loads) : undefined;
}

/** In JavaScript a missing member is `undefined`, which fails only when it is used. */
function runtimeGuard(site: FailingSite, loads: boolean): string | undefined {
  const after = site.text.slice(site.offset + site.name.length, site.offset + site.name.length + 2);
  if (after === "?.") return "before `?.`";
  const name = `(?:[\\w$]+\\??\\.)*${wordPattern(site.name)}`;
  const tests = [
    `typeof\\s+${name}`,
    `["']${wordPattern(site.name)}["']\\s+in\\b`,
    `if\\s*\\(\\s*!?${name}\\s*\\)`,
    `${name}\\s*(?:&&|\\?\\s|\\?\\.)`,
  ];
  const isImport = /^\s*(?:import|export)\b.*\bfrom\b/.test(linesAt(site).line);
  if (!isImport && new RegExp(tests.join("|")).test(loads ? site.text : codeBefore(site)))
    return "behind a test for it";
  const isUnused =
    loads && site.name !== "default" && site.text.match(new RegExp(wordPattern(site.name), "g"))?.length === 1;
  return (site.readsMember || isUnused) && !/^[.[]/.test(after) ? "where it would only be `undefined`" : undefined;
}

export const BREAK_RULES: BreakRules = {
  guardOf,
  isDynamic,
  hiddenConstructor: /^@/,
  suppliers: [
    { line: /^@\w/, supplies: "member" },
    {
      line: /\[\w+: *string\]:|\bObject\.(?:assign|define\w+|setPrototypeOf)\(.*(?:this|prototype)|\bnew Proxy\b|\bthis\[.*\] *= |\.prototype\[|[mM]ixins?\(/,
      supplies: "member",
    },
    { files: /config[^/]*$/, line: /rootDirs|moduleSuffixes|\balias\b|moduleNameMapper/, supplies: "file" },
    { files: /config[^/]*$/, line: /auto-?import|ProvidePlugin|DefinePlugin|\bdefine:/i, supplies: "name" },
  ],
  attaches(name) {
    const word = wordPattern(name);
    return new RegExp(
      [
        `\\b(?:prototype|globalThis|global|window)(?: as \\w+\\))?\\.${word}\\s*=[^=]`,
        // What a classic script declares is global.
        `^(?![^]*\\b(?:import|export|exports|require)\\b)(?:[^]*\\n)?(?:function|var|let|const|class) ${word}`,
        `\\bdeclare (?:module|global)\\b[^]*${word}`,
        `\\bObject\\.(?:assign|definePropert\\w+)\\(\\s*(?:this|[\\w$.]+\\.prototype)\\b[^;]*${word}`,
      ].join("|"),
    );
  },
  closed: { imports: () => true, instances: () => true },
  omissibleAlias: /[=|]\s*void\s*(?:[|;]|$)/,
  demands: "declared",
  overrideMark: /\boverride\s/,
  loadedFiles: (text) => filesMatching(LOADED, text).filter(({ specifier }) => !GENERATED_TYPES.test(specifier)),
};
