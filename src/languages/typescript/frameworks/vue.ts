import type { Span } from "../../facts.js";
import { groupSpan, type TemplateExpressions } from "../../toolkit/templates/expressions.js";

// An expression between double braces, or a directive with its value.
const CODE = /\{\{(.{1,4000}?)\}\}|\s((?:[:@#]|v-)[^\s="'<>]{0,100})=(?:"([^"]{0,4000})"|'([^']{0,4000})')/dgs;
const LOOP = /^(.{1,200}?)\s(?:in|of)\s/s;

/** The options of a component whose members its template can name. */
export const OPTION_GROUPS = new Set(["methods", "computed"]);

export function readVueCode(text: string, { start, end }: Span, expressions: TemplateExpressions): void {
  for (const match of text.slice(start, end).matchAll(CODE)) {
    const span = (groupSpan(match, 1, start) ?? groupSpan(match, 3, start) ?? groupSpan(match, 4, start)) as Span;
    const loop = match[2] === "v-for" ? LOOP.exec(text.slice(span.start, span.end)) : null;
    if (loop) expressions.loop(loop[1] ?? "", { ...span, start: span.start + loop[0].length });
    else expressions.read(span);
  }
}
