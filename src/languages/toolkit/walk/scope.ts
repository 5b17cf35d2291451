import type { Expr } from "../../expression.js";

/** The locals, parameters and type parameters in sight at one place, each with the expression that stands for it. */
export class Scope {
  private names: Map<string, Expr> | undefined;

  constructor(private readonly outer?: Scope) {}

  declare(name: string, value: Expr): void {
    this.names ??= new Map();
    this.names.set(name, value);
  }

  /** What is declared here, and not in a scope around. */
  get own(): ReadonlyMap<string, Expr> {
    return this.names ?? new Map();
  }

  /** Undefined for a name that is not local. */
  find(name: string): Expr | undefined {
    for (let scope: Scope | undefined = this; scope; scope = scope.outer) {
      const value = scope.names?.get(name);
      if (value) return value;
    }
    return undefined;
  }
}
