import type { Arguments, Expr } from "../../expression.js";
import type { Definition, Facts, Reference } from "../../facts.js";
import { emptyFacts } from "../../facts.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { SyntaxTree } from "../../toolkit/tree-sitter.js";
import { RouteSyntax } from "../routes/route-syntax.js";
import type { Scope } from "../values/scope.js";

/** The entry points of the walk, passed in because the files that make it up call each other. */
export interface Readers {
  parse(text: string): SyntaxTree;
  expression(node: SyntaxNode | undefined, scope: Scope): Expr;
  block(node: SyntaxNode | undefined, scope: Scope): void;
}

/** What is gathered while one file is read. */
export class PythonFile {
  readonly facts: Facts = emptyFacts();
  /** Function bodies, which run after the code around them and so see all its names. */
  readonly deferred: (() => void)[] = [];
  /** The names that the top level defines or imports. */
  readonly globals = new Set<string>();
  /** What functions assign to each top-level variable through `global`. */
  readonly globalValues = new Map<string, Expr[]>();
  /** Each `TypeVar`, as a value of that type. */
  readonly typeVariables = new Map<string, Expr>();
  /** The values of locals that are only another name for a definition, so that using them is a reference. */
  readonly aliases = new Set<Expr>();
  /** For each list or dict literal, the values that are put in it. */
  readonly contents = new Map<Expr, Expr[]>();
  /** Quoted annotations and the entries of `__all__`, with the code that they stand for. */
  readonly unquoted = new Map<SyntaxNode, SyntaxNode>();
  readonly routeSyntax = new RouteSyntax();

  constructor(
    readonly text: string,
    readonly read: Readers,
    /** Takes a function with the way to read its body. If that has not been parsed, gives what does both. */
    readonly postpone?: (node: SyntaxNode, read: () => void) => (() => void) | undefined,
  ) {}

  /** Reads the bodies that wait, and those that they hold. */
  readDeferred(): void {
    for (const read of this.deferred) read();
    this.deferred.length = 0;
  }

  define(definition: Definition): number {
    if (definition.parent === undefined && definition.kind !== "route") {
      this.globals.add(definition.name);
      definition.exported = true;
      definition.internal = definition.name.startsWith("_");
    }
    return this.facts.definitions.push(definition) - 1;
  }

  refer(kind: Reference["kind"], target: Expr, offset: number, args?: Arguments): void {
    this.facts.references.push({ kind, target, offset, arguments: args });
  }
}
