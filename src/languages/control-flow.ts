import type { Span } from "./facts.js";

/** Where a file decides, calls and annotates, in the same shape for every language. Each list is in the order of the text. */
export interface ControlFlow {
  arms: Arm[];
  calls: CallSite[];
  /** Decorators, annotations and attributes, other than those of parameters. */
  annotations: Annotation[];
  assignments: Assignment[];
  /** Every `return`, `throw` and the like. */
  exits: Exit[];
  comments: Span[];
}

/** Code that runs only under a condition: one side of an `if`, a `catch`, the fallback of an optional value. */
export interface Arm extends Span {
  /** Any one of these leads here, so `a || b` is two. */
  tests: Span[];
  /** It is a `catch`, and its test is the code that was tried. */
  catches?: boolean;
  /** It runs when the condition fails. */
  negated?: boolean;
  /** It is what follows an `if` that leaves, and so stands for its `else`. */
  implied?: boolean;
}

export interface CallSite extends Span {
  callee: Span;
  arguments: Span[];
  /** Nothing uses its result. */
  discarded: boolean;
}

export interface Annotation extends Span {
  name: string;
  arguments: Span[];
  /** A parameter's type, which runs code only when a framework calls the function, as an extractor does. */
  isParameter?: boolean;
}

export interface Assignment {
  target: Span;
  value: Span;
}

export interface Exit extends Span {
  throws: boolean;
}

/** One of the statements after an `if`. */
export interface Sequel extends Span {
  /** An expression, a `return` or a `throw`. */
  isSimple: boolean;
}

/** A refusal may first log, or count the attempt. */
const MAX_IMPLIED_STATEMENTS = 4;

/** What stands for the `else` of an `if` that leaves: the few simple statements that end its block, or else the next. */
export function impliedArm(following: readonly Sequel[], tests: Span[]): Arm[] {
  const [first] = following;
  if (!first?.isSimple) return [];
  const isWayOut = following.length <= MAX_IMPLIED_STATEMENTS && following.every(({ isSimple }) => isSimple);
  const last = (isWayOut && following.at(-1)) || first;
  return [{ start: first.start, end: last.end, tests, negated: true, implied: true }];
}

export function emptyControlFlow(comments: readonly Span[]): ControlFlow {
  const spans = comments.map(({ start, end }) => ({ start, end }));
  return { arms: [], calls: [], annotations: [], assignments: [], exits: [], comments: spans };
}
