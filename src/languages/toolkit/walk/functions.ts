import { type Arguments, call, type Expr, UNKNOWN, union } from "../../expression.js";
import type { SyntaxNode } from "../syntax-node.js";
import { HIDDEN_ARGUMENTS, returning, type Walker } from "./walker.js";

export interface Argument {
  value: SyntaxNode | undefined;
  /** The parameter that it names. */
  keyword?: string | undefined;
}

/** Each is read as what the callee declares for it, which types lambdas. A keyword before an unnamed one only confirms its place. */
export function readArgumentList(written: readonly Argument[], callee: Expr, walker: Walker): Arguments {
  const args: Arguments = { positional: [] };
  const count = written.findLastIndex(({ keyword }) => keyword === undefined) + 1;
  for (const [index, { value, keyword }] of written.entries()) {
    const expected = { op: "parameter", of: callee, index, arguments: args } as const;
    if (index >= count) walker.read(value, { ...expected, keyword });
    else args.positional.push(walker.read(value, expected));
  }
  if (count < written.length) args.keywords = written.slice(count).flatMap(({ keyword }) => keyword ?? []);
  return args;
}

export interface LambdaParameter {
  name: SyntaxNode;
  /** Without it, the parameter has the type that the lambda's place gives it. */
  declared?: Expr | undefined;
}

/** A closure that stands where a value of type `expected` is wanted. */
export function readClosure(
  parameters: readonly LambdaParameter[],
  body: SyntaxNode | undefined,
  walker: Walker,
  expected: Expr | undefined,
): Expr {
  const result = expected?.op === "function" ? expected.returns : expected && call(expected, HIDDEN_ARGUMENTS);
  const inner = walker.inFunction(result);
  for (const [index, { name, declared }] of parameters.entries())
    inner.declare(name, declared ?? (expected ? { op: "parameter", of: expected, index } : UNKNOWN));
  const value = inner.read(body, result);
  const returned = inner.returns?.values ?? [];
  return returning(returned.length > 0 ? union(returned) : value);
}

/**
 * Puts type parameters in scope, and gives their names.
 * @param boundsOf Asked once all are in scope, since a bound may name any: `T extends Comparable<T>`.
 */
export function declareGenerics(names: string[], walker: Walker, boundsOf: (name: string) => Expr[]): string[] {
  const generics = names.map((name): Extract<Expr, { op: "generic" }> => ({ op: "generic", name }));
  for (const generic of generics) walker.declareType(generic.name, generic);
  for (const generic of generics) {
    const bounds = boundsOf(generic.name);
    if (bounds.length > 0) generic.bound = union(bounds);
  }
  return names;
}
