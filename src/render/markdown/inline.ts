import type { Phrase, Span } from "../content/phrase.js";

/**
 * GitHub finds mentions, issue numbers, addresses, emoji and maths after it has read the Markdown,
 * so no escape stops it. It does leave code alone.
 */
const LIVE_WORD = /[@$]|#\d|\bgh-\d|:\/\/|www\.|:[\w+-]+:/i;

const WORD_JOINER = "\u2060";

/** A phrase as inline Markdown in which every character stays text and notifies nobody. */
export function inline(phrase: Phrase): string {
  return merged(merged(phrase).flatMap(withLiveWordsAsCode))
    .map((span) => {
      const text = span.code ? codeSpan(span.text) : escaped(span.text);
      return span.href ? link(text, span.href) : text;
    })
    .join("")
    .trim()
    .replace(/^[-+=]|(?<=^\d+)[.)]/, "\\$&");
}

/** A table's cells are split before code spans are read, and parsers disagree on a backslash before a pipe. */
export function cell(phrase: Phrase): string {
  return inline(phrase).replaceAll("\\|", `\\${WORD_JOINER}|`).replaceAll("|", "\\|");
}

function withLiveWordsAsCode(span: Span): Span[] {
  if (span.code || !LIVE_WORD.test(span.text)) return [span];
  return span.text.split(/([\s“”()]+)/).map((text) => ({ ...span, text, code: LIVE_WORD.test(text) }));
}

/** Two code spans that touch would read as one with a longer fence. */
function merged(spans: Phrase): Phrase {
  const result: Phrase = [];
  for (const span of spans.filter(({ text }) => text !== "")) {
    const last = result.at(-1);
    if (last && !last.code === !span.code && last.href === span.href) last.text += span.text;
    else result.push({ ...span });
  }
  return result;
}

function codeSpan(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 0);
  const fence = "`".repeat(longestRun + 1);
  const padding = /^[` ]|[` ]$/.test(text) && text.trim() !== "" ? " " : "";
  return fence + padding + text + padding + fence;
}

function escaped(text: string): string {
  return text.replace(/[\\`*_~^[\]<>&#!]/g, "\\$&");
}

function link(text: string, href: string): string {
  const destination = href
    .replace(/[\s<>\\|`"]/g, encodeURIComponent)
    .replaceAll("(", "%28")
    .replaceAll(")", "%29");
  // At the start of a line, "]:" would turn the link into a definition, even from inside a code span.
  return `[${text.replaceAll("]:", `]${WORD_JOINER}:`)}](${destination})`;
}
