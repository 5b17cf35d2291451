import { bindingsNamed } from "../../../graph/resolve/names.js";
import type { Value } from "../../../graph/resolve/value.js";
import type { UseSearch } from "../../../graph/search/use-search.js";
import { DEFAULT_EXPORT, type Expr } from "../../../languages/expression.js";
import type { Reference } from "../../../languages/facts.js";
import type { Module } from "../../../languages/modules.js";
import { wordPattern } from "../../../languages/toolkit/guards.js";
import type { Entity } from "../../../source/entity.js";
import type { SourceFile } from "../../../source/source-file.js";
import { headerOf, manifestText, rulesFor } from "../break-list.js";
import { hasOneMeaning } from "./one-meaning.js";

type Name = Extract<Expr, { op: "name" }>;
type Member = Extract<Expr, { op: "member" }>;

const SETS_ANY_MEMBER = /\bsetattr\(|\b__dict__\b|\bvars\(|\bObject\.assign\(|\bthis\[|\bProxy\b/;

/**
 * Why the reference names nothing. That the resolver finds nothing is not enough here, since it cannot
 * see libraries: the place where the name would have to be must be wholly in sight.
 */
export function missingName(search: UseSearch, file: SourceFile, reference: Reference): string | undefined {
  const { kind, target } = reference;
  const isWorthResolving = kind === "call" || kind === "import" || (target.op === "member" && target.of.op === "name");
  if (!isWorthResolving) return undefined;
  const { found, missing } = search.resolve(file, reference);
  if (!missing) return found || target.op !== "member" ? undefined : missingConstant(search, file, target);
  if (target.op === "name")
    return isPlainCall(file, reference, target) ? missingFunction(search, file, target) : undefined;
  const source = target.op === "member" ? target.of : target;
  const { resolver } = search;
  const owner = resolver.evaluate(source, resolver.frameOf(file));
  if (owner.is === "missing") {
    const isImport = kind === "import" && source.op === "module" && hasClosedImports(search, file);
    return isImport ? `there is no module \`${source.specifier}\`` : undefined;
  }
  if (target.op !== "member" || !hasOneMeaning(search, file, target.of)) return undefined;
  if (owner.is === "module") return missingExport(search, file, target.name, owner.module);
  return missingMember(search, file, reference, owner);
}

/** An enum's base is a library's class, but has no constants. */
function missingConstant(search: UseSearch, file: SourceFile, { of, name }: Member): string | undefined {
  const { enumHeader } = rulesFor(file);
  if (!enumHeader || !/^[A-Z][A-Z\d_]*$/.test(name)) return undefined;
  const owner = search.resolver.evaluate(of, search.resolver.frameOf(file));
  const type = owner.is === "named" && owner.entity.isType ? owner.entity : undefined;
  if (!type || !enumHeader.test(headerOf(type)) || !hasOneMeaning(search, file, of)) return undefined;
  const { start, end } = type.definition;
  const isWritten = new RegExp(wordPattern(name)).test(type.file.source.text.slice(start, end));
  return isWritten || !isWhollyInSight(search, type) ? undefined : `\`${type.qualifiedName}\` has no \`${name}\``;
}

function hasClosedImports(search: UseSearch, file: SourceFile): boolean {
  return rulesFor(file).closed?.imports?.(manifestText(search)) ?? false;
}

/** A construction or an attribute is a call too, but of a type, which any library may supply. */
function isPlainCall(file: SourceFile, { kind, offset }: Reference, { name, typeOnly }: Name): boolean {
  return kind === "call" && !typeOnly && file.source.text.startsWith(`${name}(`, offset);
}

function missingFunction(search: UseSearch, file: SourceFile, target: Name): string | undefined {
  const { name, within } = target;
  // A name that is imported fails at its import.
  if (bindingsNamed(file, name).length > 0 || !rulesFor(file).closed?.bareCalls?.(file.source.text, name))
    return undefined;
  for (let scope = file.entities[within ?? -1]; scope; scope = scope.parent) {
    if (scope.isType && !isWhollyInSight(search, scope)) return undefined;
  }
  return isOnlyUsed(file, name) ? `\`${name}\` is neither defined nor imported` : undefined;
}

function missingExport(search: UseSearch, file: SourceFile, name: string, module: Module): string | undefined {
  // A folder with no file of its own may be part of a package that a library completes.
  const isBareFolder = module.namespace === undefined && module.files("").length === 0;
  if (name === DEFAULT_EXPORT || isBareFolder || !hasClosedImports(search, file)) return undefined;
  if (module.namespace && !isDeclaredHere(search, module.namespace)) return undefined;
  const files = module.files(name).flatMap((path) => search.project.file(path) ?? []);
  // A name that stands in the file, and is no definition there, may be made in a way that was not understood.
  const isExplained = (home: SourceFile): boolean => home.entitiesNamed(name).length > 0 || isOnlyUsed(home, name);
  if (files.includes(file) || !files.every(isExplained)) return undefined;
  const where = module.namespace || (files.length === 1 ? files[0]?.path : undefined);
  return where ? `\`${where}\` does not export \`${name}\`` : `the imported package does not export \`${name}\``;
}

/** A package that only starts as the repository's do may be a library of the same organisation. */
function isDeclaredHere({ project }: UseSearch, namespace: string): boolean {
  const files = project.filesMentioning(namespace.split(".").at(-1) ?? "");
  return files.some(({ facts }) => facts.definitions.some((definition) => definition.namespace === namespace));
}

function missingMember(search: UseSearch, file: SourceFile, reference: Reference, owner: Value): string | undefined {
  const { name } = reference.target as Member;
  const { project, resolver } = search;
  const content = resolver.contentOf(owner);
  const type = content.is === "instance" ? content.type : content.is === "named" ? content.entity : undefined;
  const rules = rulesFor(file);
  if (!type?.isType || !isWhollyInSight(search, type)) return undefined;
  // A type may have members that nobody wrote, such as `prototype`. Constants start with a capital.
  if (reference.kind !== "call" && content.is === "named" && !/^\p{Lu}/u.test(name)) return undefined;
  const isTypesOwn = content.is === "named" && (project.platform.closedStatics || reference.kind !== "call");
  if (!isTypesOwn && !rules.closed?.instances?.(file.source.text)) return undefined;
  // Were the type narrower than it looks, the member would be defined somewhere.
  const mentioning = project.filesMentioning(name, "production");
  if (content.is === "instance" && mentioning.some((other) => other.entitiesNamed(name).length > 0)) return undefined;
  if (rules.isDynamic?.(file.path)) {
    const setsAny = [...resolver.hierarchy.ancestorsOf(type)].some(({ file: home }) =>
      SETS_ANY_MEMBER.test(home.source.text),
    );
    if (setsAny || reference.kind !== "call" || !mentioning.every((other) => isOnlyUsed(other, name))) return undefined;
  }
  return `\`${type.qualifiedName}\` has no \`${name.replace(/^\./, "")}\``;
}

/** A generator may write another part of a partial type. */
function isWhollyInSight({ resolver }: UseSearch, type: Entity): boolean {
  return [...resolver.hierarchy.ancestorsOf(type)].every(({ definition }) => !definition.extends && !definition.open);
}

/** Whether every place where the word stands is a call or an import of it. */
function isOnlyUsed(file: SourceFile, name: string): boolean {
  const { source } = file;
  const uses = source.referencesNamed(name).filter(({ kind }) => kind === "call" || kind === "import");
  return (source.text.match(new RegExp(wordPattern(name), "g"))?.length ?? 0) <= uses.length;
}
