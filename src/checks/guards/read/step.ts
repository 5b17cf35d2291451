import type { Span } from "../../../languages/facts.js";
import { setOf } from "../../../languages/toolkit/words.js";
import type { Entity } from "../../../source/entity.js";
import type { SourceFile } from "../../../source/source-file.js";
import { wordsOf } from "../../../store/symbol-names.js";
import type { Certainty } from "./refusals.js";

/** Something that a request passes on its way through a handler. Some steps are guards. */
export interface Step extends Span {
  /**
   * - `wrapper`: middleware, a decorator, annotation or attribute, a dependency or a permission class.
   * - `test`: a condition under which the function refuses or leaves.
   * - `option`: a setting that switches a guard off, such as `skipAuth: true`.
   */
  kind: "wrapper" | "call" | "test" | "option";
  /** As written, without arguments. For a test, the condition. Empty for middleware written in place. */
  name: string;
  arguments: string;
  /** Equal for two steps that differ only in layout and in the names of variables. */
  key: string;
  /** The words that say what it looks at. */
  terms: ReadonlySet<string>;
  file: SourceFile;
  /** The function that it stands in. A wrapper has none. */
  owner?: Entity | undefined;
  /** The part of that function that it runs in, when that is conditional, and the condition. */
  branch?: (Span & { test: string }) | undefined;
  /** For a test that refuses by itself. */
  refusal?: Certainty | undefined;
  /** For a test: the call whose result it acts on. */
  actsOn?: Step | undefined;
  /** For a test of a bare `err` or `ok`: what gave it. */
  source?: string | undefined;
  /** For a test: the handler goes on after it has answered. */
  fallsThrough?: boolean | undefined;
  /** For a test: the function returns, so its caller has to look at the result. */
  returns?: boolean | undefined;
  /** For a wrapper of a route that is not in the table: that route's path and handler. */
  registration?: string | undefined;
  /** For a test: it is the code of a `try`, whose `catch` refuses. */
  catches?: boolean | undefined;
  /** For a call: nothing uses its result. */
  discarded?: boolean | undefined;
  /** The project's function or class that it runs. It may resolve a name, so ask last. */
  target(): Entity | undefined;
}

/** Words that one check may have and the same check, written elsewhere, may lack. */
const FILLER =
  setOf(`req request r ctx context c res w self this get is has not await null nil none undefined true false
  err error ok let some current locals id async to string value`);

export function termsOf(text: string): Set<string> {
  return new Set(wordsOf(text).filter((word) => !FILLER.has(word)));
}

/** Code without its layout, its style of quotes and its trailing commas. */
export function compact(text: string): string {
  return text
    .replace(/\s+/g, "")
    .replace(/['`]/g, '"')
    .replace(/,(?=[)\]}]|$)/g, "");
}

export function lineOf({ file, start }: Step): number {
  return file.source.lineAt(start);
}
