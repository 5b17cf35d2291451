import type { Constraint } from "../../config/settings.js";
import type { Codebase } from "../../graph/codebase.js";
import type { LanguageProject } from "../../graph/language-project.js";
import type { UseSearch } from "../../graph/search/use-search.js";
import type { Reference } from "../../languages/facts.js";
import { type CodeSymbol, fileSymbol } from "../../model/symbol.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import { PACKAGE_PREFIX, symbolMatcher } from "./patterns.js";
import { importedModule, isOfPackage, type UnreadTarget, unreadBehind } from "./unread-targets.js";

type Target = Entity | UnreadTarget;

export interface ForbiddenUse {
  user: Entity;
  line: number;
  /** What is used: a symbol, a whole file's module, the path of a file that is not code, or the name of a package. */
  target: Entity | string;
  /** The entry of `neverUses` that forbids it. */
  pattern: string;
  /** The line only imports it. */
  isImport: boolean;
}

/** Whether the constraint binds a symbol. Without `from`, it binds all. */
export function boundBy({ from, except }: Constraint): (symbol: CodeSymbol) => boolean {
  const [isFrom, isExcepted] = [symbolMatcher(from), symbolMatcher(except)];
  return (symbol) => (from.length === 0 || isFrom(symbol)) && !isExcepted(symbol);
}

/** Goes by what each reference resolves to, so that a barrel or an alias neither hides a use nor invents one. */
export function forbiddenUses(
  constraint: Constraint,
  codebase: Codebase,
  files: readonly SourceFile[],
): ForbiddenUse[] {
  const isBound = boundBy(constraint);
  const bans = constraint.neverUses.map((pattern) => ({ pattern, covers: symbolMatcher([pattern]) }));
  const banOn = (target: Target, user: Entity, project: LanguageProject): string | undefined =>
    bans.find(({ pattern, covers }) => {
      if ("specifier" in target)
        return (
          pattern.startsWith(PACKAGE_PREFIX) &&
          !(target.isOwn && liesIn(user, pattern)) &&
          isOfPackage(target, pattern.slice(PACKAGE_PREFIX.length), project)
        );
      // What is forbidden may use itself.
      return covers("asset" in target ? fileSymbol(target.asset, 1) : target.symbol) && !covers(user.symbol);
    })?.pattern;
  return files.flatMap((file) => {
    const search = codebase.searchFor(file);
    const users = new Set(file.symbols.filter((symbol) => !symbol.isTest && isBound(symbol.symbol)));
    return (users.size > 0 ? referencesOf(file, search.project) : []).flatMap((reference) => {
      const user = file.symbolAt(reference.offset);
      return (users.has(user) ? targetsOf(search, file, reference) : []).flatMap((target): ForbiddenUse[] => {
        const pattern = banOn(target, user, search.project);
        if (pattern === undefined) return [];
        return [
          {
            user,
            line: file.source.lineAt(reference.offset),
            target: reportedAs(target, pattern),
            pattern,
            isImport: reference.kind === "import",
          },
        ];
      });
    });
  });
}

/** One of the repository's own packages may use itself. Its folder has the last part of its name. */
function liesIn({ file }: Entity, pattern: string): boolean {
  const folder = pattern.split(/[/.:*]/).findLast(Boolean) ?? "";
  return file.path.split("/").includes(folder);
}

/** All modules of a package count as the one that the pattern names. */
function reportedAs(target: Target, pattern: string): ForbiddenUse["target"] {
  if ("specifier" in target) return pattern.slice(PACKAGE_PREFIX.length);
  return "asset" in target ? target.asset : target;
}

/** With the imports that name nothing, such as `export *`. */
function referencesOf(file: SourceFile, project: LanguageProject): Reference[] {
  const { source, facts } = file;
  // Opening one of the repository's namespaces uses none of its files yet.
  const wildcards = facts.wildcards.filter(
    ({ visible, value }) => visible !== "inside" || unreadBehind(project, file, value).length > 0,
  );
  const imports = [...facts.bindings, ...wildcards].map(
    ({ value, offset }): Reference => ({ kind: "import", target: value, offset }),
  );
  return [...source.references, ...imports];
}

function targetsOf(search: UseSearch, file: SourceFile, reference: Reference): Target[] {
  const { project } = search;
  const resolved = search.resolve(file, reference).targets.map(({ entity }) => entity);
  const { target, kind } = reference;
  if (resolved.length > 0) return kind === "import" ? [...resolved, ...importedModule(target)] : resolved;
  const module =
    kind === "import" && target.op === "module" ? project.resolveModule(target.specifier, file) : undefined;
  if (typeof module === "object") return module.files("").flatMap((path) => project.file(path)?.module ?? []);
  return unreadBehind(project, file, target);
}

function nameOf(entity: Entity): string {
  return entity.kind === "module" ? entity.file.path : entity.qualifiedName;
}

export function describeTarget({ target, pattern }: ForbiddenUse): string {
  const name = typeof target === "string" ? target : nameOf(target);
  if (pattern.startsWith(PACKAGE_PREFIX)) return `the package \`${name}\``;
  return pattern === name ? `\`${name}\`` : `\`${name}\` from \`${pattern}\``;
}
