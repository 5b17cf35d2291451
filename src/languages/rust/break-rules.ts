import type { BreakRules, FailingSite } from "../break-rules.js";
import { blockHeaders, filesMatching, linesAt } from "../toolkit/guards.js";

const INCLUDED = /\binclude(?:_str|_bytes)?!\s*\(\s*"([^"\n]+)"/g;

const OPTIONAL = /^\s*#!?\[cfg\((?!not\(|test\)|unix\)|windows\)|target_)/;

// A trait from another crate can give methods to any type.
const USES_OTHER_CRATE = /^\s*(?:pub )?use (?!crate\b|super\b|self\b)|::\*;/m;

function guardOf(site: FailingSite): string | undefined {
  const lines = blockHeaders(site).flatMap(({ header, start }) => [header, linesAt({ ...site, offset: start }).above]);
  return lines.some((line) => OPTIONAL.test(line)) ? "under `#[cfg]`" : undefined;
}

export const BREAK_RULES: BreakRules = {
  guardOf,
  suppliers: [
    { inUser: true, line: USES_OTHER_CRATE, supplies: "member" },
    // A macro among the items may write any of them.
    { line: /^[\w:]+! *[({[]/, supplies: "name" },
    { line: /^[\w:]+! *[({[]/, supplies: "member" },
    { files: /(?:^|\/)build\.rs$/, supplies: "file" },
    { line: /\binclude(?:_proto)?!|#\[macro_use\]/, supplies: "name" },
  ],
  closed: {
    imports: () => true,
    bareCalls: (text) => !text.includes("::*"),
    instances: (text) => !USES_OTHER_CRATE.test(text),
  },
  demands: "declared",
  moduleKeyword: "mod",
  loadedFiles: (text) => filesMatching(INCLUDED, text),
};
