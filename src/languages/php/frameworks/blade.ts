import type { Facts } from "../../facts.js";
import type { Reader } from "../../frontend.js";
import { withTokens } from "../../toolkit/meaning/directives.js";
import { afterBrackets } from "../../toolkit/templates/expressions.js";
import { blanked, commentsIn, markupTokens, wholeTemplate } from "../../toolkit/templates/markup.js";
import { referToComponent, referToView } from "./views.js";

const OPENING_TAG = "<?php ";

/** What starts a piece of code, or text that only looks like one. */
const START =
  /@verbatim|@?\{\{|\{!!|<\?(?:php\b|=)|@php\b(?![ \t]*\()|(?<![\w@])@(\w{2,})[ \t]*\(|<(x-[\w.-]+)|(?<=\s):[\w:-]+="/g;
const ENDS: Readonly<Record<string, string>> = {
  "@verbatim": "@endverbatim",
  "@{{": "}}",
  "{{": "}}",
  "{!!": "!!}",
  "<?php": "?>",
  "<?=": "?>",
  "@php": "@endphp",
};
const LOOPS: Readonly<Record<string, string>> = { for: "for", foreach: "foreach", forelse: "foreach" };
const NAMES_VIEWS = /^(?:include\w*|extends\w*|each|component\w*)$/;
// Where it ends decides what runs, in PHP and in a script.
const LINE_COMMENT = /(?<!\S)\/\/.*\S/g;
const STYLE_RULE = /^(?:media|supports|container|import)$/;

/**
 * A Blade view is one symbol. Its code is read as PHP, with blanks in place of the markup.
 * @param readCode Adds the facts of a PHP file.
 */
export function bladeReader(readCode: (text: string, facts: Facts) => void): Reader["extract"] {
  return (source, path, { tokens }) => {
    const comments = commentsIn(source, ["{{--", "--}}"]);
    const text = blanked(source, comments);
    const facts = wholeTemplate(text, path, comments);
    const named = { ...facts, references: [] };
    readCode(`${OPENING_TAG}${codeIn(text, named)};`, facts);
    for (const reference of facts.references) reference.offset -= OPENING_TAG.length;
    for (const declared of facts.definitions.slice(1)) {
      declared.start -= OPENING_TAG.length;
      declared.end -= OPENING_TAG.length;
      declared.bodyStart = undefined;
    }
    facts.references.push(...named.references);
    // In a mail that is written in Markdown, indentation shows.
    const keepsSpace = /\bmail::/.test(text);
    if (!tokens) return facts;
    const lineEnds = [...text.matchAll(LINE_COMMENT)].map((it) => ({ text: "\n", offset: it.index + it[0].length }));
    return { ...facts, tokens: withTokens(markupTokens(text, { start: 0, end: text.length }, keepsSpace), lineEnds) };
  };
}

/** Each piece becomes a statement at its own offset. The views and components that it names are recorded on the way. */
function codeIn(text: string, facts: Facts): string {
  let code = "";
  let tagEnd = 0;
  for (const { 0: opening, 1: directive, 2: tag, index } of text.matchAll(START)) {
    if (index < code.length) continue;
    const from = index + opening.length;
    const keep = (before: string, end: number, after = ""): void => {
      code = code.padEnd(index) + before.padEnd(opening.length) + text.slice(from, end) + after;
    };
    if (tag) {
      referToComponent(tag, index + 1, facts);
      tagEnd = from + (/^(?:"[^"]*"|'[^']*'|[^"'>])*/.exec(text.slice(from, from + 5000))?.[0].length ?? 0);
    } else if (directive) {
      const end = afterBrackets(text, from - 1);
      if (NAMES_VIEWS.test(directive)) referToViews(text.slice(from, end), from, facts);
      if (!STYLE_RULE.test(directive)) keep(`;${LOOPS[directive] ?? "$_"}(`, end);
    } else {
      const found = text.indexOf(ENDS[opening] ?? '"', from);
      const end = found < 0 ? text.length : found;
      if (opening === "@verbatim" || opening === "@{{") code = code.padEnd(end);
      else if (opening in ENDS || index < tagEnd) keep(";", end, ";");
    }
  }
  return code;
}

/** The strings before the data that is passed along. */
function referToViews(written: string, offset: number, facts: Facts): void {
  const [names = ""] = written.split(/["'][\w-]+["']\s*=>/);
  for (const { 1: name = "", index } of names.matchAll(/["']([\w.:/-]+)["']/g))
    referToView(name, offset + index, facts);
}
