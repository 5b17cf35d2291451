import { Codebase } from "../../graph/codebase.js";
import { routesServedBy } from "../../graph/routes/routes.js";
import { CallGraph } from "../../graph/walk/call-graph.js";
import type { Expr } from "../../languages/expression.js";
import type { Language } from "../../languages/language.js";
import { sortedUnique } from "../../model/collections.js";
import { commentLinesAroundSymbols } from "../../source/comments.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import { GraphStore } from "../../store/graph-store.js";
import type { CheckContext } from "../check.js";
import type { ImportRule } from "./ecosystem.js";

// Enough to show that a package is everywhere, without walking a whole application.
const MAX_FILES_WALKED = 20;
const ENOUGH_CALLERS = 100;

export interface Importer {
  file: SourceFile;
  line: number;
  /** The code is prepared to do without it. */
  optional: boolean;
  /** What it calls the things that it imports. */
  names: string[];
  /** The lines that use it by its full name. */
  lines?: number[];
  /** It may use something else of that name. */
  isGuess?: boolean;
}

/** The head's code in one language, which a change to a manifest alone has not read. */
export function headCode(language: Language, { change, files, sources }: CheckContext): Promise<Codebase> {
  return Codebase.open(change.head, sources, files.kinds, { languages: [language] });
}

/** The production files that pass the test and import the package. */
export function importersOf(rule: ImportRule, codebase: Codebase, isWanted: (path: string) => boolean): Importer[] {
  const { word, line, likelyLine, specifier, replacement } = rule;
  const mentioning = codebase.searches.flatMap(({ project }) =>
    likelyLine ? project.filesIn("production") : project.filesMentioning(word, "production"),
  );
  if (replacement && mentioning.some(({ path }) => replacement.test(path))) return [];
  return mentioning
    .filter(({ path }) => isWanted(path))
    .flatMap((file) => {
      const found = line ? byLine(file, line) : specifier && bySpecifier(file, specifier, codebase);
      const likely = likelyLine && byLine(file, likelyLine);
      const importer = found ?? likely;
      if (!importer) return [];
      const optional = importer.optional || Boolean(rule.optional?.test(file.source.text));
      return { ...importer, optional, lines: (likely ?? importer).lines ?? [], isGuess: rule.isGuess || !found };
    });
}

function bySpecifier(file: SourceFile, pattern: RegExp, codebase: Codebase): Importer | undefined {
  const { project } = codebase.searchFor(file);
  const { source, facts } = file;
  const named = facts.bindings.map(({ name, value, offset }) => ({ name, value, offset }));
  const unnamed = [...facts.wildcards, ...source.references.map(({ target, offset }) => ({ value: target, offset }))];
  const imports = [...named, ...unnamed.map(({ value, offset }) => ({ name: "", value, offset }))].flatMap(
    ({ name, value, offset }) => {
      const root = rootOf(value);
      const isPackage =
        root.op === "module" &&
        pattern.test(root.specifier) &&
        typeof project.resolveModule(root.specifier, file) !== "object";
      return isPackage ? [{ name, offset, optional: Boolean(root.optional) }] : [];
    },
  );
  if (imports.length === 0 || imports.every(({ offset }) => file.symbolAt(offset).isTest)) return undefined;
  return {
    file,
    line: source.lineAt(Math.min(...imports.map(({ offset }) => offset))),
    optional: imports.every(({ optional }) => optional),
    names: imports.map(({ name }) => name).filter(Boolean),
  };
}

function rootOf(expr: Expr): Expr {
  if (expr.op === "member") return rootOf(expr.of);
  return "options" in expr && expr.options[0] ? rootOf(expr.options[0]) : expr;
}

function byLine(file: SourceFile, pattern: RegExp): Importer | undefined {
  const { source } = file;
  const matching = source.text.split("\n").flatMap((text, index) => (pattern.test(text) ? [index + 1] : []));
  if (matching.length === 0) return undefined;
  const comments = commentLinesAroundSymbols(source);
  const tests = file.symbols.filter(({ isTest }) => isTest).map(({ symbol }) => symbol);
  const lines = matching.filter(
    (line) => !comments.has(line) && !tests.some(({ startLine, endLine }) => startLine <= line && line <= endLine),
  );
  const names = file.facts.bindings
    .filter(({ offset }) => lines.includes(source.lineAt(offset)))
    .map(({ name }) => name);
  return lines[0] ? { file, line: lines[0], optional: false, names, lines } : undefined;
}

/** The routes that reach code which uses what these files import. */
export async function routesReached(
  importers: readonly Importer[],
  codebase: Codebase,
  depth: number,
): Promise<string[]> {
  const usersIn = ({ file, names, lines = [] }: Importer): Entity[] => [
    ...file.symbols.filter(
      ({ isCallable, symbol }) =>
        isCallable && lines.some((line) => symbol.startLine <= line && line <= symbol.endLine),
    ),
    ...names
      .flatMap((name) => file.source.referencesNamed(name))
      .filter(({ kind }) => kind !== "import")
      .map(({ offset }) => file.symbolAt(offset)),
  ];
  const users = [...new Set(importers.slice(0, MAX_FILES_WALKED).flatMap(usersIn))];
  const store = await GraphStore.open();
  try {
    const { callers } = new CallGraph(codebase, store).walk(users, { depth, enough: ENOUGH_CALLERS });
    const reached = [...users, ...callers.map(({ symbol }) => symbol)];
    return sortedUnique(reached.flatMap((symbol) => routesServedBy(codebase, symbol)).map(({ name }) => name));
  } finally {
    store.close();
  }
}
