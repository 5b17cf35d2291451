/**
 * What a title says about its commit. `corrective` wording ("Don't …", "Handle …") is as common in fixes
 * as in other work, and `neutral` wording says nothing, so both need more evidence.
 */
export type Wording = "fix" | "revert" | "corrective" | "neutral" | "other";

/** A pattern from words between spaces. An underscore stands for a space. */
function anyOf(words: string): string {
  return `(?:${words.trim().split(/\s+/).join("|").replaceAll("_", " ")})`;
}

const pattern = (source: string): RegExp => new RegExp(source, "i");

const FIX_TAG = /^(?:(?:bug|hot)?[- ]?fix(?:e[sd])?|bug|security|regression|🐛|🚑)$/iu;
const OTHER_TAG = pattern(
  `^${anyOf(`feat(?:ure)?s? enh(?:ancement)? docs? documentation chores? refactor(?:ing)? perf tests? tst ci build bld
    style sty maint mnt cln deps? release rel bump lint typos? readme changelog cleanup wip`)}$`,
);
const CHORE_SCOPE = pattern(
  `^${anyOf("docs? readme changelog comments? typos? (?:es)?lint(?:er|ing)? formatting ci deps(?:-dev)?")}$`,
);

const REVERT = pattern(`^${anyOf("(?:partial(?:ly)?_)?revert(?:s|ed|ing)? roll(?:ed)?_?back back(?:ed)?_?out")}\\b`);
const FIX_VERB = anyOf("(?:bug|hot)?-?fix(?:e[sd]|ing)? bug_fix(?:es)? correct(?:s|ed)? repair(?:s|ed)?");
const STARTS_WITH_FIX = pattern(`^${FIX_VERB}(?![\\w-])(?: for\\b)?[\\s:,.]*`);
const MENTIONS_FIX = pattern(
  `(?:[,;&(+-] ?|\\b(?:and|to|also|quick|small|minor|security|bug) )fix(?:e[sd])?(?![\\w-])|\\s(?:bug|hot)?fix(?:es)?(?: for\\b|\\W*$)|^(?:re)?solve[sd]? (?:an? |the )?(?:#|issue|bug|problem)`,
);
// Django closes every ticket this way, features too.
const TICKET_CLOSED = /^fixe[sd] #\d+(?:,? (?:refs )?#\d+)* --? /i;

const NEW_WORK = pattern(
  `^${anyOf(`add(?:s|ed|ing)? implement(?:s|ed)? introduce[sd]? support(?:s|ed)? allow(?:s|ed)? enable[sd]? create[sd]?
    expose[sd]? new document(?:s|ed)? doc'd deprecate[sd]? rename[sd]? move[sd]? bump(?:s|ed)? upgrade[sd]? release[sd]?
    start_version v?\\d+\\.\\d+ prepare[sd]? simplif(?:y|ies|ied) optimi[sz]e[sd]? speed_up clean(?:ed)?_?up migrate[sd]? reapply tests? (?:re)?format(?:ted|ting)`)}\\b`,
);
const SYMPTOM = pattern(
  `\\b${anyOf(`bugs? crash(?:es|ing)? segfaults? panics? deadlocks? race_conditions? data_races? (?:memory|resource|goroutine)_leaks?
    infinite_(?:loop|recursion) (?:stack|integer|buffer)_overflow off-by-one out_of_(?:bounds|range) regression(?!_tests?)
    NPE null_?pointer(?:exception)? (?:null|nil|none)_(?:check|deref\\w*) vulnerabilit(?:y|ies) CVE-\\d+ XSS ReDoS
    incorrect(?:ly)? wrong(?:ly)? erroneous(?:ly)? mistakenly accidentally not_working doesn't_work`)}\\b`,
);
const PLAINLY_CORRECTIVE = pattern(
  `^${anyOf("prevent(?:s|ed)? guard(?:s|ed)?_against work(?:ed)?_?around unbreak")}\\b|\\b(?:correctly|properly)\\b`,
);
const CORRECTIVE = pattern(
  `^${anyOf(`don'?t do_not never avoid(?:s|ed)? stop(?:s|ped)? handle[sd]? ensure[sd]? make_sure preserve[sd]? restore[sd]?
    respect(?:s|ed)? hono(?:u)?r escape[sd]? catch guard keep reject reset skip ignore only always`)}\\b|\\b(?:no longer(?! needed)|should|missing)\\b`,
);

const CHORE_WORD = pattern(
  `\\b${anyOf(`typos? spelling misspell\\w* gramma(?:r|tical) wording docstrings? javadocs? jsdocs? godocs? readme changelog
    (?:es|ts|py|go)?lint(?:er|ing)?_(?:errors?|issues?|warnings?|failures?) flake8 mypy pyright ruff clippy gofmt golangci\\S*
    checkstyle error_?prone (?:compiler|compilation|build)_warnings? merge_conflicts? (?:dead|outdated)_(?:links?|URLs?)`)}\\b`,
);
const FILLER = anyOf(`a an the some few more new minor small various several up code broken failing flaky outdated
  dead incorrect wrong unit remaining`);
// "Fix formatting in the parser" is a chore, and "Fix formatting of dates" and "Fix comment parsing" are not.
const CHORE_OBJECT = pattern(
  `^(?:${FILLER} )*${anyOf(`docs? documentation comments? (?:es|ts|py|go)?lint(?:er|ing|s)? format(?:ting)? fmt prettier style
    indent(?:ation)? whitespaces? tests? ci build warnings? typing coverage examples? TODOs?`)}` +
    `(?: (?:errors?|issues?|warnings?|failures?|links?|cases?))?(?: (?:in|and|after|for|on)\\b|\\s*(?:[(,&#]|\\.?$))`,
);

const LABELS = [
  /\[(?<bracket>[^\]]*)\]/, // [api]
  /(?:[A-Z][A-Z\d]+|gh|bpo)-\d+\b/, // PAY-7
  /(?:[Rr]efs |[Ii]ssue )?#\d+/, // Refs #12
  /:(?<code>\w+):|(?<emoji>\p{Extended_Pictographic})\uFE0F?/u, // :bug:
  /(?<type>[\w./,-]+)(?:\((?<scope>[^)]*)\)!?(?=[:\s])|(?: \([^)]*\))?!?:(?![:/]))/, // fix(api)!: or net/http:
];
const LABEL = new RegExp(`^(?:${LABELS.map(({ source }) => source).join("|")})[\\s:,|-]*`, "u");

export function wordingOf(title: string): Wording {
  const { tags, scopes, text } = withoutLabels(title);
  if (tags.some((tag) => REVERT.test(tag))) return revertOf(text);
  const kind = tags.find((tag) => FIX_TAG.test(tag) || OTHER_TAG.test(tag));
  if (kind === undefined) return wordingOfProse(text);
  if (!FIX_TAG.test(kind)) return "other";
  return scopes.some((scope) => CHORE_SCOPE.test(scope)) || isChore(text) ? "other" : "fix";
}

export function namesSymptom(text: string): boolean {
  return SYMPTOM.test(text);
}

function withoutLabels(title: string): { tags: string[]; scopes: string[]; text: string } {
  const tags: string[] = [];
  const scopes: string[] = [];
  let text = title;
  for (let label = LABEL.exec(text); label; label = LABEL.exec(text)) {
    const { bracket, code, emoji, type, scope } = label.groups ?? {};
    tags.push((bracket ?? code ?? emoji ?? type ?? "").trim());
    if (scope) scopes.push(scope);
    text = text.slice(label[0].length);
  }
  return { tags, scopes, text: text.replace(/ ?\(#\d+\)$/, "") };
}

function wordingOfProse(text: string): Wording {
  if (REVERT.test(text)) return revertOf(text.replace(REVERT, ""));
  if (TICKET_CLOSED.test(text)) return wordingOf(text.replace(TICKET_CLOSED, "")) === "other" ? "other" : "fix";
  if (isChore(text)) return "other";
  if (STARTS_WITH_FIX.test(text)) return "fix";
  if (NEW_WORK.test(text)) return addsRemedy(text) ? "fix" : /^add\w* missing\b/i.test(text) ? "corrective" : "other";
  const mention = MENTIONS_FIX.exec(text);
  if (mention) return isChore(text.slice(mention.index + mention[0].length).trim()) ? "neutral" : "fix";
  if (SYMPTOM.test(text) || PLAINLY_CORRECTIVE.test(text)) return "fix";
  return CORRECTIVE.test(text) ? "corrective" : "neutral";
}

/** "Add a lock to prevent a crash", and not "Add crash reporting". */
function addsRemedy(text: string): boolean {
  const purpose = /\b(?:to (?:fix|avoid|prevent)|fix for|missing)\b(.*)/i.exec(text);
  return purpose !== null && (SYMPTOM.test(purpose[0]) || /^(?:to fix|fix for) (?!#)/i.test(purpose[0]));
}

/** Taking back a revert restores work, and taking back a chore is a chore. */
function revertOf(reverted: string): Wording {
  const { tags, text } = withoutLabels(reverted.replace(/^[\s:"']+|["']\s*$/g, ""));
  return REVERT.test(text) || isChore(text) || tags.some((tag) => CHORE_SCOPE.test(tag)) ? "other" : "revert";
}

function isChore(text: string): boolean {
  if (CHORE_WORD.test(text)) return !/\b(?:caus(?:e[sd]?|ing)|crash\w*|br(?:eaks|oke)|led to)\b/i.test(text);
  return CHORE_OBJECT.test(text.replace(STARTS_WITH_FIX, ""));
}
