/** A run of untrusted text. Each format escapes it in its own way. */
export interface Span {
  text: string;
  /** A name from the repository, set as code. */
  code?: boolean;
  href?: string;
}

/** One line of wording that every format can print. */
export type Phrase = Span[];

const LONGEST_NAME = 160;
const LONGEST_LINKED_PATH = 44;
const LONGEST_SENTENCE = 600;

/** Joins lines, and drops control characters and those that reorder text. */
export function oneLine(text: string): string {
  return text.replace(/[\t\n\r\u2028\u2029]+/g, " ").replace(/[\p{Cc}\p{Bidi_Control}]/gu, "");
}

export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/\p{Surrogate}$/u, "")}…`;
}

/** Keeps the end, which tells paths and qualified names apart. */
export function clipStart(text: string, length: number): string {
  if (text.length <= length) return text;
  return `…${text.slice(1 - length).replace(/^\p{Surrogate}/u, "")}`;
}

export function name(text: string, href?: string): Phrase {
  return [{ text: clipStart(oneLine(text), LONGEST_NAME), code: true, href }];
}

/** A long path goes by its end, unless it has no link: then the reader needs all of it to find the file. */
export function pathName(path: string, href: string | undefined): Phrase {
  if (href === undefined) return name(path);
  const parts = path.split("/");
  const forms = [path, `…/${parts.slice(-2).join("/")}`, `…/${parts.at(-1)}`];
  return name(forms.find(({ length }) => length <= LONGEST_LINKED_PATH) ?? clipStart(path, LONGEST_LINKED_PATH), href);
}

/** Text in which backticks mark names. A backtick inside a word belongs to the name. */
export function sentence(text: string, href?: string): Phrase {
  return clip(oneLine(text), LONGEST_SENTENCE)
    .split(/(?<![\w`])`(.+?)`(?![\w`])/)
    .map((part, index) => ({ text: part, code: index % 2 === 1, href }))
    .filter((span) => span.text !== "");
}

/** Builds a phrase from a template whose values are phrases or plain text. */
export function phrase(literals: TemplateStringsArray, ...values: (Phrase | string | number)[]): Phrase {
  return literals
    .flatMap((literal, index) => [literal, values[index] ?? ""])
    .flatMap((part) => (Array.isArray(part) ? part : [{ text: oneLine(String(part)) }]))
    .filter((span) => span.text !== "");
}

export function joined(phrases: readonly Phrase[], separator = ", "): Phrase {
  return phrases.flatMap((item, index) => (index === 0 ? item : [{ text: separator }, ...item]));
}

/** "a, b and 3 more". */
export function firstFew(phrases: readonly Phrase[], limit: number): Phrase {
  const shown = joined(phrases.slice(0, limit));
  return phrases.length > limit ? phrase`${shown} and ${phrases.length - limit} more` : shown;
}

/** The first items of a list, and a last one that counts the rest. */
export function capped(phrases: readonly Phrase[], limit: number): Phrase[] {
  if (phrases.length <= limit + 1) return [...phrases];
  return [...phrases.slice(0, limit), phrase`and ${phrases.length - limit} more`];
}

export function plainText(spans: Phrase): string {
  return spans.map((span) => span.text).join("");
}
