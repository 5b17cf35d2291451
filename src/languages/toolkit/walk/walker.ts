import { type Arguments, call, definition, type Expr, instance, OUTSIDE, UNKNOWN, union } from "../../expression.js";
import type { Definition, Facts, Reference, Signature } from "../../facts.js";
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

  completeFunction(key: string, { parameters, returns }: Signature): Expr {
    const value = returning(
      returns,
      parameters.map((parameter) => parameter.value),
    );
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

  inLambda(expected: Expr | undefined): Walker {
    return this.inFunction(
      expected?.op === "function" ? expected.returns : expected && call(expected, HIDDEN_ARGUMENTS),
    );
  }

  /** Reads a lambda's body, on the walker from `inLambda`. */
  closure(body: SyntaxNode | undefined): Expr {
    const value = this.read(body, this.returns?.declared);
    const returned = this.returns?.values ?? [];
    return returning(returned.length > 0 ? union(returned) : value);
  }
}

export const HIDDEN_ARGUMENTS: Arguments = { positional: [], spread: true };

export function returning(returns: Expr, parameters: Expr[] = []): Expr {
  return { op: "function", parameters, returns };
}

/** What a lambda that stands for `expected` gets for one of its parameters. */
export function lambdaParameter(expected: Expr | undefined, index: number): Expr {
  return expected ? { op: "parameter", of: expected, index } : UNKNOWN;
}

/** Types and variables may share a name, so a local type stands in the scope under a key of its own. */
export function typeKey(name: string): string {
  return `type ${name}`;
}

export const readSuper: Rule = (_node, { within }) => (within === undefined ? OUTSIDE : { op: "super", index: within });

export const readConditional: Rule = (node, walker, expected) => {
  walker.read(node.field("condition"));
  const branches = [node.field("consequence"), node.field("alternative")];
  return anyOf(branches.map((branch) => walker.read(branch, expected)));
};

/** Without the branches that give `null` or throw. */
export function anyOf(values: Expr[]): Expr {
  const telling = values.filter((value) => value !== OUTSIDE);
  return telling.length > 0 ? union(telling) : OUTSIDE;
}

export const readBlock: Rule = (node, walker) => walker.inBlock().readChildren(node);

export const readReturn: Rule = (node, walker) => {
  const value = walker.read(node.children[1], walker.returns?.declared);
  walker.returns?.values.push(value);
  return undefined;
};

export function ruleTable(...groups: Record<string, Rule>[]): Map<string, Rule> {
  return new Map(groups.flatMap((group) => Object.entries(group)));
}
