// What code uses without the graph having read it: packages, and files that are not code.
import type { LanguageProject } from "../../graph/language-project.js";
import { bindingsNamed } from "../../graph/resolve/names.js";
import type { Expr } from "../../languages/expression.js";
import type { SourceFile } from "../../source/source-file.js";

// How many re-exports a package's name is followed through.
const MAX_RE_EXPORTS = 8;

/** A module and the members named after it. A name written in full, as `org.joda.time.DateTime`, has no module. */
interface Outside {
  specifier: string | undefined;
  members: string[];
  isOwn?: boolean;
}

export type UnreadTarget = { asset: string } | Outside;

/** The assets and outside modules that a name comes from. */
export function unreadBehind(
  project: LanguageProject,
  file: SourceFile,
  expr: Expr,
  steps = MAX_RE_EXPORTS,
): UnreadTarget[] {
  const through = (owner: SourceFile, name: string): UnreadTarget[] =>
    steps === 0
      ? []
      : bindingsNamed(owner, name).flatMap(({ value }) => unreadBehind(project, owner, value, steps - 1));
  const isOwn = (option: Expr): boolean =>
    option.op === "module"
      ? typeof project.resolveModule(option.specifier, file) === "object"
      : option.op === "name" && file.entitiesNamed(option.name).length > 0;
  if (isOwn(expr)) return [];
  if (expr.op === "name") {
    const isBound = bindingsNamed(file, expr.name).length > 0;
    return isBound ? through(file, expr.name) : [{ specifier: undefined, members: [expr.name] }];
  }
  if (expr.op === "module") {
    const asset = project.modules.assetAt?.(expr.specifier, file.path);
    return [asset === undefined ? { specifier: expr.specifier, members: [] } : { asset }];
  }
  if (expr.op === "first")
    return expr.options.some(isOwn) ? [] : expr.options.flatMap((option) => unreadBehind(project, file, option, steps));
  if (expr.op !== "member") return [];
  const module = expr.of.op === "module" ? project.resolveModule(expr.of.specifier, file) : undefined;
  if (typeof module !== "object")
    return unreadBehind(project, file, expr.of, steps).map((target) =>
      "asset" in target ? target : { ...target, members: [...target.members, expr.name] },
    );
  const owners = module.files(expr.name).flatMap((path) => project.file(path) ?? []);
  return owners.flatMap((owner) => through(owner, expr.name));
}

/** The module that an import names, also when it is a package of the repository's own. */
export function importedModule(expr: Expr): UnreadTarget[] {
  if (expr.op === "member") return importedModule(expr.of);
  if (expr.op === "first") return expr.options.flatMap(importedModule);
  return expr.op === "module" ? [{ specifier: expr.specifier, members: [], isOwn: true }] : [];
}

/** @param written A package, or one member of it such as `java.util.Date`. A closing `/*` or `.*` says the same. */
export function isOfPackage({ specifier, members }: Outside, written: string, { modules }: LanguageProject): boolean {
  const name = written.replace(/[/.]\*+$/, "");
  // A single word that nothing imports is a global, such as `crypto`.
  if (specifier === undefined) return name.includes(".") && startsWithName(members.join("."), name);
  if (modules.isInPackage?.(specifier, name) ?? startsWithName(specifier, name)) return true;
  return [specifier, specifier.replace(/^node:/, "")].some(
    (module) => name.startsWith(`${module}.`) && startsWithName([module, ...members].join("."), name),
  );
}

function startsWithName(text: string, name: string): boolean {
  return text.startsWith(name) && /^(?:$|[/.:*])/.test(text.slice(name.length));
}
