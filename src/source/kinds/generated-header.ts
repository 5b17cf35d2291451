import { looksLikeComment } from "../guessed-comments.js";

const HEADER_CHARACTERS = 1500;

// What may stand above the header. `#` covers `#generated`, which is no comment in C or Rust.
const PREAMBLE = /^\s*(?:$|#|<\?|["']use |(?:package|import|from|using|namespace)\b)/;
// A block may run on past the part that is read.
const BLOCK = /^[ \t]*(?:\/\*.*?(?:\*\/|(?!.))|""".*?(?:"""|(?!.))|<!--.*?(?:-->|(?!.)))/gms;

const THIS_FILE = String.raw`(?:this|the following)(?: [\w-]+){0,2}? (?:file|code|source|class|module|package|header)`;
const IS = "(?: (?:is|was|has been|gets))?";
const GENERATED = String.raw`(?:(?:auto|automatically|machine|code|programmatically)[- ]?)?generated\b`;

// A marker opens its line or speaks of this file. "Stamps the client with @generated" does neither.
const MARKER = new RegExp(
  String.raw`^\W*(?:${THIS_FILE}${IS}(?: automatically)? )?(?:@generated\b|<auto-?generated)`,
  "im",
);
const SAYS_GENERATED = new RegExp(
  [
    `(?:${THIS_FILE}|^\\W*(?:file|code|source))${IS} ${GENERATED}`,
    String.raw`\bthis is an? ${GENERATED}`,
    // After "WARNING:" or "DO NOT EDIT.", too. "Generated tokens are signed" is about tokens.
    String.raw`(?:^\W*|[.:!*-] +)${GENERATED}(?! (?!by|from|with|using|via|on|at|file|code|source|automatically|do)\w)`,
  ].join("|"),
  "im",
);
const SAYS_HANDS_OFF =
  /\b(?:do not|don't|should not) (?:be )?(?:manually )?(?:edit|modif)|\binstead\W+of editing this file/i;

/** The comments above the first line of code. */
function headerOf(text: string): string {
  const start = text.slice(0, HEADER_CHARACTERS).replace(BLOCK, (block) => block.replace(/^/gm, "// "));
  const lines = start.split("\n");
  const firstCode = lines.findIndex((line) => !looksLikeComment(line) && !PREAMBLE.test(line));
  return lines.slice(0, firstCode < 0 ? undefined : firstCode).join("\n");
}

export function hasGeneratedHeader(text: string): boolean {
  const header = headerOf(text);
  return MARKER.test(header) || (SAYS_GENERATED.test(header) && SAYS_HANDS_OFF.test(header));
}
