import { remember } from "../../../model/collections.js";
import { type Expr, OUTSIDE, UNKNOWN, type Union } from "../../expression.js";
import type { Facts } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Walker } from "../../toolkit/walk/walker.js";
import { orNamed, slot } from "./values.js";

/** A local variable, with all that is assigned to it and every place that names it. */
export interface Variable {
  values: Union;
  places: SyntaxNode[];
}

const variables = new WeakMap<Facts, Map<Expr, Variable>>();

/** The file's locals, by the expressions that stand for them. */
export function variablesOf(facts: Facts): Map<Expr, Variable> {
  return remember(variables, facts, () => new Map<Expr, Variable>());
}

/** Makes a new local, which hides any other of its name. */
function declareLocal(at: SyntaxNode, value: Expr, walker: Walker): void {
  const values: Union = { op: "union", options: [value] };
  const local = value === OUTSIDE ? values : orNamed(values, at.text, at);
  variablesOf(walker.facts).set(local, { values, places: [at] });
  walker.declare(at, local);
}

/** Undefined when no local has the name, so that it is a call. */
export function useLocal(at: SyntaxNode, walker: Walker): Expr | undefined {
  const local = walker.scope.find(at.text);
  if (local) variablesOf(walker.facts).get(local)?.places.push(at);
  return local;
}

export function assignLocal(at: SyntaxNode, value: Expr, walker: Walker): void {
  if (useLocal(at, walker)) widen(at, value, walker);
  else declareLocal(at, value, walker);
}

/** Adds to what a local or an instance variable may hold, where the code shows it without an assignment. */
export function widen(at: SyntaxNode | undefined, value: Expr, walker: Walker): void {
  const local = at?.type === "identifier" ? walker.scope.find(at.text) : undefined;
  const values = at?.type.endsWith("_variable")
    ? slot(walker, at.text)
    : local && variablesOf(walker.facts).get(local)?.values;
  values?.options.push(value);
}

/** Declares the parameters of a method or block. `given` says what the positional one at a place receives. */
export function declareParameters(list: SyntaxNode | undefined, walker: Walker, given: (at: number) => Expr): void {
  for (const [position, parameter] of (list?.namedChildren ?? []).entries()) {
    const named = parameter.type === "identifier" ? parameter : parameter.field("name");
    const isPositional = parameter.type === "identifier" || parameter.type === "optional_parameter";
    const fallback = walker.read(parameter.field("value"));
    if (parameter.type === "destructured_parameter") declareParameters(parameter, walker, () => UNKNOWN);
    if (named) declareLocal(named, isPositional ? given(position) : UNKNOWN, walker);
    widen(named, fallback, walker);
  }
}
