import { type Arguments, definition, type Expr, instance, OUTSIDE, UNKNOWN } from "../../expression.js";
import type { Definition, Facts, Reference, Signature } from "../../facts.js";
import { readLater, SKIPPED_BODY } from "../skipped-bodies.js";
import type { SyntaxNode } from "../syntax-node.js";
import { Scope } from "./scope.js";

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
    if (!node) return OUTSIDE;
    const rule = this.rules.get(node.type);
    if (rule) return rule(node, this, expected) ?? OUTSIDE;
    if (node.type === SKIPPED_BODY) readLater(node, (block) => this.read(block, expected));
    else this.readChildren(node);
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

  /** For a class or method that sees no locals from around it. */
  apart(within: number | undefined): Walker {
    return new Walker(this.facts, this.rules, new Scope(), within, { declared: undefined, values: [] });
  }

  inFunction(declared: Expr | undefined): Walker {
    return new Walker(this.facts, this.rules, new Scope(this.scope), this.within, { declared, values: [] });
  }

  /** Puts a local or a parameter in scope. */
  declare(name: SyntaxNode | undefined, value: Expr): undefined {
    if (name) this.scope.declare(name.text, value);
  }

  declareType(name: string, value: Expr): void {
    this.scope.declare(typeKey(name), value);
  }

  /** A type parameter or a local class. */
  localType(name: string): Expr | undefined {
    return this.scope.find(typeKey(name));
  }

  /** A variable, or else a type. */
  local(name: string): Expr | undefined {
    return this.scope.find(name) ?? this.localType(name);
  }

  define(added: Definition): number {
    return this.facts.definitions.push(added) - 1;
  }

  /** The definition of the type around this place. */
  get type(): Definition | undefined {
    return this.within === undefined ? undefined : this.facts.definitions[this.within];
  }

  /** The members that the type around this place has so far. */
  get members(): Definition[] {
    return this.facts.definitions.slice(this.within).filter(({ parent }) => parent === this.within);
  }

  /** The value of `this`. */
  get self(): Expr {
    const { type, within } = this;
    if (!type || within === undefined) return OUTSIDE;
    if (type.kind !== "class" && type.kind !== "type") return definition(within);
    const typeArguments = type.typeParameters?.map((name): Expr => ({ op: "generic", name }));
    return instance(definition(within), typeArguments);
  }

  /** A member that the source does not name. It is no symbol, and only gives its uses a type. */
  defineHidden(name: string, value: Expr, details?: Partial<Definition>): void {
    const start = this.type?.start ?? 0;
    this.define({ name, kind: "field", start, end: start, parent: this.within, final: true, value, ...details });
  }

  /** Without a signature, it takes whatever no written constructor does. */
  defineHiddenConstructor(signature?: Signature): void {
    this.defineHidden(this.type?.name ?? "", OUTSIDE, { constructs: true, signature });
  }

  /** A local function may be called above its declaration, which fills in its type when it is reached. */
  announceFunction(key: string): void {
    this.scope.declare(key, returning(UNKNOWN));
  }

  completeFunction(key: string, signature: Signature): Expr {
    const value = functionOf(signature);
    const announced = this.scope.find(key);
    if (announced?.op === "function" && announced.returns === UNKNOWN) Object.assign(announced, value);
    else this.scope.declare(key, value);
    return value;
  }

  /** Gives the target back. */
  refer(kind: Reference["kind"], target: Expr, at: { start: number }, args?: Arguments): Expr {
    this.facts.references.push({ kind, target, offset: at.start, arguments: args });
    return target;
  }
}

export const HIDDEN_ARGUMENTS: Arguments = { positional: [], spread: true };

export function returning(returns: Expr, parameters: Expr[] = []): Expr {
  return { op: "function", parameters, returns };
}

/** A value that is called as a function of this signature is. */
export function functionOf({ parameters, returns }: Signature): Expr {
  return { op: "function", parameters: parameters.map(({ value }) => value), returns };
}

/** Types and variables may share a name, so a local type stands in the scope under a key of its own. */
function typeKey(name: string): string {
  return `type ${name}`;
}

export function ruleTable(...groups: Record<string, Rule>[]): Map<string, Rule> {
  return new Map(groups.flatMap((group) => Object.entries(group)));
}

/** One rule for several types of node, as a group for `ruleTable`. */
export function forAll(types: string, rule: Rule): Record<string, Rule> {
  return Object.fromEntries(types.split(" ").map((type) => [type, rule]));
}

/** The same rules, which also keep each node's value. */
export function recording(
  rules: ReadonlyMap<string, Rule>,
  values: { set(node: SyntaxNode, value: Expr): unknown },
): Map<string, Rule> {
  const keeping =
    (rule: Rule): Rule =>
    (node, walker, expected) => {
      const value = rule(node, walker, expected);
      if (value) values.set(node, value);
      return value;
    };
  return new Map([...rules].map(([type, rule]) => [type, keeping(rule)]));
}
