import type { Target } from "../../graph/resolve/resolution.js";
import { argumentMismatch, isStricter } from "../../graph/resolve/signature-fit.js";
import { namedIn } from "../../graph/resolve/value.js";
import type { UseSearch } from "../../graph/search/use-search.js";
import type { Arguments, Expr } from "../../languages/expression.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { SymbolChange } from "../symbol-diff.js";
import { type BreakList, isEditedTest, rulesFor } from "./break-list.js";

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
  for (const { file, reference, target } of search.usesOf(after, "all").uses) {
    const args = reference.arguments;
    if (reference.kind !== "call" || !args || target.entity !== after || isEditedTest(comparison, file)) continue;
    const problem = misfitOf(search, target, args);
    const others = search.resolve(file, reference).targets.filter(({ entity }) => entity !== after);
    const fitsAnother = others.some((other) => other.entity.isCallable && !misfitOf(search, other, args));
    if (!problem || fitsAnother || (old && argumentMismatch(old, args, target.receiverArguments))) continue;
    const reason = `\`${after.qualifiedName}\` has a new signature, and this call ${problem}`;
    breaks.addReference({ reason, blame: change }, file, reference);
  }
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
