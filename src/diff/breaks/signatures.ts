import type { Target } from "../../graph/resolve/resolution.js";
import { argumentMismatch, isStricter } from "../../graph/resolve/signature-fit.js";
import { namedIn } from "../../graph/resolve/value.js";
import { NO_BASES } from "../../graph/search/type-holders.js";
import type { UseSearch } from "../../graph/search/use-search.js";
import type { Arguments, Expr } from "../../languages/expression.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { SymbolChange } from "../symbols/symbol-diff.js";
import { type BreakList, isEditedTest, rulesFor } from "./break-list.js";

import { isUnknownToLibraries } from "./library-bases.js";

const MAX_ALIASES = 4;

/** Finds the calls that fitted a symbol's old parameters, and cannot fit its new ones. */
export function findUnfitCalls(breaks: BreakList, change: SymbolChange): void {
  const { comparison } = breaks;
  const { before, after } = change;
  const [old, now] = [before?.definition.signature, after?.definition.signature];
  if (!after || !now?.checked) return;
  // A new constructor takes over the calls that its class already had.
  const asksMore = old
    ? isStricter(now, old)
    : after.definition.constructs && after.parent && comparison.changeOf(after.parent)?.change !== "added";
  if (!asksMore) return;
  const search = comparison.head.searchFor(after.file);
  if (before && search.project.platform.overloads && isUnknownToLibraries(comparison, before))
    findCallsLeftToLibraries(breaks, change, before, after);
  for (const { file, reference, target } of search.usesOf(after, "all", NO_BASES).uses) {
    const args = reference.arguments;
    if (reference.kind !== "call" || !args || target.entity !== after || isEditedTest(comparison, file)) continue;
    const problem = misfitOf(search, target, args);
    const others = search.resolve(file, reference).targets.filter(({ entity }) => entity !== after);
    const fitsAnother = others.some((other) => other.entity.isCallable && !misfitOf(search, other, args));
    if (!problem || fitsAnother || (old && argumentMismatch(old, args, target.receiverArguments))) continue;
    breaks.addReference({ reason: newSignature(after, problem), blame: change }, file, reference);
  }
}

/** A call that fits no overload is taken for one of a library's base, and so is no use of the method any more. */
function findCallsLeftToLibraries(breaks: BreakList, blame: SymbolChange, before: Entity, after: Entity): void {
  const { comparison } = breaks;
  const [search, old] = [comparison.head.searchFor(after.file), before.definition.signature];
  const { resolver } = search;
  const users = new Set(
    comparison.base
      .searchFor(before.file)
      .usesOf(before, "all")
      .uses.map(({ file }) => file),
  );
  for (const file of [...users].flatMap((user) => comparison.headFileOf(user) ?? [])) {
    for (const reference of isEditedTest(comparison, file) ? [] : file.source.referencesNamed(after.name)) {
      const args = reference.arguments;
      if (!args || !old || argumentMismatch(old, args, 0) || search.resolve(file, reference).found) continue;
      const named = namedIn(resolver.evaluateBinding(reference.target, resolver.frameOf(file)));
      const problem = misfitOf(search, { entity: after, virtualOn: undefined, receiverArguments: 0 }, args);
      if (problem && named.some(({ entity }) => entity === after))
        breaks.addReference({ reason: newSignature(after, problem), blame }, file, reference);
    }
  }
}

function newSignature({ qualifiedName }: Entity, problem: string): string {
  return `\`${qualifiedName}\` has a new signature, and this call ${problem}`;
}

/** Why a call with these arguments certainly fails, to follow "this call". */
export function misfitOf(
  search: UseSearch,
  { entity, receiverArguments }: Target,
  args: Arguments,
): string | undefined {
  const { signature } = entity.definition;
  if (!signature?.checked || args.unchecked || !argumentMismatch(signature, args, receiverArguments)) return undefined;
  const parameters = signature.parameters.map((parameter) =>
    mayBeLeftOut(search, entity, parameter.value) ? { ...parameter, optional: true } : parameter,
  );
  return argumentMismatch({ ...signature, parameters }, args, receiverArguments);
}

/** TypeScript asks for no argument where the type is `void`, which an alias or a class's type argument can hide. */
function mayBeLeftOut({ resolver }: UseSearch, callee: Entity, declared: Expr): boolean {
  const { omissibleAlias } = rulesFor(callee.file);
  const isOmissible = (type: Expr, file: SourceFile, aliasesLeft: number): boolean => {
    if (type.op === "union") return type.options.some((option) => isOmissible(option, file, aliasesLeft));
    if (type.op === "generic") return !callee.definition.typeParameters?.includes(type.name) && !type.bound;
    if (type.op !== "instance" || aliasesLeft === 0) return false;
    return namedIn(resolver.lookUpType(type.type, resolver.frameOf(file))).some(({ entity }) => {
      const { start, end, value } = entity.definition;
      if (entity.kind !== "type" || !value || value.op === "function") return false;
      const text = entity.file.source.text.slice(start, end);
      return omissibleAlias?.test(text) || isOmissible(value, entity.file, aliasesLeft - 1);
    });
  };
  return omissibleAlias !== undefined && isOmissible(declared, callee.file, MAX_ALIASES);
}
