import { call, type Expr } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import type { Walker } from "../../toolkit/walk/walker.js";
import { memberOf } from "./names.js";

/** The compiler calls these for syntax that does not name them. */
export const OPERATOR =
  /^(?:[gs]et(?:Value)?|provideDelegate|invoke|iterator|next|hasNext|contains|compareTo|component\d+|range(?:To|Until)|inc|dec|not|unary(?:Plus|Minus)|(?:plus|minus|times|div|rem)(?:Assign)?)$/;

const ARITHMETIC = { "+": "plus", "-": "minus", "*": "times", "/": "div", "%": "rem" };
const BINARY: Record<string, string> = { ...ARITHMETIC, "..": "rangeTo", "..<": "rangeUntil" };
const UNARY: Record<string, string> = { "+": "unaryPlus", "-": "unaryMinus", "!": "not", "++": "inc", "--": "dec" };

/** Notes a call of such a function, and gives its result. */
export function implyCall(of: Expr, name: string, at: { start: number }, walker: Walker, ...positional: Expr[]): Expr {
  const [target, args] = [memberOf(of, name, walker), { positional, spread: positional.length === 0, unchecked: true }];
  const kind = name === "invoke" ? "call" : "reference";
  walker.facts.references.push({ kind, target, offset: at.start, arguments: args, implied: true });
  return call(target, args);
}

/** Notes the functions that a sign may run. `a += b` is either `plusAssign` or `plus`. */
export function readSign(sign: SyntaxNode | undefined, walker: Walker, left: Expr, ...right: Expr[]): Expr {
  const text = sign?.text ?? "";
  const name = /^[<>]/.test(text) ? "compareTo" : (right[0] ? BINARY : UNARY)[text.replace(/=$/, "")];
  if (sign && name) implyCall(left, name, sign, walker, ...right);
  if (sign && name && /^[^<>]=$/.test(text)) implyCall(left, `${name}Assign`, sign, walker, ...right);
  return left;
}
