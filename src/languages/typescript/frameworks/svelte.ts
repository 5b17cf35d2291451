import type { Span } from "../../facts.js";
import { afterBrackets, groupSpan, type TemplateExpressions } from "../../toolkit/templates/expressions.js";

// An expression or block in braces, or the function that a directive names.
const CODE = /\{|\s(?:use|transition|in|out|animate):([\w$.]+)/dg;
const BLOCK = /^\{\s*(?:[#:/@]\w+)?/;
const LOOP = /^\{\s*#each\s(.{1,400}?)\sas\s([^(]{1,200})/ds;

export function readSvelteCode(text: string, { start, end }: Span, expressions: TemplateExpressions): void {
  const markup = text.slice(start, end);
  let done = 0;
  for (const match of markup.matchAll(CODE)) {
    if (match.index < done) continue;
    const directive = groupSpan(match, 1, start);
    if (directive) {
      expressions.read(directive);
      continue;
    }
    done = afterBrackets(markup, match.index);
    const code = markup.slice(match.index, done - 1);
    const at = start + match.index;
    const loop = LOOP.exec(code);
    if (loop) expressions.loop(loop[2] ?? "", groupSpan(loop, 1, at) as Span);
    expressions.read({ start: at + ((loop ?? BLOCK.exec(code))?.[0].length ?? 0), end: start + done - 1 });
  }
}
