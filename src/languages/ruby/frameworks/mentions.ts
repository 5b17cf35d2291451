import type { Mentions } from "../../frontend.js";
import { hasMention } from "../../toolkit/mentions.js";
import { mayHoldRoutes } from "./routes.js";
import { codeOf } from "./templates.js";

// A line of a heredoc may start as a comment does, and a sentence in quotes names nothing.
const IN_COMMENT = /^\s*#(?![{@$])(?!.*#\{)/;
const SENTENCE_START = /["'][A-Za-z][\w,.!?:-]* [\w ,.!?:-]*$/;
const SENTENCE_END = /^[\w ,.!?:-]*["']/;

// `Order.new` bears the name of its class.
const CONSTANT_RECEIVER = /(?<![\w.:@$])(?:::)?[A-Z]\w*(?:::[A-Z]\w*)*\.$/;

// The macros of Ruby and of Rails that write methods. Their lists of names may span lines.
const WRITES_METHODS =
  /\balias\s|\b(?:attr\w*|def_delegators?|alias_method|define_\w*method|has_\w+|belongs_to|delegate|scope)[\s(\\]+[:"'%[#]/;

const DEFINED = /\bdef\s+(?:[\w:@]+\.)?$/;

/** Which mentions of a word may matter, in Ruby and in the code of a Rails view. */
export const MENTIONS: Mentions = {
  refers: (text, word, sought, path) => {
    // Only a route names a controller in lower case.
    if (sought === "type" && /^[a-z]/.test(word) && !mayHoldRoutes(text)) return false;
    const callsSuper = sought === "method" && /\bsuper\b/.test(text);
    return hasMention(path.endsWith(".erb") ? codeOf(text) : text, word, (before, after) => {
      if (IN_COMMENT.test(before) || (SENTENCE_START.test(before) && SENTENCE_END.test(after))) return false;
      if (sought === "template") return mayNameView(text, word, before, after);
      // `super` bears the name of the method that it stands in.
      if (sought === "method" && DEFINED.test(before)) return callsSuper;
      return word !== "new" || !CONSTANT_RECEIVER.test(before);
    });
  },
  defines: (text, name) =>
    !/^[a-z_]\w*[?!=]?$/.test(name) ||
    WRITES_METHODS.test(text) ||
    hasMention(text, name, (before) => DEFINED.test(before)),
};

/** A view is named by a literal, its action or a rendered record, and a layout by the class of its name. */
function mayNameView(text: string, word: string, before: string, after: string): boolean {
  if (!/^[A-Z]/.test(word)) return !before.endsWith(".") || text.includes("render");
  return /(?:\b(?:class|module)\s+[\w:]*|["'/:_])$/.test(before) || /^\s*(?:\|\|)?=/.test(after);
}
