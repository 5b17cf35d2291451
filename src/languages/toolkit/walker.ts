import { type Arguments, type Expr, OUTSIDE, union } from "../expression.js";
import type { Definition, Facts, Reference } from "../facts.js";
import { Scope } from "./scope.js";
import type { SyntaxNode } from "./syntax-node.js";

/**
 * Records what one kind of node says, and gives its value if it has one.
 * @param expected The type that its place asks for, which is all that types a lambda's parameters.
 */
export type Rule = (node: SyntaxNode, walker: Walker, expected: Expr | undefined) => Expr | undefined;

/** What `return` does in one function. */
interface Returns {
  declared: Expr | undefined;
  values: Expr[];
}

/** One place in a file of a language whose code stands in classes. Nodes without a rule are only looked into. */
export class Walker {
  constructor(
    readonly facts: Facts,
    private readonly rules: ReadonlyMap<string, Rule>,
    readonly scope = new Scope(),
    /** The definition whose members can be named here without a receiver. */
    readonly within?: number,
    readonly returns?: Returns,
  ) {}

  read(node: SyntaxNode | undefined, expected?: Expr): Expr {
    if (!node?.named) return OUTSIDE;
    const rule = this.rules.get(node.type);
    if (rule) return rule(node, this, expected) ?? OUTSIDE;
    this.readChildren(node);
    return OUTSIDE;
  }

  readChildren(node: SyntaxNode): undefined {
    for (const child of node.children) this.read(child);
  }

  inBlock(): Walker {
    return new Walker(this.facts, this.rules, new Scope(this.scope), this.within, this.returns);
  }

  inType(index: number): Walker {
    return new Walker(this.facts, this.rules, new Scope(this.scope), index);
  }

  inFunction(declared: Expr | undefined): Walker {
    return new Walker(this.facts, this.rules, new Scope(this.scope), this.within, { declared, values: [] });
  }

  define(definition: Definition): number {
    return this.facts.definitions.push(definition) - 1;
  }

  /** Gives the target back. */
  refer(kind: Reference["kind"], target: Expr, at: { start: number }, args?: Arguments): Expr {
    this.facts.references.push({ kind, target, offset: at.start, arguments: args });
    return target;
  }

  /** Reads a lambda's body, on the walker from `inFunction`. */
  closure(body: SyntaxNode | undefined): Expr {
    const value = this.read(body, this.returns?.declared);
    const returned = this.returns?.values ?? [];
    return { op: "function", parameters: [], returns: returned.length > 0 ? union(returned) : value };
  }
}

export const readBlock: Rule = (node, walker) => walker.inBlock().readChildren(node);

export const readReturn: Rule = (node, walker) => {
  const value = walker.read(node.namedChildren[0], walker.returns?.declared);
  walker.returns?.values.push(value);
  return undefined;
};

export function ruleTable(...groups: Record<string, Rule>[]): Map<string, Rule> {
  return new Map(groups.flatMap((group) => Object.entries(group)));
}
