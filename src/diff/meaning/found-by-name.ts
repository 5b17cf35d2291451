import type { Codebase } from "../../graph/codebase.js";
import { hitsIn } from "../../graph/mentions/hits.js";
import { isKnown } from "../../graph/resolve/value.js";
import { lastName } from "../../languages/expression.js";
import type { Entity } from "../../source/entity.js";
import { isPrelude } from "../../source/prelude.js";
import type { Comparison, SymbolPair } from "../comparison.js";
import { isEnumMember } from "./positions.js";
import { conventionsOf, structureOf } from "./structure.js";

// The first word of a string that goes on with `+`, an interpolation or a placeholder.
const BUILT_NAME = /["'`](\w{2,40})(?:["']\s*\+|[$#]?\{|%s)/g;

/** Whether something other than the references that followed may find a renamed symbol by its name. */
export function goesByName(comparison: Comparison, { before, after }: SymbolPair): boolean {
  const { base, head } = comparison;
  const { names, readsNamesIn } = conventionsOf(before.file);
  const isSpecial = ({ name, kind }: Entity): boolean =>
    Boolean(names?.test(name) || (kind === "method" && before.file.frontend?.universalMembers?.has(name)));
  const isReadByFramework =
    before.isTopLevel &&
    before.definition.exported &&
    !before.definition.internal &&
    readsNamesIn?.test(before.file.path);
  if (before.kind === "route" || isReadByFramework || [before, after].some(isSpecial)) return true;
  if (isAnnotated(before) || isSerialised(before) || hasLibraryBase(base, before) || hasLibraryBase(head, after))
    return true;
  if (isSpeltOut(base, before) || spellsItself(base, before) || mayBeBuilt(before)) return true;
  const users = usersOf(base, before);
  const followers = new Set(usersOf(head, after));
  const strayed = (user: Entity): boolean => {
    const now = comparison.successorOf(user);
    return now !== undefined && !followers.has(now) && comparison.changeOf(user)?.change !== "modified";
  };
  // With no reference to follow it, nothing shows how it is found.
  return (users.length === 0 && !isImplemented(base, before)) || users.some(strayed);
}

/** In production code, apart from itself. */
export function usersOf(codebase: Codebase, symbol: Entity): Entity[] {
  const { uses } = codebase.searchFor(symbol.file).usesOf(symbol, "production");
  const isInside = (user: Entity | undefined): boolean =>
    user !== undefined && (user === symbol || isInside(user.parent));
  const users = uses
    .filter(({ reference }) => reference.kind !== "import")
    .map(({ file, reference }) => file.symbolAt(reference.offset));
  return users.filter((user) => !isInside(user));
}

/** A method of the repository's own interface, which is there to be implemented. */
function isImplemented(codebase: Codebase, method: Entity): boolean {
  const { resolver } = codebase.searchFor(method.file);
  const owner = resolver.hierarchy.ownerOf(method);
  const declarations = owner
    ? [...resolver.hierarchy.ancestorsOf(owner)].flatMap((type) => type.membersNamed(method.name))
    : [];
  return declarations.some((declared) => declared !== method && usersOf(codebase, declared).length > 0);
}

/** As `nameof(Refund)` does, whose value a rename changes although the reference follows. */
function isSpeltOut(codebase: Codebase, symbol: Entity): boolean {
  const { spellsName } = conventionsOf(symbol.file);
  // A variable's `name` is its value's.
  if (!spellsName || symbol.kind === "variable") return false;
  const files = codebase.searchFor(symbol.file).project.filesMentioning(symbol.name, "production");
  return files.some((file) =>
    hitsIn(file, symbol.name).some(({ before, after }) => spellsName.test(`${before}§${after}`)),
  );
}

/** As `__func__` does, or `this.constructor.name` in a class or one of its bases. */
function spellsItself(codebase: Codebase, symbol: Entity): boolean {
  const { spellsOwnName } = conventionsOf(symbol.file);
  if (!spellsOwnName || !(symbol.isType || symbol.isTopLevel)) return false;
  const { hierarchy } = codebase.searchFor(symbol.file).resolver;
  const holders = symbol.isType ? [...hierarchy.ancestorsOf(symbol)] : [symbol];
  return holders.some(({ file, definition }) =>
    spellsOwnName.test(file.source.text.slice(definition.start, definition.end)),
  );
}

/** Whether its file builds names that start as it does, such as `"visit_" + kind`. */
function mayBeBuilt({ name, file, isCallable }: Entity): boolean {
  if (!isCallable) return false;
  return [...file.source.text.matchAll(BUILT_NAME)].some(
    ([, start = ""]) => name.startsWith(start) && (start.endsWith("_") || /[A-Z]/.test(name.charAt(start.length))),
  );
}

export function isAnnotated(symbol: Entity): boolean {
  return structureOf(symbol.file).annotated?.some((offset) => symbol.file.symbolAt(offset) === symbol) ?? false;
}

function isSerialised(member: Entity): boolean {
  const { name, isCallable, definition, parent, file } = member;
  if (isEnumMember(member)) return true;
  if (parent?.kind !== "class" || definition.confined || definition.static) return false;
  return (
    conventionsOf(file).serialises?.({
      name,
      isCallable,
      parameters: definition.signature?.parameters.length,
    }) ?? false
  );
}

/** A library may call the members of its subclasses by name, and name a table or an address after the class. */
function hasLibraryBase(codebase: Codebase, symbol: Entity): boolean {
  const { resolver } = codebase.searchFor(symbol.file);
  const { plainBases } = conventionsOf(symbol.file);
  const type = symbol.kind === "class" ? symbol : resolver.hierarchy.ownerOf(symbol);
  if (!type?.isType || symbol.definition.confined) return false;
  // An implementation that stands apart holds only what its own interface asks for.
  const parts =
    symbol.parent?.kind === "extension"
      ? [symbol.parent]
      : [...resolver.hierarchy.ancestorsOf(type)].flatMap((ancestor) => resolver.hierarchy.partsOf(ancestor));
  return parts.some(({ file, definition, kind }) => {
    if (isPrelude(file)) return symbol !== type;
    if (symbol === type && kind === "extension") return false;
    return (definition.bases ?? []).some((written) => {
      const value = resolver.read(written, resolver.frameOf(file));
      if (value.is === "instance") return symbol !== type && isPrelude(value.type.file);
      const name = lastName(written, file.facts.definitions) ?? "";
      const isBuiltIn = written.op === "outside" || file.frontend?.globals.has(name);
      return !isKnown(value) && !plainBases?.test(name) && (symbol !== type || !isBuiltIn);
    });
  });
}
