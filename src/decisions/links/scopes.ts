import { remember } from "../../model/collections.js";
import { globMatcher } from "../../model/globs.js";
import { type CodeSymbol, qualifiedName } from "../../model/symbol.js";
import type { DecisionRecord } from "../records/record.js";

export interface ScopeMatch {
  record: DecisionRecord;
  pattern: string;
}

/** The declared scopes of all records, arranged so that a look-up tries only those that can match. */
export class ScopeIndex {
  /** By the folder in which the pattern's wildcards start. */
  private readonly paths = new Map<string, (ScopeMatch & { literal: string })[]>();
  private readonly symbols = new Map<string, ScopeMatch[]>();
  private readonly matchers = new Map<string, (path: string) => boolean>();
  private readonly byFile = new Map<string, ScopeMatch[]>();

  constructor(records: readonly DecisionRecord[]) {
    for (const record of records) {
      for (const pattern of record.scope.paths)
        remember(this.paths, fixedPart(pattern), () => []).push({ record, pattern, literal: lastLiteral(pattern) });
      for (const pattern of record.scope.symbols)
        remember(this.symbols, symbolKey(pattern), () => []).push({ record, pattern });
    }
  }

  /** Exclusions are not applied. */
  covering(symbol: CodeSymbol): ScopeMatch[] {
    const named = namesOf(symbol).flatMap((name) => this.symbols.get(name) ?? []);
    const placed = remember(this.byFile, symbol.file, () =>
      prefixesOf(symbol.file)
        .flatMap((prefix) => this.paths.get(prefix) ?? [])
        .filter(({ pattern, literal }) => symbol.file.includes(literal) && this.matches(pattern, symbol.file)),
    );
    return [...named, ...placed];
  }

  excludes({ scope }: DecisionRecord, symbol: CodeSymbol): boolean {
    return scope.exclude.some(
      (pattern) => this.matches(pattern, symbol.file) || namesOf(symbol).includes(symbolKey(pattern)),
    );
  }

  private matches(pattern: string, path: string): boolean {
    return remember(this.matchers, pattern, () => globMatcher([pattern]))(path);
  }
}

/** Tells whether a glob matches any of the paths, trying only those under its leading folders. */
export function pathFinder(paths: Iterable<string>): (pattern: string) => boolean {
  const under = new Map<string, string[]>();
  for (const path of paths) for (const prefix of prefixesOf(path)) remember(under, prefix, () => []).push(path);
  return (pattern) => under.get(fixedPart(pattern))?.some(globMatcher([pattern])) ?? false;
}

/** The leading folders of a glob that have no wildcard. */
export function fixedPart(pattern: string): string {
  const parts = pattern.split("/").filter((part) => part !== "" && part !== ".");
  const wild = parts.findIndex((part) => /[*?[{(\\|]/.test(part));
  return (wild < 0 ? parts : parts.slice(0, wild)).join("/");
}

/** Text that every path matching the glob has. It is far cheaper to look for than the glob. */
function lastLiteral(pattern: string): string {
  return /[[{(\\|]/.test(pattern) ? "" : (pattern.split(/[*?/]/).findLast((part) => part !== "" && part !== ".") ?? "");
}

/** "", each folder above `path`, and `path`. */
export function prefixesOf(path: string): string[] {
  const parts = path.split("/");
  return ["", ...parts.map((_, index) => parts.slice(0, index + 1).join("/"))];
}

/** `toCents()`, `Ledger::post` and `Ledger.*` as `toCents`, `Ledger.post` and `Ledger`. */
export function symbolKey(pattern: string): string {
  return pattern.replace(/\(\)$|\.\*$/, "").replaceAll("::", ".");
}

/** Every name by which a scope may cover the symbol: its own, its qualified one, its id, and those of the types around it. */
export function namesOf(symbol: CodeSymbol): string[] {
  const qualified = symbolKey(qualifiedName(symbol));
  const parts = symbol.kind === "route" ? [] : (qualified.split("(", 1)[0] ?? "").split(".");
  const nested = [qualified, ...parts.map((_, index) => parts.slice(0, index + 1).join("."))];
  return [...new Set([symbol.name, ...nested, ...nested.map((name) => `${symbol.file}#${name}`)])];
}
