import { posix } from "node:path";
import type { Supplier } from "../../../languages/break-rules.js";
import type { Expr } from "../../../languages/expression.js";
import { extensionOf, familyAt } from "../../../languages/registry.js";
import { folderOf, foldersAbove } from "../../../languages/toolkit/folders.js";
import { wordPattern } from "../../../languages/toolkit/guards.js";
import type { Entity } from "../../../source/entity.js";
import { hasGeneratedHeader } from "../../../source/kinds/generated-header.js";
import type { Comparison } from "../../comparison.js";
import type { FileDiff } from "../../files/file-diff.js";
import { type Break, excusesFor, headerOf, manifestText, nameOf } from "../break-list.js";
import { comesFromLostModule } from "../lost-modules.js";
import { gainedLines, type Surroundings, standsForSource, stemOf } from "./unread-files.js";

// How source in one language that is read offers its names to another.
const OFFERS_TO_OTHER_LANGUAGES =
  /extern "C"|no_mangle|#\[py(?:function|class|module)|PyInit_|wasm_bindgen|napi|^\/\/export /m;

/** Where a name that the base had may come from now, as a clause. */
export function otherSourceOfLost(comparison: Comparison, around: Surroundings, found: Break): string | undefined {
  const { lost, file, reference } = found;
  if (!lost) return undefined;
  const rules = excusesFor(file);
  const { namespace } = outermost(lost).definition;
  if (namespace && rules.isLibraryNamespace?.(namespace, manifestText(comparison.head.searchFor(file))))
    return `the library that owns \`${namespace}\` may have its own`;
  const holder = outermost(lost);
  if (rules.mayReopen?.(holder.definition, holder.file.path, headerOf(holder)))
    return `\`${holder.qualifiedName}\` may be a library's, which was only reopened here`;
  const isGone = !around.change.head.files.has(lost.file.path);
  const link = linksIn(around).find((path) => `${lost.file.path}/`.startsWith(`${path}/`));
  if (link) return `\`${link}\` is now a link or a submodule`;
  if (isGone && isBuilt(comparison, around, lost)) return `the build may write \`${lost.file.path}\``;
  const name = lost.kind === "module" && reference ? nameOf(file, reference) : lost.name;
  const owner = lost.parent?.isType ? lost.parent.name : lost.definition.owner;
  const scopes = new Set<Supplier["supplies"]>();
  if (isGone) scopes.add("file");
  if (isOpenToOthers(lost)) scopes.add("name");
  if (owner !== undefined || lost.parent?.kind === "extension") scopes.add("member");
  if (reference && comesFromLostModule(comparison, file, reference.target)) scopes.add("package");
  const suppliers = rules.suppliers?.filter(({ supplies }) => scopes.has(supplies)) ?? [];
  const source =
    (isGone ? replacementOf(around, found, lost.file.path) : undefined) ??
    newlyNaming(around, found, name, owner) ??
    attaching(comparison, found, name, owner) ??
    supplying(around, suppliers, found, name);
  return source && `\`${source}\` may supply it`;
}

/** Whether a name that the change writes for the first time may come from something that is not read. */
export function mayComeFromElsewhere(comparison: Comparison, around: Surroundings, found: Break): boolean {
  const { file, reference } = found;
  if (!reference) return false;
  const name = nameOf(file, reference);
  if (newlyNaming(around, found, name, undefined) ?? attaching(comparison, found, name)) return true;
  const specifier = specifierOf(reference.target);
  if (specifier === undefined) return false;
  // The name may itself be a module, as in `from app import version`.
  const parts = specifier.split(specifier.includes("/") ? "/" : /[.:]+/).filter((part) => /\w/.test(part));
  const stems = new Set([name, ...parts.slice(-1)].map(stemOf));
  const { head } = around.change;
  const isUnread = (path: string): boolean => familyAt(path) === familyAt(file.path) && !comparison.head.file(path);

  return (
    [...stems].some((stem) => around.standInsFor(stem).length > 0) ||
    linksIn(around).some((path) => [name, ...parts].includes(stemOf(path))) ||
    [...head.files.keys()].some((path) => stems.has(stemOf(path)) && isUnread(path)) ||
    possiblePaths(file.path, parts, name).some(around.isIgnoredByGit)
  );
}

function linksIn({ change: { head } }: Surroundings): string[] {
  return [...(head.modes?.keys() ?? [])].filter((path) => !head.files.has(path));
}

function specifierOf(target: Expr): string | undefined {
  if (target.op === "member") return specifierOf(target.of);
  return target.op === "module" ? target.specifier : undefined;
}

/** Where the module could be: any tail of its parts, under any folder above the importer. */
function possiblePaths(from: string, parts: readonly string[], name: string): string[] {
  const tails = parts.map((_, start) => parts.slice(start).join("/"));
  const stems = [...tails, ...[...tails, "."].map((tail) => `${tail}/${name}`)];
  const paths = foldersAbove(folderOf(from)).flatMap((folder) => stems.map((stem) => posix.join(folder, stem)));
  return paths.map((path) => path.replace(/\.js$/, "") + extensionOf(from));
}

function outermost(entity: Entity): Entity {
  return entity.parent?.parent ? outermost(entity.parent) : entity;
}

/** A library or a generator can supply a top-level name, an extension method, or a member of a partial type. */
function isOpenToOthers({ kind, isTopLevel, isCallable, definition, parent }: Entity): boolean {
  const isExtensionMethod = isCallable && definition.static && definition.signature?.explicitReceiver;
  const isInPartialType = parent?.isType && parent.definition.extends !== undefined;
  return Boolean(kind === "module" || isTopLevel || isExtensionMethod || isInPartialType);
}

function isBuilt({ base }: Comparison, { isIgnoredByGit }: Surroundings, { file }: Entity): boolean {
  return isIgnoredByGit(file.path) || base.kindOf(file.path) === "generated" || hasGeneratedHeader(file.source.text);
}

/** A file of the same name in another language, or an edit that names the module for the first time. */
function replacementOf(around: Surroundings, found: Break, path: string): string | undefined {
  const stem = stemOf(path);
  // A grammar called `Calc` gives `CalcParser`.
  const isPort = ({ file, after }: FileDiff): boolean =>
    standsForSource(file.path)
      ? stem.startsWith(stemOf(file.path)) && !/^[a-z]/.test(stem.slice(stemOf(file.path).length))
      : stemOf(file.path) === stem &&
        OFFERS_TO_OTHER_LANGUAGES.test(after?.source.text ?? "") &&
        familyAt(file.path) !== familyAt(path);
  return (
    around.standInsFor(stem).find((other) => folderOf(other) === folderOf(path)) ??
    around.edits.find(isPort)?.file.path ??
    newlyNaming(around, found, stem, undefined)
  );
}

/** A changed file that is not read along with the failing one, and that gains a line with the name. */
function newlyNaming(around: Surroundings, found: Break, name: string, owner: string | undefined): string | undefined {
  const ownFamily = familyAt(found.file.path);
  const readApart = around.editsWhere(ownFamily, ({ file: { path }, after }) => {
    const text = after?.source.text ?? "";
    const family = familyAt(path);
    const maySupply = family === ownFamily ? !around.isRead(path) : !family || OFFERS_TO_OTHER_LANGUAGES.test(text);
    return maySupply && !text.includes("\0");
  });
  // A compiler flag defines a macro: `-DNAME`.
  const word = new RegExp(`${wordPattern(name)}|${wordPattern(`D${name}`)}`);
  return readApart.find((edit) => {
    const { path, previousPath } = edit.file;
    const text = edit.after?.source.text ?? "";
    const hasOwner = owner === undefined || stemOf(path) === owner || text.includes(owner);
    if (!hasOwner || !word.test(text)) return false;
    return previousPath !== undefined || gainedLines(edit).some((line) => word.test(line));
  })?.file.path;
}

function attaching({ head }: Comparison, { file }: Break, name: string, owner?: string): string | undefined {
  const { attaches, ignoresCase } = excusesFor(file);
  const pattern = attaches?.(name);
  if (!pattern) return undefined;
  const { project } = head.searchFor(file);
  // Where any value takes new members, the code that adds one need not name the type.
  const concernsOwner = (path: string): boolean =>
    !owner || project.platform.duckTyped || project.mentions(path, owner);
  const files = ignoresCase
    ? project.filesIn("production").filter(({ source }) => source.matches(pattern))
    : project.filesMatching(name, pattern, "production");
  return files.find(({ path }) => concernsOwner(path))?.path;
}

/** The first edit that gains a line by which one of the suppliers may bring the name. */
function supplying(
  around: Surroundings,
  suppliers: readonly Supplier[],
  found: Break,
  name: string,
): string | undefined {
  const word = new RegExp(wordPattern(name));
  const stoppedNaming = ({ before, after }: FileDiff): boolean =>
    word.test(before?.source.text ?? "") && !word.test(after?.source.text ?? "");
  const firsts = suppliers.map((supplier) => {
    const isNear = (edit: FileDiff): boolean =>
      edit.file.path === found.file.path ||
      (!supplier.inUser && (edit.file.path === found.lost?.file.path || stoppedNaming(edit)));
    const gaining = around.editsWhere(supplier, (edit) => gainsLineOf(supplier, edit));
    return gaining.find((edit) => supplier.files || isNear(edit));
  });
  return firsts.some(Boolean) ? around.edits.find((edit) => firsts.includes(edit))?.file.path : undefined;
}

function gainsLineOf({ files, line }: Supplier, edit: FileDiff): boolean {
  if (files && !files.test(edit.file.path)) return false;
  return gainedLines(edit).some((gained) => line?.test(gained) ?? gained.trim() !== "");
}
