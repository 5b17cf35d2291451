import { unmatchedBrackets } from "./brackets.js";
import type { Branch, Lexeme } from "./lexer.js";

export interface Branches {
  /** Every branch that a C compiler may take, one after the other. */
  code: Lexeme[];
  directives: Lexeme[];
  /** Everything in the file, apart from what `#if 0` comments out. */
  live: Lexeme[];
}

type Reachability = "possible" | "c++" | "never";

interface Conditional {
  branch: Branch | undefined;
  reach: Reachability;
  /** What the branches so far leave to the next one. */
  rest: Reachability;
  /** Where the current branch starts in the code, if an earlier one was read too. */
  alternativeFrom: number | undefined;
  wasRead: boolean;
}

const MAX_LABEL = 60;

// Deeper alternatives keep their brackets, since each level looks through its text again.
const MAX_REPAIRED_DEPTH = 16;

export function chooseBranches(lexemes: readonly Lexeme[]): Branches {
  const result: Branches = { code: [], directives: [], live: [] };
  const open: Conditional[] = [];
  lexemes.forEach((lexeme, position) => {
    const isConditional = lexeme.kind === "directive" && /^#(?:if|el|endif)/.test(lexeme.text);
    if (isConditional && !lexeme.text.startsWith("#if")) leaveBranch(open, lexeme, result.code);
    const { reach = "possible", branch } = open.at(isConditional && lexeme.text.startsWith("#el") ? -2 : -1) ?? {};
    lexeme.branch = branch;
    if (reach !== "never") result.live.push(lexeme);
    if (reach === "possible" && !isGuardDefinition(lexemes, position)) {
      (lexeme.kind === "directive" ? result.directives : result.code).push(lexeme);
    }
    if (!isConditional || lexeme.text === "#endif") return;
    if (lexeme.text.startsWith("#if"))
      open.push({ branch, reach, rest: reach, alternativeFrom: undefined, wasRead: false });
    const current = open.at(-1);
    if (current) enterBranch(current, lexeme, result.code.length, isGuardDefinition(lexemes, position + 1));
  });
  return result;
}

function enterBranch(conditional: Conditional, directive: Lexeme, position: number, isGuard: boolean): void {
  const test = `${/ndef$/.test(directive.text) ? "!" : ""}${directive.items.map(({ text }) => text).join("")}`;
  const { rest } = conditional;
  const bare = test.replace(/defined|[()]/g, "");
  const isForCpp = /^__cplusplus(?:$|&&|>|\|\|c_plusplus$)/.test(bare);
  conditional.reach = test === "0" ? "never" : isForCpp && rest === "possible" ? "c++" : rest;
  if (bare === "!__cplusplus" && rest === "possible") conditional.rest = "c++";
  if (!isGuard) conditional.branch = { label: `(${test.slice(0, MAX_LABEL) || "else"})` };
  conditional.alternativeFrom = conditional.wasRead ? position : undefined;
  conditional.wasRead ||= conditional.reach === "possible";
}

/** Two branches may each open the same block. Only the first one's brackets can count. */
function leaveBranch(open: Conditional[], directive: Lexeme, code: Lexeme[]): void {
  const from = open.at(-1)?.alternativeFrom;
  if (from !== undefined && open.length <= MAX_REPAIRED_DEPTH) {
    const branch = code.splice(from);
    const unmatched = unmatchedBrackets(branch);
    for (const lexeme of branch) if (!unmatched.has(lexeme)) code.push(lexeme);
  }
  if (directive.text === "#endif") open.pop();
}

/** The `#define` of `#ifndef NAME`, `#define NAME`, at the top of a file that ends with `#endif`. */
function isGuardDefinition(lexemes: readonly Lexeme[], position: number): boolean {
  if (position !== 1) return false;
  const [test, definition] = lexemes;
  if (!/^#if(?:ndef)?$/.test(test?.text ?? "") || definition?.text !== "#define") return false;
  const [name, value] = definition.items;
  return (!value || value.text === "1") && (test?.items.some(({ text }) => text === name?.text) ?? false);
}
