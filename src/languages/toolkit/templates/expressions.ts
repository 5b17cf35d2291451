import { call, type Expr, member, UNKNOWN } from "../../expression.js";
import type { Facts, Span } from "../../facts.js";

const STEP = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|\.\.\.|[?!]?\.(?=\s*[A-Za-z_$])|[\w$]+|\S/g;
const NAME = /^[A-Za-z_$]/;
const CLOSED_BY: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const CLOSING = new Set(Object.values(CLOSED_BY));

export interface TemplateScope {
  /** What a name that follows no dot stands for, if it can be the program's. */
  root(name: string): Expr | undefined;
  /** What a loop over the value, or an index into it, gives. */
  itemOf(value: Expr): Expr;
}

/**
 * Reads the code in a template as chains of names, calls and indexes, such as `cart.items[0].total()`.
 * Every template language writes those alike, and the rest of an expression names nothing.
 */
export class TemplateExpressions {
  /** A template's own variables. Each holds for the rest of the file. */
  readonly locals = new Map<string, Expr>();

  constructor(
    private readonly text: string,
    private readonly facts: Facts,
    private readonly scope: TemplateScope,
  ) {}

  /** Records the references, and gives the value of the first chain. */
  read({ start, end }: Span): Expr {
    const steps = [...this.text.slice(start, end).matchAll(STEP)];
    const open: (Expr | undefined)[] = [];
    let value: Expr | undefined;
    let firstChain: Expr | undefined;
    steps.forEach(({ 0: step, index }, position) => {
      const [before, after] = [steps[position - 1]?.[0] ?? "", steps[position + 1]?.[0]];
      const isMember = /^[?!]?\.$/.test(before);
      if (step === "(") open.push(value && call(value, { positional: [], spread: true }));
      else if (step === "[") open.push(value && this.scope.itemOf(value));
      else if (step === "{") open.push(undefined);
      if (CLOSING.has(step)) value = open.pop();
      else if (NAME.test(step)) {
        const isKey = after === ":" && (before === "{" || before === ",");
        const local = isMember ? undefined : this.locals.get(step);
        const named = isMember ? member(value ?? UNKNOWN, step) : isKey || local ? undefined : this.scope.root(step);
        const kind = after === "(" ? "call" : "reference";
        if (named) this.facts.references.push({ kind, target: named, offset: start + index });
        value = local ?? named;
      } else if (!/^[?!]?\.$/.test(step)) {
        if (open.length === 0) firstChain ??= value;
        value = undefined;
      }
    });
    return firstChain ?? value ?? UNKNOWN;
  }

  /** Reads a loop's list, and makes the first of `names` its item. */
  loop(names: string, list: Span): void {
    const item = this.scope.itemOf(this.read(list));
    const isDestructured = /[{[]/.test(names);
    for (const [position, name] of (names.match(/[\w$]+/g) ?? []).entries()) {
      this.locals.set(name, position === 0 && !isDestructured ? item : UNKNOWN);
    }
  }
}

/** Where a group of a match stands. The pattern needs the `d` flag. */
export function groupSpan(match: RegExpMatchArray, group: number, shift = 0): Span | undefined {
  const range = match.indices?.[group];
  return range && { start: shift + range[0], end: shift + range[1] };
}

/** The offset after the bracket that closes the one at `start`, or the end of the text. */
export function afterBrackets(text: string, start: number): number {
  const brackets = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|[()[\]{}]/g;
  brackets.lastIndex = start;
  let depth = 0;
  for (let match = brackets.exec(text); match; match = brackets.exec(text)) {
    // Only brackets of its own kind count, as the markup and comments within need not pair the others.
    if (match[0] === text[start]) depth++;
    else if (match[0] === CLOSED_BY[text.charAt(start)]) depth--;
    if (depth === 0) return brackets.lastIndex;
  }
  return text.length;
}
