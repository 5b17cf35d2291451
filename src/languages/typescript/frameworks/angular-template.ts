import { type Expr, instance, member, offered, UNKNOWN } from "../../expression.js";
import type { Facts, Span, Token } from "../../facts.js";
import { tokensIn } from "../../toolkit/meaning/conditions.js";
import { withTokens } from "../../toolkit/meaning/directives.js";
import { afterBrackets, groupSpan, TemplateExpressions } from "../../toolkit/templates/expressions.js";
import { blanked, commentsIn, HTML_COMMENT, markupTokens, wholeTemplate } from "../../toolkit/templates/markup.js";
import { itemOf } from "../values/values.js";

/** The names that references bear. `angularOffers` gives them their meaning. */
export const ANGULAR_NAMES = {
  element: (tag: string) => `<${tag}>`,
  attribute: (name: string) => `[${name}]`,
  pipe: (name: string) => `|${name}`,
  componentOf: (template: string) => `<component of ${template}>`,
  templateAt: (url: string) => `<template ${url}>`,
};

// An expression between double braces, a binding with its value, or the start of a block such as `@if (`.
const CODE =
  /\{\{(.{1,4000}?)\}\}|\s[[(*][^\s="'<>]{1,100}=(?:"([^"]{0,4000})"|'([^']{0,4000})')|@(?:else )?(?:if|for|switch|case|defer)\s*\(|@let\s+([\w$]+)\s*=([^;]{1,2000});/dgs;
const LOOP = /^\s*(?:let\s+)?([\w$]+)\s+of\s/;
const ALIAS = /\bas\s+([\w$]+)/;
const PIPE = /(?<!\|)\|\s*([A-Za-z_$][\w$]*)/dg;
const TEMPLATE_VARIABLE = /\s(?:#|let-)([\w$]+)/g;
const ELEMENT = /<([a-z][\w-]*)/g;
// Directives are named in camel case, which no attribute of HTML is.
const DIRECTIVE = /\s[[(*]{0,2}([a-z]+[A-Z]\w*)(?=[\s=>/\])])/dg;

/** A template in a file of its own is one symbol, whose names are the members of its component. */
export function extractAngularTemplate(source: string, path: string, { tokens }: { tokens: boolean }): Facts {
  const comments = commentsIn(source, HTML_COMMENT);
  const text = blanked(source, comments);
  const whole = { start: 0, end: text.length };
  const facts = wholeTemplate(text, path, comments);
  readAngularTemplate(text, whole, instance(offered(ANGULAR_NAMES.componentOf(path))), facts);
  return tokens ? { ...facts, tokens: templateTokens(text) } : facts;
}

// A quoted key that needs no quotes, a string, a word or a mark. Formatters choose the quotes and the spaces.
const EXPRESSION_PIECE =
  /(?<=[{,]\s*)(["'])([\w$]+)\1(?=\s*:)|(["'])((?:\\.|(?!\3).)*)\3|`[^`]*`|[\w$]+|[^\s,]|,(?!\s*[}\]])/gs;

/** Expressions are compared as code, and the rest as markup. */
function templateTokens(text: string): Token[] {
  const spans: Span[] = [];
  for (const match of text.matchAll(CODE))
    if (match.index >= (spans.at(-1)?.end ?? 0)) spans.push(codeSpan(match, text, 0));
  const markup = markupTokens(text, { start: 0, end: text.length });
  const code = spans.flatMap(({ start, end }) =>
    [...text.slice(start, end).matchAll(EXPRESSION_PIECE)].map(({ 0: piece, 2: key, 4: string, index }) => ({
      text: key ?? (string === undefined ? piece : `"${string}`),
      offset: start + index,
    })),
  );
  const inCode = new Set(spans.flatMap((span) => tokensIn(markup, span)));
  return withTokens(
    markup.filter((token) => !inCode.has(token)),
    code,
  );
}

export function readAngularTemplate(text: string, { start, end }: Span, component: Expr, facts: Facts): void {
  const markup = text.slice(start, end);
  const use = (name: string, offset: number): void =>
    void facts.references.push({ kind: "call", target: offered(name), offset });
  for (const { 1: tag = "", index } of markup.matchAll(ELEMENT))
    if (tag.includes("-")) use(ANGULAR_NAMES.element(tag), start + index + 1);
  for (const match of markup.matchAll(DIRECTIVE))
    use(ANGULAR_NAMES.attribute(match[1] ?? ""), groupSpan(match, 1, start)?.start ?? start);

  // A pipe's name is no member of the component.
  const withoutPipes = text.replace(PIPE, (pipe) => "|".padEnd(pipe.length));
  const expressions = new TemplateExpressions(withoutPipes, facts, { root: (name) => member(component, name), itemOf });
  expressions.locals.set("this", component);
  for (const [, name = ""] of markup.matchAll(TEMPLATE_VARIABLE)) expressions.locals.set(name, UNKNOWN);
  let done = 0;
  for (const match of markup.matchAll(CODE)) {
    if (start + match.index < done) continue;
    const span = codeSpan(match, markup, start);
    done = span.end;
    const code = text.slice(span.start, span.end);
    for (const pipe of code.matchAll(PIPE)) {
      const type = offered(ANGULAR_NAMES.pipe(pipe[1] ?? ""));
      const offset = groupSpan(pipe, 1, span.start)?.start ?? start;
      for (const target of [type, member(instance(type), "transform")])
        facts.references.push({ kind: "reference", target, offset });
    }
    const loop = LOOP.exec(code);
    if (loop) expressions.loop(loop[1] ?? "", { ...span, start: span.start + loop[0].length });
    else {
      const alias = ALIAS.exec(code);
      const value = expressions.read(alias ? { ...span, end: span.start + alias.index } : span);
      const local = match[4] ?? alias?.[1];
      if (local !== undefined) expressions.locals.set(local, code.includes("|") ? UNKNOWN : value);
    }
  }
}

function codeSpan(match: RegExpExecArray, markup: string, shift: number): Span {
  const written = [1, 2, 3, 5].map((group) => groupSpan(match, group, shift)).find((span) => span !== undefined);
  const bracket = match.index + match[0].length - 1;
  return written ?? { start: shift + bracket + 1, end: shift + afterBrackets(markup, bracket) - 1 };
}
