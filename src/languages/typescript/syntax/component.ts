import type { Span } from "../../facts.js";

/** A Vue or Svelte file, split into its scripts and the rest. */
export interface Component {
  scripts: Span[];
  markup: Span[];
  /** Those in the markup. */
  comments: Span[];
  /** The `lang` of its scripts. */
  dialect: string;
}

const OPENING = /<!--|<script(?=[\s>])((?:[^>"']|"[^"]{0,1000}"|'[^']{0,1000}'){0,1000})>/g;
const NOT_CODE = /\btype=["']?(?!module|(?:text|application)\/(?:java|type)script)[a-z]/;

export function splitComponent(text: string): Component {
  const component: Component = { scripts: [], markup: [], comments: [], dialect: "js" };
  let markupStart = 0;
  OPENING.lastIndex = 0;
  for (let match = OPENING.exec(text); match; match = OPENING.exec(text)) {
    const attributes = match[1];
    if (attributes?.endsWith("/")) continue;
    const start = OPENING.lastIndex;
    const end = text.indexOf(attributes === undefined ? "-->" : "</script", start);
    if (end < 0 && attributes !== undefined) throw new SyntaxError("a <script> block is never closed");
    if (end < 0) break;
    OPENING.lastIndex = end;
    if (attributes === undefined) component.comments.push({ start: match.index, end: end + "-->".length });
    if (attributes === undefined || NOT_CODE.test(attributes)) continue;
    component.dialect = /\blang=["']?(tsx?)/.exec(attributes.replace("typescript", "ts"))?.[1] ?? component.dialect;
    component.markup.push({ start: markupStart, end: start });
    component.scripts.push({ start, end });
    markupStart = end;
  }
  component.markup.push({ start: markupStart, end: text.length });
  return component;
}

/** The scripts alone, each at its true offset and line. */
export function blankMarkup(text: string, { scripts, markup }: Component): string {
  const parts = scripts.map(({ start, end }, position) => {
    const before = text.slice(markup[position]?.start, start);
    // The semicolon ends the last statement of the script before.
    return `${before.slice(1).replace(/[^\n]/g, " ")};${text.slice(start, end)}`;
  });
  return parts.join("");
}

/** What is left of a part of the markup once its style blocks are taken out. */
export function withoutStyles(text: string, { start, end }: Span): Span[] {
  const parts: Span[] = [];
  let from = start;
  for (const { 0: block, index } of text.slice(start, end).matchAll(/<style[\s>].*?(?:<\/style\s*>|$)/gs)) {
    parts.push({ start: from, end: start + index });
    from = start + index + block.length;
  }
  return [...parts, { start: from, end }];
}
