import { groupBy, remember } from "../../../model/collections.js";
import { type Expr, union } from "../../expression.js";

/** What a branch left in the variables that it changed. */
export type BranchValues = ReadonlyMap<string, Expr>;

/** One function's variables, followed through its branches. A key may also be a narrowed path such as `self.node`. */
export class Locals {
  private readonly current = new Map<string, Expr>();
  private readonly assigned = new Map<string, Expr[]>();
  private readonly narrowed = new Set<Expr>();
  /** The values from before the innermost branch. */
  private replaced: Map<string, Expr | undefined> | undefined;

  now(name: string): Expr | undefined {
    return this.current.get(name);
  }

  /** What a closure may find in it. */
  ever(name: string): Expr | undefined {
    const options = this.assigned.get(name);
    return options && union(options);
  }

  assign(name: string, value: Expr): void {
    remember(this.assigned, name, () => []).push(value);
    this.set(name, value);
  }

  /** `None` says nothing of the type, so a variable that starts with it holds whatever it is given later. */
  assignNone(name: string): void {
    if (!this.current.has(name)) this.set(name, { op: "union", options: remember(this.assigned, name, () => []) });
  }

  narrow(key: string, value: Expr): void {
    this.narrowed.add(value);
    this.set(key, value);
  }

  /** Reads code that may not run, and undoes its changes. */
  branch(read: () => void): BranchValues {
    const outer = this.replaced;
    const replaced = new Map<string, Expr | undefined>();
    this.replaced = replaced;
    read();
    this.replaced = outer;
    const outcome = new Map<string, Expr>();
    for (const [name, before] of replaced) {
      outcome.set(name, this.current.get(name) as Expr);
      if (before) this.current.set(name, before);
      else this.current.delete(name);
    }
    return outcome;
  }

  /** Goes on after exactly one of these branches. */
  join(outcomes: readonly BranchValues[]): void {
    const changes = outcomes.flatMap((outcome) => [...outcome]);
    for (const [name, entries] of groupBy(changes, ([key]) => key)) {
      let options = entries.map(([, value]) => value);
      if (options.length < outcomes.length) {
        options = options.filter((value) => !this.narrowed.has(value));
        const before = this.current.get(name);
        if (before) options.push(before);
      }
      if (options.length > 0) this.set(name, union([...new Set(options)]));
    }
  }

  private set(name: string, value: Expr): void {
    if (this.replaced && !this.replaced.has(name)) this.replaced.set(name, this.current.get(name));
    this.current.set(name, value);
  }
}
