import { anyOf, FAILURES, pattern, SYMPTOM } from "./phrases.js";

/** What a title declares its commit to be. Most titles in free prose are `unclear`, and need more evidence. */
export type Wording = "fix" | "revert" | "unclear" | "other";

const FIX_TAG = /^(?:(?:bug|hot)?[- ]?fix(?:e[sd])?|bug|security|regression|🐛|🚑)$/iu;
const OTHER_TAG = pattern(
  `^${anyOf(`feat(?:ure)?s? enh(?:ancement)? docs? documentation chores? refactor(?:ing)? perf tests? tst ci build bld
    style sty maint mnt cln deps? release rel bump lint typos? readme changelog cleanup wip ✨ ♻ 📝 ✅ ⬆ 🎨 ⚡ 🔧 👷`)}$`,
);
const CHORE_SCOPE = pattern(
  `^${anyOf("docs? readme changelog comments? typos? (?:es)?lint(?:er|ing)? formatting ci deps(?:-dev)? refactor(?:ing)?")}$`,
);

const TRANSLATION_SCOPE = /^(?:i18n|l10n|translations?)$/i;

const REVERT = pattern(`^${anyOf("(?:partial(?:ly)?_)?revert(?:s|ed|ing)? roll(?:ed)?_?back back(?:ed)?_?out")}\\b`);
const FIX_VERB = anyOf("(?:bug|hot)?-?fix(?:e[sd]|ing)? bug_fix(?:es)? correct(?:s|ed)? repair(?:s|ed)?");
const STARTS_WITH_FIX = pattern(`^${FIX_VERB}(?![\\w-])(?: for\\b)?[\\s:,.]*`);
// "(fixes #12)" is left out, since it closes requests for features too.
const MENTIONS_FIX = pattern(
  `(?:[,;&(+-] ?|\\b(?:and|to|also|quick|small|minor|security|bug) )fix(?:e[sd])?(?![\\w-]|\\.\\w|:? #\\d)|\\s(?:bug|hot)?fix(?:es)?(?: for\\b|\\W*$)|^(?:re)?solve[sd]? (?:an? |the )?(?:#|issue|bug|problem)`,
);
// Many projects close every ticket this way, features too.
const TICKET_CLOSED = /^fix(?:e[sd])?:? (?:issue )?#\d+(?:,? (?:refs )?#\d+)*(?::| --?) /i;

const UPKEEP = pattern(
  `^${anyOf(`document(?:s|ed)? doc'd clarif(?:y|ies|ied) mention(?:s|ed)? explain(?:s|ed)? note_that deprecate[sd]? rename[sd]? bump(?:s|ed)? upgrade[sd]? release[sd]?
    start_version v?\\d+\\.\\d+ prepare[sd]? clean(?:ed)?_?up migrate[sd]? consolidate[sd]? reapply reland tests? (?:re)?format(?:ted|ting)
    (?:drop|remove)\\w*_(?:\\S+_){0,2}(?:support|deprecated|workarounds?|comments?)
    improve[sd]?_(?:\\S+_){0,2}messages?`)}\\b`,
);
const IMPROVEMENT = pattern(
  `^${anyOf(`add(?:s|ed|ing)? implement(?:s|ed)? introduce[sd]? support(?:s|ed)? allow(?:s|ed)? enable[sd]? create[sd]?
    expose[sd]? new move[sd]? simplif(?:y|ies|ied) optimi[sz]e[sd]? refactor(?:s|ed)? better show warn print`)}\\b`,
);
const AVERTS_FAILURE = pattern(`^(?:${FIX_VERB}|prevent|avoid|guard|handle)\\b.*\\b${FAILURES}\\b`);
const PLAINLY_CORRECTIVE = pattern(
  `^${anyOf("prevent(?:s|ed)? guard(?:s|ed)?_against work(?:ed)?_?around unbreak(?!_(?:the_)?(?:build|ci|tests))")}\\b|\\b(?:correctly|properly)\\b`,
);

const CHORE_WORD = pattern(
  `\\b${anyOf(`typos? spell(?:ing)? misspell\\w* gramma(?:r|tical) wording doc_?strings? javadocs? jsdocs? godocs? readme changelog
    (?:es|ts|py|go)?lint(?:er|ing)?_(?:errors?|issues?|warnings?|failures?) flake8 mypy pyright ruff clippy gofmt golangci\\S*
    checkstyle error_?prone (?:compiler|compilation|build|vet|\\w+check)_warnings? W\\w+-[\\w-]+_warnings?
    merge_conflicts? (?:dead|outdated)_(?:links?|URLs?)
    remove[sd]?_(?:unused|dead) (?:replace|remove)[sd]?_deprecated deprecation(?:s|_(?:warnings?|messages?|comments?))
    (?:run|ran)_(?:go_fix|prettier|black|\\w*fmt|the_(?:formatter|linter)) log_messages styling styles
    bump_(?:\\S+_)?to_v?\\d+ (?:npm|pip|dev)_dep(?:s|endencies) misleading_(?:\\S+_)?(?:errors?|messages?) (?:mentioned|raised|found)_in_review
    reduce[sd]?_bundle_size in_(?:the_|an?_)?(?:docs|documentation|(?:code|doc)_comments?)`)}\\b`,
);
const FILLER = anyOf(`a an the some few more new minor small various several up code broken failing flaky outdated
  dead incorrect wrong unit remaining`);
// "Fix formatting in the parser" is a chore, and "Fix formatting of dates" and "Fix comment parsing" are not.
const CHORE_OBJECT = pattern(
  `^(?:${FILLER} )*${anyOf(`docs? documentation comments? (?:es|ts|py|go)?lint(?:er|ing|s)? (?:error|warning|log)_messages? review_(?:comments?|feedback|remarks) format(?:t?ing)? fmt prettier style
    indent(?:ation)? whitespaces? tests? ci build compil(?:e|er|ation) warnings? typings? types (?:type_)?annotations? type_(?:hints?|errors?) imports? coverage examples? TODOs? links? descriptions? explanations?`)}` +
    `(?: (?:errors?|issues?|warnings?|failures?|links?|cases?|indentation|formatt?ing))?(?: (?:in|and|after|for|on)\\b|\\s*(?:[(,&#:]|\\.?$))`,
);
// These stay a chore whatever qualifies them: "Fix the parser tests on Windows", "Fix docs of the parser".
const CHORE_SUBJECT = pattern(
  `^(?:${FILLER} )*(?:docs|documentation)\\b|^(?:(?!(?:in|of|for|with|when|on|to|and|\\w+ing) )\\S+ ){1,3}(?:docs?|documentation|tests?|examples?|comments?)(?: (?:in|for|on|under)\\b|\\.?$)`,
);

const LABELS = [
  /\[(?<bracket>[^\]]*)\]/, // [api]
  /(?:[A-Z][A-Z\d]+|gh|bpo)-\d+\b/, // PAY-7
  /(?:[Rr]efs |[Ii]ssue )?#\d+/, // Refs #12
  /:(?<code>\w+):|(?<emoji>\p{Extended_Pictographic})\uFE0F?/u, // :bug:
  /(?<type>[\w./,-]+)(?:\((?<scope>[^)]*)\)!?(?=[:\s])|(?: \([^)]*\))?!?:(?![:/]))/, // fix(api)!: or net/http:
];
const LABEL = new RegExp(`^(?:${LABELS.map(({ source }) => source).join("|")})[\\s:,|-]*`, "u");
// The `filesystem,` of "storage: filesystem, close idle packs".
const SUBAREA = /^(?!fix)[\w./-]+, /i;

export function wordingOf(title: string): Wording {
  const { tags, scopes, text } = withoutLabels(title);
  if (tags.some((tag) => REVERT.test(tag))) return revertOf(text);
  const kind = tags.find((tag) => FIX_TAG.test(tag) || OTHER_TAG.test(tag));
  if (kind === undefined) return wordingOfProse(text);
  if (scopes.some((scope) => CHORE_SCOPE.test(scope)) || isChore(text)) return "other";
  if (scopes.some((scope) => TRANSLATION_SCOPE.test(scope)) && /\b(?:un)?translat/i.test(text) && !SYMPTOM.test(text))
    return "other";
  // `chore` is what authors write when they have not chosen a type.
  return FIX_TAG.test(kind) || (/^chore/i.test(kind) && AVERTS_FAILURE.test(text)) ? "fix" : "other";
}

/** What a title says of the work itself, without its type, area and ticket. */
export function proseOf(title: string): string {
  return withoutLabels(title).text.replace(TICKET_CLOSED, "");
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
  if (tags.length > 0) text = text.replace(SUBAREA, "");
  return { tags, scopes, text: text.replace(/ ?\(#\d+\)$/, "") };
}

function wordingOfProse(text: string): Wording {
  if (REVERT.test(text)) return revertOf(text.replace(REVERT, ""));
  if (TICKET_CLOSED.test(text)) return closingOf(text.replace(TICKET_CLOSED, ""));
  if (isChore(text)) return "other";
  if (STARTS_WITH_FIX.test(text)) return "fix";
  if (UPKEEP.test(text)) return addsRemedy(text) ? "fix" : "other";
  if (IMPROVEMENT.test(text)) return addsRemedy(text) ? "fix" : "unclear";
  const mention = MENTIONS_FIX.exec(text);
  if (mention) return isChore(text.slice(mention.index + mention[0].length).trim()) ? "unclear" : "fix";
  return SYMPTOM.test(text) || PLAINLY_CORRECTIVE.test(text) ? "fix" : "unclear";
}

/** A closed ticket is a fix unless the rest of the title names other work. */
function closingOf(work: string): Wording {
  const wording = wordingOf(work);
  return wording === "other" || (wording === "unclear" && IMPROVEMENT.test(work)) ? wording : "fix";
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
  const object = text.replace(STARTS_WITH_FIX, "").replace(/ fix(?:es)?\.?$/i, "");
  return CHORE_OBJECT.test(object) || (CHORE_SUBJECT.test(object) && !AVERTS_FAILURE.test(text));
}
