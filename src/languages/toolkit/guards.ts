import { escapeRegExp } from "../../model/text.js";
import type { FailingSite, LoadedFile } from "../break-rules.js";

/** A name as a part of a regular expression that matches it only as a whole word. */
export function wordPattern(name: string): string {
  return `(?<![\\w$])${escapeRegExp(name)}(?![\\w$])`;
}

/** The site's line, and the one above it. */
export function linesAt({ text, offset }: Pick<FailingSite, "text" | "offset">): { line: string; above: string } {
  const start = text.lastIndexOf("\n", offset) + 1;
  const end = text.indexOf("\n", offset);
  const above = start > 1 ? text.slice(text.lastIndexOf("\n", start - 2) + 1, start - 1) : "";
  return { line: text.slice(start, end < 0 ? undefined : end), above };
}

/** From the start of the symbol around the site to the end of the site's line. */
export function codeBefore({ text, offset, symbolStart }: FailingSite): string {
  const end = text.indexOf("\n", offset);
  return text.slice(symbolStart, end < 0 ? undefined : end);
}

/** The lines that open the blocks around the site, going by indentation, innermost first. */
export function blockHeaders({ text, offset }: FailingSite): { header: string; start: number; indent: number }[] {
  const headers = [];
  let depth = Number.POSITIVE_INFINITY;
  for (let end = offset; end > 0 && depth > 0; ) {
    const start = text.lastIndexOf("\n", end - 1) + 1;
    const header = linesAt({ text, offset: start }).line;
    const indent = header.search(/[^\s#)]/);
    if (indent >= 0 && indent < depth && !header.trimStart().startsWith("#")) {
      headers.push({ header: header.trim(), start, indent });
      depth = indent;
    }
    end = start - 1;
  }
  return headers;
}

const DIRECTIVE = /^[ \t]*#[ \t]*(if\w*|endif)\b[ \t]*(.*)/gm;

/** The `#if` that decides whether the site is compiled. A header's include guard is none. */
export function preprocessorGuard({ text, offset }: FailingSite): string | undefined {
  const open: (string | undefined)[] = [];
  for (const match of text.slice(0, offset).matchAll(DIRECTIVE)) {
    const [line, word, condition = ""] = match;
    const defined = /^\s*#\s*define\s+(\w+)[ \t]*1?[ \t]*$/m.exec(text.slice(match.index + line.length, offset));
    const isIncludeGuard = open.length === 0 && defined?.index === 0 && condition.includes(defined[1] as string);
    if (word === "endif") open.pop();
    else open.push(isIncludeGuard || /^(?:1|true)\b/.test(condition) ? undefined : `under \`#${word}\``);
  }
  return open.findLast((guard) => guard !== undefined);
}

/** The first group of each match. */
export function filesMatching(pattern: RegExp, text: string): LoadedFile[] {
  return [...text.matchAll(pattern)].map((match) => ({
    specifier: match[1] as string,
    offset: match.index + match[0].lastIndexOf(match[1] as string),
  }));
}
