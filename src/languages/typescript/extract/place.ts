import type { Union } from "../../expression.js";
import { type Expr, UNKNOWN } from "../../expression.js";
import type { Span } from "../../facts.js";
import { Scope } from "../../toolkit/walk/scope.js";

/** What `this` and `super` mean. */
export interface Receiver {
  self: Expr;
  /** What `super.name` is taken from. */
  inherited?: Expr | undefined;
  /** The class that `super()` calls. */
  base?: Expr | undefined;
  /** The class that `new this()` calls. */
  ownClass?: Expr | undefined;
  /** Collects what is assigned to `this.name`. */
  assigned?: Map<string, Span & { value: Union }> | undefined;
}

/** The function around a place. */
export interface Body {
  /** Where `var` declares. */
  scope: Scope;
  returned: Expr[];
  /** What it is meant to return. */
  expected: Expr | undefined;
}

/** All that an expression's meaning depends on. */
export interface Place {
  scope: Scope;
  namespace: number | undefined;
  receiver: Receiver;
  body: Body;
}

export const NO_RECEIVER: Receiver = { self: UNKNOWN };

export function topPlace(namespace?: number, outer?: Scope): Place {
  const scope = new Scope(outer);
  return { scope, namespace, receiver: NO_RECEIVER, body: { scope, returned: [], expected: undefined } };
}

export function inside({ scope, namespace, receiver, body }: Place, innerReceiver = receiver): Place {
  return { scope: new Scope(scope), namespace, receiver: innerReceiver, body };
}

/** Types and values have separate names, but share one scope. */
export function typeKey(name: string): string {
  return `type ${name}`;
}
