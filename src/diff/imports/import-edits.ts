import type { Codebase } from "../../graph/codebase.js";
import { bindingsNamed } from "../../graph/resolve/names.js";
import { namedIn, optionsOf, type Value } from "../../graph/resolve/value.js";
import { type Expr, member, moduleOf, name } from "../../languages/expression.js";
import type { Binding, Reference } from "../../languages/facts.js";
import { groupBy, remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Comparison, SymbolPair } from "../comparison.js";
import { ownTokens } from "../symbols/own-code.js";
import { pathOf, switchesLibrary } from "./switched-wildcards.js";

/** A reference at the head whose name meant something at the base, and means nothing now. */
export interface Suspect {
  before: Entity;
  after: Entity;
  reference: Reference;
}

/** How an import is written, for telling whether it was edited. */
export function spell(expr: Expr, depthLimit = 8): string {
  if (expr.op === "module") return JSON.stringify(expr.specifier);
  if (expr.op === "name") return expr.name;
  if (depthLimit <= 0) return expr.op;
  if (expr.op === "member") return `${spell(expr.of, depthLimit - 1)}.${expr.name}`;
  return "options" in expr ? expr.options.map((option) => spell(option, depthLimit - 4)).join("|") : expr.op;
}

export interface ImportEdits {
  /** The symbols whose code is the same but whose names now mean something else. */
  modified: SymbolPair[];
  suspects: Suspect[];
}

export function importEdits(comparison: Comparison): ImportEdits {
  const modified: SymbolPair[] = [];
  const suspects: Suspect[] = [];
  const switched = new Map<SourceFile, boolean>();
  const origins = new Origins();
  for (const before of comparison.pairs.flatMap((pair) => pair.before?.symbols ?? [])) {
    const after = comparison.successorOf(before);
    if (!after || after.file.source.problem !== undefined) continue;
    const isModified = comparison.changeOf(before)?.change === "modified";
    const now = rootsOf(after);
    const byName = groupBy(now, ({ target }) => spell(target));
    const roots = rootsOf(before);
    const isSwitched = (): boolean =>
      remember(switched, before.file, () => switchesLibrary(comparison, before.file, after.file));
    roots.forEach((old, position) => {
      const current = isModified || roots.length !== now.length ? byName.get(spell(old.target))?.[0] : now[position];
      if (!current) return;
      const origin = origins.of(before.file, old.target);
      if (origin === origins.of(after.file, current.target) && before.file.path === after.file.path) return;
      const [was, is] = [meaning(comparison.base, before.file, old), meaning(comparison.head, after.file, current)];
      const sameOutside = (): boolean => {
        const [from, to] = [origins.outside(before.file, old.target), origins.outside(after.file, current.target)];
        if (from !== to) return isSpeltOut(before.file, after.file, old) || isSpeltOut(after.file, before.file, old);
        const { globals, conventions } = after.file.frontend ?? {};
        return (
          from !== "" ||
          origin === "here" ||
          conventions?.oneNamespace ||
          globals?.has(spell(old.target)) ||
          !isSwitched()
        );
      };
      if (is.is === "missing" && was.is !== "missing" && was.is !== "outside")
        suspects.push({ before, after, reference: current });
      else if (!(meansTheSame(comparison, was, is) ?? sameOutside())) modified.push({ before, after });
    });
  }
  return { modified, suspects };
}

/** Without the types that leave no token, such as a local's annotation. */
function rootsOf(symbol: Entity): Reference[] {
  const written = new Set(ownTokens(symbol).map(({ offset }) => offset));
  const references = symbol.file.referencesIn(symbol).map(asExtension).filter(startsAtImport);
  return references.filter(({ kind, offset }) => kind !== "type" || written.has(offset));
}

/** A member may be an extension, which an import brings by its bare name. */
export function asExtension(reference: Reference): Reference {
  const { target } = reference;
  return target.op === "member" && target.extension ? { ...reference, target: name(target.name) } : reference;
}

/** Whether one file imports by name what the other takes from a wildcard of the same module. */
function isSpeltOut(named: SourceFile, starred: SourceFile, { target }: Reference): boolean {
  const written = spell(target);
  const wildcards = starred.facts.wildcards.map(({ value }) => pathOf(value).replace(/\W+$/, ""));
  const isStarred = ({ value }: Binding): boolean =>
    value.op === "member" && value.name === written && wildcards.includes(pathOf(value.of));
  return bindingsNamed(starred, written).length === 0 && bindingsNamed(named, written).some(isStarred);
}

/** A bare name, or a name from an import inside a function, which the extractor has put in its place. */
function startsAtImport({ kind, target }: Reference): boolean {
  if (kind === "import") return false;
  return target.op === "name" || target.op === "module" || (target.op === "member" && target.of.op === "module");
}

function meaning(codebase: Codebase, file: SourceFile, { target }: Reference): Value {
  const { resolver } = codebase.searchFor(file);
  return resolver.evaluateBinding(target, resolver.frameOf(file));
}

/** Undefined when neither is this repository's, so that only their spelling can tell. */
export function meansTheSame(comparison: Comparison, was: Value, is: Value): boolean | undefined {
  const ours = (value: Value): Entity[] =>
    namedIn(value).flatMap(({ entity }) => (entity.file.path.startsWith("<") ? [] : [entity]));
  const isModule = (value: Value): boolean => optionsOf(value).some((option) => option.is === "module");
  const [old, now] = [ours(was), ours(is)];
  if (old.length + now.length > 0) return old.some((entity) => now.includes(comparison.successorOf(entity) as Entity));
  if (was.is !== "module" || is.is !== "module") return isModule(was) === isModule(is) ? undefined : false;
  // A module that took in symbols from the old one stands for it, as when a file is renamed or split.
  const [from, to] = [new Set(was.module.files("")), new Set(is.module.files(""))];
  const carriedOver = comparison.changes.some(
    (c) => from.has(c.before?.file.path ?? "") && to.has(c.after?.file.path ?? ""),
  );
  return was.module.id === is.module.id || carriedOver;
}

/** Where a file's text says that a name comes from. */
class Origins {
  private readonly wildcards = new Map<SourceFile, string>();

  of(file: SourceFile, target: Expr): string {
    if (target.op === "name" && file.entitiesNamed(target.name).some((entity) => entity.isTopLevel)) return "here";
    const all = () =>
      file.facts.wildcards
        .map(({ value }) => spell(value))
        .sort()
        .join();
    return this.outside(file, target) || remember(this.wildcards, file, all);
  }

  /** Empty unless an import names it. */
  outside(file: SourceFile, target: Expr): string {
    const { globalModules = [] } = file.frontend?.conventions ?? {};
    if (target.op === "member" && target.of.op === "module" && globalModules.includes(target.of.specifier))
      return spell(member(moduleOf(""), target.name));
    if (target.op !== "name") return spell(target);
    const imports = bindingsNamed(file, target.name).filter(({ visible }) => visible !== "outside");
    return [...new Set(imports.map(({ value }) => spell(value).replace(/^"node:/, '"')))].sort().join();
  }
}
