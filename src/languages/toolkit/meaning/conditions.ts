import type { Span, Token } from "../../facts.js";
import type { Condition } from "../../meaning.js";

/** An `#if`, `#elif`, `#else` or `#endif`, with its name apart from what follows. */
export interface Conditional extends Span {
  name: string;
  test: string;
}

/** Each branch, with the tests of the branches before it. */
export function preprocessorConditions(directives: readonly Conditional[]): Condition[] {
  const conditions: Condition[] = [];
  const open: Condition[] = [];
  for (const { name, test, start, end } of directives) {
    const earlier = name.startsWith("if") ? undefined : open.pop();
    if (earlier) conditions.push({ ...earlier, end: start });
    if (name === "endif") continue;
    const text = `${name.endsWith("ndef") ? "!" : ""}${test.replace(/\bdefined\b|[\s()]/g, "")}`;
    open.push({ start: end, end, test: [...(earlier?.test ?? []), { text: `#${text}`, offset: start }] });
  }
  return conditions;
}

/** The tokens must be in the order of the text. */
export function tokensIn(tokens: readonly Token[], { start, end }: Span): Token[] {
  const firstFrom = (offset: number): number => {
    let [low, high] = [0, tokens.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if ((tokens[middle] as Token).offset < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  };
  return tokens.slice(firstFrom(start), firstFrom(end));
}
