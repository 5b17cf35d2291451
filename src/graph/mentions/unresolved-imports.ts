import { posix } from "node:path";
import { DEFAULT_EXPORT, type Expr, lastName } from "../../languages/expression.js";
import type { Reference } from "../../languages/facts.js";
import { remember } from "../../model/collections.js";
import type { PossibleUse } from "../../model/report.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { LanguageProject } from "../language-project.js";
import { bindingsNamed } from "../resolve/names.js";
import type { UseSearch } from "../search/use-search.js";
import { hitAt, possibleUse } from "./hits.js";
import { isCompound } from "./qualified-names.js";

// Many symbols may share a name.
const suspectsByProject = new WeakMap<LanguageProject, Map<string, SourceFile[]>>();

/** One way to import a symbol. */
interface Way {
  name: string;
  /** What a file that imports it so must hold. */
  word: string;
  /** Whether a specifier with this last part may mean the symbol's module. */
  fits(lastPart: string): boolean;
}

/**
 * Where the symbol, or its class, is taken from a module that is neither a file nor a declared dependency, as
 * through an alias that could not be read. It gives one line of each file.
 */
export function unresolvedImportsOf(search: UseSearch, symbol: Entity): PossibleUse[] {
  const imported = symbol.isTopLevel ? symbol : symbol.parent;
  if (!imported?.isTopLevel || !search.project.modules.mayBeAlias) return [];
  return waysToImport(imported).flatMap((way) => {
    const files = suspectsHolding(search.project, way.word).filter(
      ({ path }) => imported === symbol || search.project.mentions(path, symbol.name),
    );
    return files.flatMap((file) => {
      const found = file.path === symbol.file.path ? undefined : findImport(search, file, way);
      const use = found && imported !== symbol ? findUnknownMember(search, file, symbol.name) : found;
      return use ? [possibleUse(hitAt(file, "", use.offset), "import")] : [];
    });
  });
}

/** The module must be named like the symbol's file or folder, unless the symbol's own name is rare. */
function waysToImport({ file, name, definition }: Entity): Way[] {
  const { dir, name: stem } = posix.parse(file.path);
  const { bindings, definitions } = file.facts;
  const exports = bindings.filter(
    ({ visible, value }) => visible !== "inside" && lastName(value, definitions) === name,
  );
  const names = [...(definition.exported ? [name] : []), ...exports.map((binding) => binding.name)];
  const moduleName = stem === "index" ? posix.basename(dir) : stem;
  const place = [...dir.split("/"), stem];
  return names.map((exported) =>
    exported === DEFAULT_EXPORT
      ? { name: exported, word: moduleName, fits: (part) => part === moduleName }
      : { name: exported, word: exported, fits: (part) => isCompound(exported) || place.includes(part) },
  );
}

/** The files with this word and an unresolved import. The scan of imports spares the others a parse. */
function suspectsHolding(project: LanguageProject, word: string): SourceFile[] {
  const known = remember(suspectsByProject, project, () => new Map<string, SourceFile[]>());
  const isSuspect = (file: SourceFile): boolean =>
    file.source.importSpecifiers.some((specifier) => isUnresolved(project, file, specifier));
  return remember(known, word, () => project.filesMentioning(word, "production").filter(isSuspect));
}

function isUnresolved(project: LanguageProject, file: SourceFile, specifier: string): boolean {
  return (
    Boolean(project.modules.mayBeAlias?.(specifier, file.path)) && project.resolveModule(specifier, file) === "outside"
  );
}

function findImport({ project }: UseSearch, file: SourceFile, { name, fits }: Way): Reference | undefined {
  const mayMeanIt = (specifier: string): boolean =>
    isUnresolved(project, file, specifier) && fits(lastPartOf(specifier));
  return file.source.referencesNamed(name).find(({ target }) => specifiersBehind(file, target).some(mayMeanIt));
}

function findUnknownMember(search: UseSearch, file: SourceFile, name: string): Reference | undefined {
  const members = file.source.referencesNamed(name).filter(({ target }) => target.op === "member");
  return members.find((reference) => !search.resolve(file, reference).found);
}

/** The modules that a chain such as `fees.lateFee` starts from. */
function specifiersBehind(file: SourceFile, expr: Expr, followsNames = true): string[] {
  if (expr.op === "module") return [expr.specifier];
  if (expr.op === "member") return specifiersBehind(file, expr.of, followsNames);
  if (expr.op !== "name" || !followsNames) return [];
  return bindingsNamed(file, expr.name).flatMap(({ value }) => specifiersBehind(file, value, false));
}

/** `fees` of `@lib/fees.js`, `~fees` and `desk.fees`. */
function lastPartOf(specifier: string): string {
  const last = specifier.includes("/") ? posix.parse(specifier).name : specifier.slice(specifier.lastIndexOf(".") + 1);
  return last.replace(/^[@~#$]/, "");
}
