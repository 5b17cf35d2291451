import type { Constraint } from "../../config/settings.js";
import type { Codebase } from "../../graph/codebase.js";
import type { LanguageProject } from "../../graph/language-project.js";
import { bindingsNamed } from "../../graph/resolve/names.js";
import type { UseSearch } from "../../graph/search/use-search.js";
import type { Expr } from "../../languages/expression.js";
import type { Reference } from "../../languages/facts.js";
import { type CodeSymbol, fileSymbol } from "../../model/symbol.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import { PACKAGE_PREFIX, symbolMatcher } from "./patterns.js";

// How many re-exports a package's name is followed through.
const MAX_RE_EXPORTS = 8;

type Target = Entity | { asset: string } | { package: string };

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
  const banOn = (target: Target, user: Entity): string | undefined =>
    bans.find(({ pattern, covers }) => {
      if ("package" in target) return namesPackage(pattern, target.package);
      // What is forbidden may use itself.
      return covers("asset" in target ? fileSymbol(target.asset, 1) : target.symbol) && !covers(user.symbol);
    })?.pattern;
  return files.flatMap((file) => {
    const search = codebase.searchFor(file);
    const users = new Set(file.symbols.filter((symbol) => !symbol.isTest && isBound(symbol.symbol)));
    return (users.size > 0 ? referencesOf(file) : []).flatMap((reference) => {
      const user = file.symbolAt(reference.offset);
      return (users.has(user) ? targetsOf(search, file, reference) : []).flatMap((target): ForbiddenUse[] => {
        const pattern = banOn(target, user);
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

/** All modules of a package count as the one that the pattern names. */
function reportedAs(target: Target, pattern: string): ForbiddenUse["target"] {
  if ("package" in target) return pattern.slice(PACKAGE_PREFIX.length);
  return "asset" in target ? target.asset : target;
}

/** With the imports that name nothing, such as `export *`. */
function referencesOf({ source, facts }: SourceFile): Reference[] {
  const passedOn = facts.wildcards.filter(({ visible }) => visible !== "inside");
  const imports = [...facts.bindings, ...passedOn].map(
    ({ value, offset }): Reference => ({ kind: "import", target: value, offset }),
  );
  return [...source.references, ...imports];
}

function targetsOf(search: UseSearch, file: SourceFile, reference: Reference): Target[] {
  const { project } = search;
  const resolved = search.resolve(file, reference).targets.map(({ entity }) => entity);
  if (resolved.length > 0) return resolved;
  const { target, kind } = reference;
  const module =
    kind === "import" && target.op === "module" ? project.resolveModule(target.specifier, file) : undefined;
  if (typeof module === "object") return module.files("").flatMap((path) => project.file(path)?.module ?? []);
  return unreadBehind(project, file, target, MAX_RE_EXPORTS);
}

/** The assets and outside modules that a name comes from, each module with the members named after it. */
function unreadBehind(project: LanguageProject, file: SourceFile, expr: Expr, steps: number): Target[] {
  const through = (owner: SourceFile, name: string): Target[] =>
    steps === 0
      ? []
      : bindingsNamed(owner, name).flatMap(({ value }) => unreadBehind(project, owner, value, steps - 1));
  if (expr.op === "name") return through(file, expr.name);
  if (expr.op === "module") return unreadModule(project, file, expr.specifier);
  if (expr.op !== "member") return [];
  const module = expr.of.op === "module" ? project.resolveModule(expr.of.specifier, file) : undefined;
  if (typeof module !== "object")
    return unreadBehind(project, file, expr.of, steps).map((target) =>
      "package" in target ? { package: `${target.package}.${expr.name}` } : target,
    );
  const owners = module.files(expr.name).flatMap((path) => project.file(path) ?? []);
  return owners.flatMap((owner) => through(owner, expr.name));
}

function unreadModule(project: LanguageProject, file: SourceFile, specifier: string): Target[] {
  if (typeof project.resolveModule(specifier, file) === "object") return [];
  const asset = project.modules.assetAt?.(specifier, file.path);
  return [asset === undefined ? { package: specifier } : { asset }];
}

function namesPackage(pattern: string, specifier: string): boolean {
  const name = pattern.slice(PACKAGE_PREFIX.length);
  const plain = specifier.replace(/^node:/, "");
  return (
    pattern.startsWith(PACKAGE_PREFIX) &&
    [specifier, plain].some((text) => text.startsWith(name) && /^(?:$|[/.:*])/.test(text.slice(name.length)))
  );
}

function nameOf(entity: Entity): string {
  return entity.kind === "module" ? entity.file.path : entity.qualifiedName;
}

export function describeTarget({ target, pattern }: ForbiddenUse): string {
  const name = typeof target === "string" ? target : nameOf(target);
  if (pattern.startsWith(PACKAGE_PREFIX)) return `the package \`${name}\``;
  return pattern === name ? `\`${name}\`` : `\`${name}\` from \`${pattern}\``;
}
