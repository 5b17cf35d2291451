// Decision Guardian's `Rules`: a scope that applies only when the change's content matches.
// Its templates also spell `match_mode`, `pattern` and `content_rules` as `match`, `files` and `content`.
import type { FileDiff } from "../../diff/files/file-diff.js";
import { globMatcher } from "../../model/globs.js";
import { matchEach } from "./patterns.js";

// As in Decision Guardian.
const MAX_DEPTH = 10;

export interface ContentRules {
  /** The globs of every file that can match. */
  paths: string[];
  /** The changed files that make the rules match. None when they do not. */
  match(files: readonly FileDiff[]): FileDiff[];
}

type Fields = Record<string, unknown>;

const listOf = (value: unknown): unknown[] => [value ?? []].flat();
const textsOf = (value: unknown): string[] => listOf(value).filter((item) => typeof item === "string");

/** Throws a `SyntaxError` that names what is wrong. */
export function parseContentRules(json: string): ContentRules {
  return readRule(Object(JSON.parse(json)), 0);
}

function readRule(rule: Fields, depth: number): ContentRules {
  if (depth > MAX_DEPTH) throw new SyntaxError(`they are nested more than ${MAX_DEPTH} deep`);
  if (rule.conditions === undefined) return readFileRule(rule);
  const parts = listOf(rule.conditions).map((inner) => readRule(Object(inner), depth + 1));
  if (parts.length === 0) throw new SyntaxError('"conditions" is empty');
  return {
    paths: parts.flatMap(({ paths }) => paths),
    match(files) {
      const matches = parts.map((part) => part.match(files));
      return (rule.match_mode ?? rule.match) === "all" && matches.some((found) => found.length === 0)
        ? []
        : matches.flat();
    },
  };
}

function readFileRule(rule: Fields): ContentRules {
  const paths = textsOf(rule.pattern ?? rule.files);
  if (paths.length === 0) throw new SyntaxError('a rule has neither "pattern" nor "conditions"');
  const [covers, excludes] = [globMatcher(paths), globMatcher(textsOf(rule.exclude))];
  const tests = listOf(rule.content_rules ?? rule.content).map((inner) => readContentTest(Object(inner)));
  const passes = (diff: FileDiff): boolean =>
    tests.length === 0 || tests[rule.content_match_mode === "all" ? "every" : "some"]((test) => test(diff));
  return {
    paths,
    match: (files) => files.filter((diff) => covers(diff.file.path) && !excludes(diff.file.path) && passes(diff)),
  };
}

function readContentTest(rule: Fields): (diff: FileDiff) => boolean {
  const addedIn = ({ hunks }: FileDiff) => hunks.flatMap(({ added }) => added);
  const patterns = textsOf(rule.patterns ?? rule.pattern);
  const needs = (what: string, isGiven: boolean): void => {
    if (!isGiven) throw new SyntaxError(`the mode "${String(rule.mode)}" needs its ${what}`);
  };
  switch (rule.mode) {
    case "full_file":
      return () => true;
    case "string":
      needs("patterns", patterns.length > 0);
      return (diff) => addedIn(diff).some(({ text }) => patterns.some((pattern) => text.includes(pattern)));
    case "regex": {
      needs("pattern", patterns.length > 0);
      const { source, flags } = new RegExp(patterns[0] ?? "", textsOf(rule.flags).join(""));
      // A pattern that had to be stopped counts as matching, so that the decision is shown.
      return (diff) =>
        matchEach(source, flags, [
          addedIn(diff)
            .map(({ text }) => text)
            .join("\n"),
        ])?.[0] ?? true;
    }
    case "line_range": {
      const [first = 0, last = 0] = [Number(rule.start), Number(rule.end)].sort((a, b) => a - b);
      needs("start and end", first <= last);
      const isInRange = ({ number }: { number: number }): boolean => first <= number && number <= last;
      return ({ hunks }) => hunks.some(({ added, removed }) => added.some(isInRange) || removed.some(isInRange));
    }
    case "json_path":
      needs("paths", textsOf(rule.paths).length > 0);
      return (diff) => textsOf(rule.paths).some((path) => setsPath(diff, path));
    default:
      throw new SyntaxError(`the mode "${String(rule.mode)}" is unknown`);
  }
}

/** Whether an added line lies at a dotted path: its keys stand in order on that line and those that it is indented under. */
function setsPath({ after, hunks }: FileDiff, path: string): boolean {
  const added = new Set(hunks.flatMap((hunk) => hunk.added).map(({ number }) => number));
  const keys = path
    .replace(/^\$\.?|\[[\d*]*\]/g, "")
    .split(".")
    .map((key) => `"${key}"`);
  const open: { indent: number; keysSeen: number }[] = [];
  return (after?.source.text.split("\n") ?? []).some((text, index) => {
    const indent = text.search(/\S/);
    if (indent < 0) return false;
    while ((open.at(-1)?.indent ?? -1) >= indent) open.pop();
    let keysSeen = open.at(-1)?.keysSeen ?? 0;
    while (keysSeen < keys.length && text.includes(keys[keysSeen] as string)) keysSeen++;
    open.push({ indent, keysSeen });
    return keysSeen === keys.length && added.has(index + 1);
  });
}
