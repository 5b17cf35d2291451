import type { Mentions } from "../frontend.js";
import { hasMention } from "../toolkit/mentions.js";

// The name may also start a line, or follow a comment, after an arrow on the line before.
const AFTER_ARROW = /(?:->|::|\*\/|^)\s*$/;

// `[$this, 'save']` and `'OrderController@save'`, but not the key in `'save' => 'Saved'`.
const IN_QUOTES = { before: /['"@]$/, after: /^['"](?!\s*=>)/ };

const TRAIT_RULE = /^\s+as\b/;

/** A method is used after an arrow or two colons, as a string of its own, or in a rule for a trait. */
export const MENTIONS: Mentions = {
  refers: (text, word, sought) =>
    sought !== "method" ||
    hasMention(
      text,
      word,
      (before, after) =>
        AFTER_ARROW.test(before) ||
        (IN_QUOTES.before.test(before) && IN_QUOTES.after.test(after)) ||
        TRAIT_RULE.test(after),
    ),
};
