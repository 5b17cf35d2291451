import { definition, moduleOf, name, OUTSIDE } from "../../expression.js";
import type { Span, Token } from "../../facts.js";
import type { Reader } from "../../frontend.js";
import { folderOf } from "../../toolkit/folders.js";
import { withTokens } from "../../toolkit/meaning/directives.js";
import { blanked, markupTokens, wholeTemplate } from "../../toolkit/templates/markup.js";
import { type SyntaxTree, spansOf } from "../../toolkit/tree-sitter.js";
import { Walker } from "../../toolkit/walk/walker.js";
import { SELF } from "../extract/place.js";
import { RULES } from "../extract/rules.js";
import { rubyTokens } from "../meaning/tokens.js";
import { HELPERS, templateName, VIEW_FOLDER } from "./views.js";

const TAG = /(<%(?!%)(?:==?|-|#)?)([\s\S]*?)(-?%>)/g;

// Such a comment declares the locals that a partial takes.
const isComment = ([, opening, code = ""]: RegExpMatchArray): boolean => opening === "<%#" && !/^\s*locals:/.test(code);

/** The Ruby in an ERB template, at its own offsets. Each tag ends a line, and so any comment in it. */
export function codeOf(text: string): string {
  let code = "";
  for (const { 1: opening = "", 2: inside = "", index } of text.matchAll(TAG)) {
    if (opening !== "<%#") code = `${code}${" ".repeat(index + opening.length - code.length)}${inside}\n`;
  }
  return code;
}

/** All but the code. Outside HTML, every space and line break is part of the output. */
function markupOf(text: string, path: string, comments: readonly Span[]): Token[] {
  const shown = blanked(text, comments);
  const keepsSpace = !path.includes(".html");
  const masked = shown.replace(TAG, (tag, opening: string, inside: string, closing: string) => {
    const trims = keepsSpace && closing === "-%>" && opening.includes("=");
    const kept = opening === "<%#" ? opening + inside.replace(/\W/g, "_") : opening.replace("-", "");
    return `${kept.replace("<%", "«")}`.padEnd(tag.length - 1, "\0").concat(trims ? "›" : "»");
  });
  const tokens = markupTokens(masked, { start: 0, end: text.length }, keepsSpace);
  return tokens.filter((token) => token.text !== "\0").map((token) => ({ ...token, text: `:${token.text}` }));
}

/** Reads a view as one symbol, whose bare names are helpers. Jbuilder and Builder views are plain Ruby. */
export function templateReader(parse: (text: string) => SyntaxTree): Reader["extract"] {
  return (text, path, options) => {
    const isErb = path.endsWith(".erb");
    const { root, comments, errors } = parse(isErb ? codeOf(text) : text);
    const tags = isErb ? [...text.matchAll(TAG)].filter(isComment) : [];
    const hidden = tags.map(({ 0: tag, index }) => ({ start: index, end: index + tag.length }));
    const facts = wholeTemplate(
      text,
      path,
      [...hidden, ...spansOf(comments)].sort((a, b) => a.start - b.start),
    );
    Object.assign(facts.definitions[0] ?? {}, { bases: [moduleOf(HELPERS), OUTSIDE] });
    const walker = new Walker(facts, RULES).apart(undefined);
    walker.scope.declare(SELF, definition(0));
    walker.scope.declare(VIEW_FOLDER, name(folderOf(templateName(path).name)));
    walker.readChildren(root);
    if (!options.tokens) return { ...facts, unparsed: errors };
    const tokens = withTokens(rubyTokens(root, facts), isErb ? markupOf(text, path, hidden) : []);
    return { ...facts, unparsed: errors, tokens };
  };
}
