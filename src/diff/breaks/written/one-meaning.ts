import { bindingsNamed } from "../../../graph/resolve/names.js";
import { isKnown, namedIn, type Value } from "../../../graph/resolve/value.js";
import type { UseSearch } from "../../../graph/search/use-search.js";
import type { Expr } from "../../../languages/expression.js";
import type { Entity } from "../../../source/entity.js";
import type { SourceFile } from "../../../source/source-file.js";
import { rulesFor } from "../break-list.js";

const MAX_STEPS = 8;

/**
 * Whether the expression can only be what it resolves to. The resolver keeps the known options of
 * a value and drops the others, which is right for finding callers, and proves nothing about a failure.
 */
export function hasOneMeaning(search: UseSearch, file: SourceFile, expr: Expr, stepsLeft = MAX_STEPS): boolean {
  if (stepsLeft === 0) return false;
  const { resolver } = search;
  const holds = (part: Expr, home = file): boolean => hasOneMeaning(search, home, part, stepsLeft - 1);
  const evaluate = (part: Expr): Value => resolver.evaluate(part, resolver.frameOf(file));
  const definitions = (part: Expr): Entity[] => namedIn(evaluate(part)).map(({ entity }) => entity);
  const isSettled = (entity: Entity): boolean => {
    const { value, conditional } = entity.definition;
    if (conditional || (entity.isTopLevel && isAlsoImported(entity))) return false;
    return entity.isType || !value || holds(value, entity.file);
  };
  switch (expr.op) {
    case "name":
      return importsOf(file, expr.name) <= 1 && definitions(expr).every(isSettled);
    case "member":
      return holds(expr.of) && definitions(expr).every(isSettled);
    case "call": {
      // Without a compiler, what a function returns is a guess.
      const isDeclared = !rulesFor(file).isDynamic?.(file.path) || definitions(expr.callee).every((e) => e.isType);
      return isDeclared && !definitions(expr.callee).some(returnsBoundedGeneric) && holds(expr.callee);
    }
    case "union":
      return expr.options.length === 1 && holds(expr.options[0] as Expr);
    case "first": {
      const taken = expr.options.find((option) => isKnown(evaluate(option)));
      return taken !== undefined && holds(taken);
    }
    case "instance":
      return holds(expr.type);
    case "classOf":
      return holds(expr.of);
    case "super":
      return !search.project.platform.duckTyped || file.entities[expr.index]?.definition.bases?.length === 1;
    default:
      return expr.op === "self" || expr.op === "definition" || expr.op === "module";
  }
}

function importsOf(file: SourceFile, name: string): number {
  return bindingsNamed(file, name).filter(({ visible }) => visible !== "outside").length;
}

/** As a fallback is: `try: from fast import parse`, and `def parse` when that fails. */
function isAlsoImported({ file, name }: Entity): boolean {
  return importsOf(file, name) > 0;
}

/** A type parameter that could not be inferred is read as its bound, which has fewer members. */
function returnsBoundedGeneric({ definition: { signature } }: Entity): boolean {
  return signature?.returns.op === "generic" && signature.returns.bound !== undefined;
}
