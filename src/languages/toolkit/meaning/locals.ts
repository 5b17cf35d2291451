import { groupBy } from "../../../model/collections.js";
import type { Span, Token } from "../../facts.js";
import type { SyntaxNode } from "../syntax-node.js";

/**
 * What an identifier is: a declaration with the span in which it is seen, a `use` of a variable, or `observed`,
 * where the spelling itself counts. Undefined for a name that is no variable, such as a field after a dot.
 */
export type Role = Span | "use" | "observed" | undefined;

export interface Occurrence {
  name: string;
  offset: number;
  role: Role;
}

/** For each occurrence of a local whose name nothing can see, the offset of its declaration. */
export type Locals = Map<number, number>;

export interface LocalRules {
  functions: ReadonlySet<string>;
  /** The nodes that hold a name, the `identifier` aside. */
  otherNames?: ReadonlySet<string>;
  roleOf(name: SyntaxNode): Role;
  /** The names that the function's text can reach without an identifier, as `eval` does. */
  exposed?(text: string): readonly string[] | "all";
  /** Declaring a name again in one block makes a new variable. */
  shadows?: boolean;
}

// Only a bundle declares one name this often in one function, and each use would be held against them all.
const MAX_NAMESAKES = 300;

export function localsIn(root: SyntaxNode, rules: LocalRules): Locals {
  const locals: Locals = new Map();
  const isName = ({ type }: SyntaxNode): boolean => type === "identifier" || Boolean(rules.otherNames?.has(type));
  for (const outermost of root.outermost(({ type }) => rules.functions.has(type))) {
    const exposed = rules.exposed?.(outermost.text) ?? [];
    if (exposed === "all") continue;
    const occurrences = outermost.outermost(isName).map((node): Occurrence => {
      const name = node.text;
      return { name, offset: node.start, role: exposed.includes(name) ? "observed" : rules.roleOf(node) };
    });
    resolveLocals(occurrences, locals, rules.shadows);
  }
  return locals;
}

/** A name counts only when every use of it in the function is accounted for, so a scope that was misread proves nothing. */
export function resolveLocals(occurrences: readonly Occurrence[], locals: Locals, shadows = false): void {
  const variables = occurrences.filter(({ role, name }) => role !== undefined && name !== "_");
  for (const namesakes of groupBy(variables, ({ name }) => name).values()) {
    const declared = namesakes.flatMap(({ offset, role }) => (typeof role === "object" ? [{ offset, ...role }] : []));
    if (declared.length === 0 || declared.length > MAX_NAMESAKES) continue;
    const innermostFirst = declared.toSorted((a, b) => b.start - a.start || a.end - b.end);
    const declarationOf = ({ offset, role }: Occurrence): number | undefined => {
      if (role === "observed") return undefined;
      const scope = typeof role === "object" ? role : innermostFirst.find((span) => contains(span, offset));
      const isSame = ({ start, end }: Span): boolean => end === scope?.end && (!shadows || start === scope.start);
      return declared.find(isSame)?.offset;
    };
    const found = namesakes.map(declarationOf);
    if (found.includes(undefined)) continue;
    for (const [position, { offset }] of namesakes.entries()) locals.set(offset, found[position] as number);
  }
}

const IDENTIFIER = /^[\p{L}_$][\p{L}\p{N}_$]*$/u;

/** Markers share their offset with the name that follows them. */
export function markLocals(tokens: Token[], locals: Locals): Token[] {
  for (const token of tokens) {
    const declaration = locals.get(token.offset);
    if (declaration !== undefined && IDENTIFIER.test(token.text)) token.local = declaration;
  }
  return tokens;
}

export function contains({ start, end }: Span, offset: number): boolean {
  return start <= offset && offset < end;
}

/** From `start` to the end of the nearest node around that is of one of these types. */
export function scopeFrom(start: number, node: SyntaxNode, types: ReadonlySet<string>): Role {
  const scope = node.closest(({ type }) => types.has(type));
  return scope ? { start, end: scope.end } : "observed";
}
