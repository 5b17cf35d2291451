import type { Span } from "../../facts.js";
import { ROUTER_CODE } from "../frameworks/express.js";
import { NEST_WIRING } from "../frameworks/nestjs.js";
import { TRPC_CODE } from "../frameworks/trpc.js";

// Below these sizes a second call of the parser costs more than it saves.
const MIN_FILE_CHARACTERS = 1000;
const MIN_BODY_CHARACTERS = 120;

const OPENING_LINE = /^([ \t]*)(\S.{0,300}) \{$/gm;

const ENDS_SIGNATURE = /\)(?::[^{}=]*[^\s{}=|&:,<(?])?$|\) =>$|\):[^{}]* =>$/;

const NOT_A_FUNCTION = /^(?:if|for|while|switch|try|do|else|with|type|constructor)\b|^\}/;

/** What a body can do to the facts of the rest of its file: define a route, export, or name its class unseen. */
const REACHES_OUT = new RegExp(
  String.raw`${ROUTER_CODE.source}|${NEST_WIRING.source}|${TRPC_CODE.source}|\bexports\b|\bnew\s*\(?\s*this\b`,
);

/**
 * The bodies of functions and methods that can be left for later, braces included. They are guessed from
 * indentation, which is many times faster than parsing; the extractor checks every guess against the tree.
 */
export function findSkippableBodies(text: string): Span[] {
  const spans: Span[] = [];
  if (text.length < MIN_FILE_CHARACTERS) return spans;
  OPENING_LINE.lastIndex = 0;
  for (let line = OPENING_LINE.exec(text); line; line = OPENING_LINE.exec(text)) {
    const [, indent = "", header = ""] = line;
    const isStatement = NOT_A_FUNCTION.test(header);
    if (!isStatement && !ENDS_SIGNATURE.test(header)) continue;
    const start = OPENING_LINE.lastIndex - 1;
    const end = blockEnd(text, start, indent);
    if (end === undefined) continue;
    OPENING_LINE.lastIndex = end;
    if (isStatement || end - start < MIN_BODY_CHARACTERS || REACHES_OUT.test(text.slice(start, end))) continue;
    if (!header.startsWith(")") || !closesStatement(text, line.index, indent)) spans.push({ start, end });
  }
  return spans;
}

/** After the closing brace, if the first line that is not indented further starts with one. */
function blockEnd(text: string, start: number, indent: string): number | undefined {
  for (let at = text.indexOf("\n", start) + 1; at > 0; at = text.indexOf("\n", at) + 1) {
    if (text[at] === "\n") continue;
    if (!text.startsWith(indent, at)) return undefined;
    const next = text[at + indent.length];
    if (next !== " " && next !== "\t") return next === "}" ? at + indent.length + 1 : undefined;
  }
  return undefined;
}

/** For a line that starts with `)`: whether the bracket is that of an `if` or the like, some lines up. */
function closesStatement(text: string, lineStart: number, indent: string): boolean {
  for (let end = lineStart - 1; end > 0; ) {
    const start = text.lastIndexOf("\n", end - 1) + 1;
    const rest = text.slice(start + indent.length, end);
    if (/^\S/.test(rest)) return NOT_A_FUNCTION.test(rest);
    end = start - 1;
  }
  return false;
}

/** The text with a comment in place of each body's contents, so that every offset holds. */
export function withoutBodies(text: string, spans: readonly Span[]): string {
  let skeleton = "";
  for (const { start, end } of spans)
    skeleton += `${text.slice(skeleton.length, start)}{/*${" ".repeat(end - start - 6)}*/}`;
  return skeleton + text.slice(skeleton.length);
}
