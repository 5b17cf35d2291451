import type { Span, Token } from "../../facts.js";
import type { SyntaxTree } from "../../toolkit/tree-sitter.js";

export interface Parsed extends SyntaxTree {
  /** What the parser was not shown, so that an edit to it still counts. */
  blanked: Token[];
}

const CONDITIONAL = /^[ \t]*#[ \t]*(if|elif|else|endif)\b.*/gm;

/**
 * All branches of an `#if` are read, since some build takes each. The grammar allows one only around
 * whole statements and members; elsewhere the directives are blanked, and failing that all branches
 * but the first.
 */
export function parseWithDirectives(text: string, parse: (text: string) => SyntaxTree): Parsed {
  let best: Parsed = { ...parse(text), blanked: [] };
  const directives = best.errors.length > 0 ? [...text.matchAll(CONDITIONAL)] : [];
  if (directives.length === 0) return best;
  const lines = directives.map(({ index, 0: line }) => ({ start: index, end: index + line.length }));
  for (const skipped of [[], laterBranches(directives)]) {
    const hidden = [...lines, ...skipped].sort((a, b) => a.start - b.start);
    const tree = parse(blank(text, hidden));
    if (tree.errors.length >= best.errors.length) continue;
    const blanked = hidden.map(({ start, end }) => ({
      text: `#${text.slice(start, end).replace(/\s+/g, " ").trim()}`,
      offset: start,
    }));
    best = { ...tree, errors: [...tree.errors, ...skipped], blanked };
    if (tree.errors.length === 0) break;
  }
  return best;
}

function laterBranches(directives: readonly RegExpExecArray[]): Span[] {
  const branches: Span[] = [];
  let depth = 0;
  let open: { depth: number; start: number } | undefined;
  for (const { index, 1: word } of directives) {
    if (word === "if") depth++;
    else if (word !== "endif") open ??= { depth, start: index };
    else if (open?.depth === depth--) {
      branches.push({ start: open.start, end: index });
      open = undefined;
    }
  }
  return branches;
}

function blank(text: string, spans: readonly Span[]): string {
  let result = "";
  for (const { start, end } of spans) {
    if (end > result.length) result = (result + text.slice(result.length, start)).padEnd(end);
  }
  return result + text.slice(result.length);
}
