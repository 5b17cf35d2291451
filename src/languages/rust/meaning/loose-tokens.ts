import { call, type Expr, member, UNKNOWN } from "../../expression.js";
import type { SyntaxNode } from "../../toolkit/syntax-node.js";
import { type Context, fieldKey, isCapitalised, refer } from "../extract/context.js";
import { resolveMacro, resolvePath } from "../extract/paths.js";
import { unwrapped } from "../extract/patterns.js";

const NAME = /^(?:[\p{L}_]|\$crate$)/u;

const DECLARING_KEYWORDS = new Set(["fn", "struct", "enum", "trait", "type", "const", "static", "mod"]);

// Anything else that the grammar takes for a keyword, such as `default`, can also be a name.
const RESERVED = new Set(
  "as async await break else for if impl let loop match mut pub return unsafe use while".split(" "),
);

/** A constant that a format string names: `{LIMIT}` or `{LIMIT:>4}`. */
const CAPTURED_CONSTANT = /(?<!\{)\{([A-Z][A-Z\d_]+)[}:]/g;

/**
 * Finds paths and chains of calls in tokens that are not ordinary code, such as the body of a `macro_rules!` or
 * the arms of `select!`. Their arguments are not counted, since the macro may add some.
 */
export function readLooseTokens(tree: SyntaxNode, context: Context): void {
  const tokens = tree.children;
  let value = UNKNOWN;
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as SyntaxNode;
    const previous = tokens[at - 1]?.type ?? "";
    if (token.type === "token_tree" || token.type === "token_repetition") {
      if (previous !== "#") readLooseTokens(token, context);
      value = isBracketed(token) ? call(value) : UNKNOWN;
    } else if (token.type === "?") value = unwrapped(value);
    else if (token.type === "." || token.type === "await") continue;
    else if (!isName(token) || DECLARING_KEYWORDS.has(previous) || previous === "'") value = UNKNOWN;
    else if (previous === ".") value = readMember(value, token, tokens[at + 1], context);
    else {
      const segments = [token];
      for (; tokens[at + 1]?.type === "::" && isName(tokens[at + 2]); at += 2)
        segments.push(tokens[at + 2] as SyntaxNode);
      value = previous === "::" ? UNKNOWN : readLoosePath(segments, tokens[at + 1], context);
    }
  }
}

export function readCapturedConstants(tree: SyntaxNode, context: Context): void {
  for (const literal of tree.childrenOfType("string_literal")) {
    for (const { 1: name = "", index } of literal.text.matchAll(CAPTURED_CONSTANT)) {
      const target: Expr = context.names.find(name) ?? { op: "name", name, within: context.module.index };
      refer(context, "reference", target, literal.start + index + 1);
    }
  }
}

function isName(token: SyntaxNode | undefined): boolean {
  if (!token || token.children.length > 0) return false;
  return NAME.test(token.text) && !RESERVED.has(token.type) && !DECLARING_KEYWORDS.has(token.type);
}

function isBracketed(token: SyntaxNode | undefined): boolean {
  return token?.type === "token_tree" && token.children[0]?.type === "(";
}

function readMember(receiver: Expr, name: SyntaxNode, next: SyntaxNode | undefined, context: Context): Expr {
  if (!isBracketed(next) && next?.type !== "::") return member(receiver, fieldKey(name.text));
  const method = member(receiver, name.text);
  refer(context, "call", method, name.start);
  return method;
}

function readLoosePath(segments: SyntaxNode[], next: SyntaxNode | undefined, context: Context): Expr {
  const last = segments.at(-1) as SyntaxNode;
  const path = { segments, typeArguments: [] };
  if (next?.type === "!") {
    refer(context, "call", resolveMacro(path, context), last.start);
    return UNKNOWN;
  }
  if (segments.length === 1) {
    const local = context.locals.find(last.text);
    if (local) return local;
    // A bare word may be a name that the macro binds, or a keyword of its own.
    if (next?.type === ":" || (!isBracketed(next) && !isCapitalised(last.text))) return UNKNOWN;
  }
  const target = resolvePath(path, context);
  refer(context, isBracketed(next) ? "call" : "reference", target, last.start);
  return target;
}
