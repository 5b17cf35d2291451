import { isAbsolute, posix, relative } from "node:path";
import { distance } from "fastest-levenshtein";
import type { Codebase } from "../../graph/codebase.js";
import type { Reach } from "../../graph/language-project.js";
import { routesNamed } from "../../graph/routes/routes.js";
import { compareText, sortedUnique } from "../../model/collections.js";
import { UserError } from "../../model/errors.js";
import type { Entity } from "../../source/entity.js";

const MAX_CANDIDATES = 25;
const MAX_SUGGESTIONS = 5;
const MAX_WORDS_TRIED = 30;

/** The symbols that a bare name, `Class.method` or id can mean. Tests count only when nothing else does. */
export function symbolsCalled(codebase: Codebase, text: string): Entity[] {
  for (let at = text.indexOf("#"); at >= 0; at = text.indexOf("#", at + 1)) {
    const file = codebase.file(text.slice(0, at).replace(/^\.\//, ""));
    if (!file) continue;
    const name = text.slice(at + 1);
    const exact = file.symbols.filter(({ id }) => id === `${file.path}#${name}`);
    return exact.length > 0 ? exact : file.symbols.filter((symbol) => answersTo(symbol, name));
  }
  const routes = routesNamed(codebase, text);
  if (routes.length > 0) return [...new Set(routes.map(({ symbol }) => symbol))];
  const name = text.trim().replaceAll("::", ".").replace(/\(\)$/, "");
  const word = /([^\s./]+)\/?$/.exec(name)?.[1] ?? name;
  const among = (reach: Reach): Entity[] =>
    codebase.searches
      .flatMap(({ project }) => project.filesMentioning(word, reach))
      .flatMap((file) => file.symbols.filter((symbol) => symbol.kind !== "module" && answersTo(symbol, name)));
  const found = among("production").filter(({ isTest }) => !isTest);
  return found.length > 0 ? found : among("all");
}

function answersTo({ qualifiedName }: Entity, name: string): boolean {
  return qualifiedName === name || qualifiedName.endsWith(`.${name}`);
}

export function findSymbol(codebase: Codebase, text: string): Entity {
  const [symbol, ...others] = symbolsCalled(codebase, text);
  if (symbol && others.length === 0) return symbol;
  if (symbol) {
    const ids = sortedUnique([symbol, ...others].map(({ id }) => id));
    const rest = ids.length > MAX_CANDIDATES ? [`and ${ids.length - MAX_CANDIDATES} more`] : [];
    const lines = [...ids.slice(0, MAX_CANDIDATES), ...rest].map((line) => `  ${line}`);
    throw new UserError(`"${text}" is ambiguous. Give one of these ids:\n${lines.join("\n")}`);
  }
  const near = nearNames(codebase, text.split(/[#.:]/).at(-1) ?? "");
  const remedy = near.length > 0 ? `Did you mean ${near.join(", ")}?` : "Give a name, Class.method or path#name.";
  throw new UserError(`There is no symbol "${text}" in the working tree's supported languages. ${remedy}`);
}

/** Words of the source that look like the name, and turn out to be symbols. Only their files are parsed. */
function nearNames(codebase: Codebase, name: string): string[] {
  const typed = name.toLowerCase();
  const words = new Set<string>();
  for (const file of codebase.searches.flatMap(({ project }) => project.filesIn("production"))) {
    for (const word of file.source.text.match(/[\p{L}_$][\p{L}\d_$]*/gu) ?? []) words.add(word);
  }
  const allowed = Math.max(1, Math.floor(typed.length / 3));
  const slips = (word: string): number => {
    const found = distance(typed, word.toLowerCase());
    return typed.length > 3 && word.toLowerCase().includes(typed) ? Math.min(found, allowed) : found;
  };
  const closest = [...words]
    .map((word) => ({ word, slips: slips(word) }))
    .filter((candidate) => candidate.slips <= allowed)
    .sort((a, b) => a.slips - b.slips || a.word.length - b.word.length || compareText(a.word, b.word));
  const ids: string[] = [];
  for (const { word } of closest.slice(0, MAX_WORDS_TRIED)) {
    if (ids.length < MAX_SUGGESTIONS) for (const { id } of symbolsCalled(codebase, word)) ids.push(id);
  }
  return ids.slice(0, MAX_SUGGESTIONS);
}

/** A path as the repository knows it, from a relative or an absolute one. */
export function repositoryPath(root: string, given: string): string {
  const path = posix.normalize((isAbsolute(given) ? relative(root, given) : given).replaceAll("\\", "/"));
  if (path === ".." || path.startsWith("../") || isAbsolute(path)) {
    throw new UserError(`"${given}" is outside the repository. Give a path from its root, ${root}.`);
  }
  return path;
}
