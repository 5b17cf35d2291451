import type { Facts, Span } from "../facts.js";

/** How a language's function bodies are recognised without parsing. A heading is the code in front of a `{`, on one line. */
export interface BodyRules {
  /** The heading of a block that holds functions, such as a class. */
  holder?: RegExp;
  /** The heading of a function. Every guess is checked against the tree. */
  heading: RegExp;
  /** The types of the nodes whose `block` may wait. Nothing else may depend on what reading it gives. */
  functions: readonly string[];
  /** A body that adds more than references to the facts, or uses a name that stands in neither it nor its headings. */
  reachesOut?: RegExp;
  /** A file that is always parsed whole, such as one that builds routes. */
  wholeFile?: RegExp;
  /** Whether a body may use the name. By default it or its headings must hold it. */
  mayUse?(name: string, body: { text: string; headings: string }): boolean;
  /** Called after a body is read, once one of them has had a syntax error. */
  afterError?(facts: Facts): void;
}

/** With its braces. */
export interface Body extends Span {
  /** Its own, and those of the blocks around it. */
  headings: string;
}

/** What a first parse leaves out. */
export interface Omissions {
  bodies: Body[];
  /** The insides of doc comments. */
  prose: Span[];
}

// Below this size a second call of the parser costs more than it saves.
const MIN_BODY_CHARACTERS = 40;

// These keep the search linear in text that is not laid out as code is.
const MAX_HEADING_CHARACTERS = 1000;
const MAX_HOLDERS = 8;

const LANDMARK = /^[ \t]*(?:(?<lines>\/\/[/!])|(?<block>\/\*\*))|\{(?=\r?$)/gm;
const FURTHER_DOC_LINES = /(?:.*\r?\n[ \t]*(?=\/\/[/!]))+/y;
const FIRST_INDENT = /\s*\n([ \t]*)(\S)/y;

/** Goes by indentation, which is many times faster than parsing. */
export function findOmissions(text: string, rules: BodyRules): Omissions {
  const found: Omissions = { bodies: [], prose: [] };
  const holders: { heading: string; end: number }[] = [];
  let since = 0;
  for (let mark = matchAt(LANDMARK, text, 0); mark; mark = matchAt(LANDMARK, text, since)) {
    const after = mark.index + mark[0].length;
    if (mark[0] !== "{") {
      const end = mark.groups?.block ? text.indexOf("*/", after - 1) : lastDocLine(text, after);
      if (end > after) found.prose.push({ start: after, end });
      since = Math.max(after, mark.groups?.block ? end + 2 : text.indexOf("\n", end));
      continue;
    }
    const heading = headingIn(text.slice(since, mark.index));
    const end = blockEnd(text, after);
    while ((holders.at(-1)?.end ?? after) < after) holders.pop();
    if (rules.holder?.test(heading)) {
      if (holders.push({ heading, end: text[end - 1] === "}" ? end : text.length }) > MAX_HOLDERS) break;
      since = after;
      continue;
    }
    since = end;
    if (text[end - 1] !== "}" || end - after < MIN_BODY_CHARACTERS || !rules.heading.test(heading)) continue;
    if (rules.reachesOut?.test(text.slice(after, end))) continue;
    const headings = [...holders.map((holder) => holder.heading), heading].join(" ");
    found.bodies.push({ start: mark.index, end, headings });
  }
  return found;
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

/** Without the lines between, the parser takes the first and the last line for one comment. */
function lastDocLine(text: string, offset: number): number {
  return offset + (matchAt(FURTHER_DOC_LINES, text, offset)?.[0].length ?? 0);
}

/** What follows the last finished statement or block, without comments. */
function headingIn(code: string): string {
  const bare = code.replace(/\/\/.*/g, "");
  const heading = bare.split(/[;}]\r?\n/).at(-1) ?? "";
  return heading.replace(/\s+/g, " ").trim().slice(-MAX_HEADING_CHARACTERS);
}

/** After the first character that is indented less than the block's first line. It should be the closing brace. */
function blockEnd(text: string, offset: number): number {
  const [lead = "", indent, first] = matchAt(FIRST_INDENT, text, offset) ?? [];
  if (first === "}") return offset + lead.length;
  if (!indent) return offset;
  for (let at = text.indexOf("\n", offset) + 1; at > 0; at = text.indexOf("\n", at) + 1) {
    if (text.startsWith(indent, at)) continue;
    while (text[at] === " " || text[at] === "\t") at++;
    if (text[at] === "\n" || text[at] === "\r") continue;
    return at + 1;
  }
  return text.length;
}
