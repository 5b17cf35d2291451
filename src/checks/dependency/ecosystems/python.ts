import { distributionId, moduleOfDistribution } from "../../../languages/python/distributions.js";
import { python } from "../../../languages/python/language.js";
import { STANDARD_MODULES } from "../../../languages/python/standard-library.js";
import { escapeRegExp } from "../../../model/text.js";
import { type Declared, type Ecosystem, entriesAt, lineNaming, textAt } from "../ecosystem.js";
import { pinnedIn, readToml } from "../formats.js";

const REQUIREMENT = /^([A-Za-z\d][\w.-]*)\s*(?:\[[^\]]*\])?\s*(?:@\s*(\S+)|\(?([<>=!~][^;)\\]*))?\s*(?:$|[;)\\]|--)/;
const FROM_URL = /^(?:-e\s+)?((?:git\+|https?:)[^\s#]+)\S*?[#&]egg=([\w.-]+)/;
const FOR_DEVELOPMENT = /(?:^|[^a-z])(?:dev|development|local|tests?|testing|docs?|lint|typing|ci|bench)(?![a-z])/i;
// Their major version is the year in two digits.
const NUMBERED_BY_YEAR = /^(?:c?attrs|argon2-cffi|gevent|packaging|pip|pyopenssl|structlog|twisted)$/i;

export const ecosystem: Ecosystem = {
  readManifest: (text, path) => (/\.(?:txt|in)$/.test(path) ? readRequirements(text, path) : readProject(text)),
  readLock: (text) => pinnedIn(readToml(text), "package"),
  idOf: distributionId,
  isRolling: (name) => NUMBERED_BY_YEAR.test(name),
  imports: {
    language: python,
    ruleFor(name) {
      const module = moduleOfDistribution(name);
      // A package named after a standard module is its backport.
      const specifier = STANDARD_MODULES.has(module) ? undefined : new RegExp(`^${escapeRegExp(module)}(?:[.*]|$)`);
      return { word: module, specifier };
    },
  },
};

function requirement(text: string, production: boolean, lineOf: (name: string) => number): Declared[] {
  // A long run of spaces would make the patterns backtrack.
  const written = text.replace(/\s+/g, " ");
  const [, url, egg] = FROM_URL.exec(written) ?? [];
  const [, name = egg, source = url, version = ""] = (egg ? undefined : REQUIREMENT.exec(written)) ?? [];
  return name
    ? [
        {
          name,
          version: version.replace(/\s|--.*/g, ""),
          source: source?.replace(/@[^@/]*$/, ""),
          production,
          line: lineOf(name),
        },
      ]
    : [];
}

function readRequirements(text: string, path: string): Declared[] {
  const production = !FOR_DEVELOPMENT.test(path);
  return text
    .split("\n")
    .flatMap((line, index) => requirement(line.replace(/(?:^|\s)#.*/, "").trim(), production, () => index + 1));
}

function readProject(text: string): Declared[] {
  const project = readToml(text);
  const lineOf = (name: string): number => lineNaming(text, name, "dependencies");
  const listed = (list: unknown, production: boolean): Declared[] =>
    entriesAt(list).flatMap(([, written]) => requirement(textAt(written) ?? "", production, lineOf));
  const keyed = (production: boolean, ...keys: string[]): Declared[] =>
    entriesAt(project, ...keys)
      .filter(([name]) => name !== "python")
      .map(([name, entry]) => ({
        name,
        version: textAt(entry) ?? textAt(entry, "version") ?? "",
        production,
        line: lineOf(name),
      }));
  const all = [
    ...listed(Object.fromEntries(entriesAt(project, "project", "dependencies")), true),
    ...keyed(true, "tool", "poetry", "dependencies"),
    ...keyed(true, "packages"),
    ...entriesAt(project, "project", "optional-dependencies").flatMap(([extra, list]) =>
      listed(list, !FOR_DEVELOPMENT.test(extra)),
    ),
    ...entriesAt(project, "dependency-groups").flatMap(([, list]) => listed(list, false)),
    ...entriesAt(project, "tool", "poetry", "group").flatMap(([group]) =>
      keyed(false, "tool", "poetry", "group", group, "dependencies"),
    ),
    ...keyed(false, "tool", "poetry", "dev-dependencies"),
    ...keyed(false, "dev-packages"),
  ];
  const tables = [["tool", "uv", "sources"], ["tool", "poetry", "dependencies"], ["packages"]];
  const sourceOf = (name: string): string | undefined =>
    tables.map((keys) => textAt(project, ...keys, name, "git") ?? textAt(project, ...keys, name, "url")).find(Boolean);
  return all.map((entry) => ({ ...entry, source: entry.source ?? sourceOf(entry.name) }));
}
