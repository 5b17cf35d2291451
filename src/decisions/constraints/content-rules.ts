// Decision Guardian's `Rules`: a scope that applies only when the change's content matches.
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
  return {
    paths: parts.flatMap(({ paths }) => paths),
    match(files) {
      const matches = parts.map((part) => part.match(files));
      return rule.match_mode === "all" && matches.some((found) => found.length === 0) ? [] : matches.flat();
    },
  };
}

function readFileRule(rule: Fields): ContentRules {
  const paths = textsOf(rule.pattern);
  if (paths.length === 0) throw new SyntaxError('a rule has neither "pattern" nor "conditions"');
  const [covers, excludes] = [globMatcher(paths), globMatcher(textsOf(rule.exclude))];
  const tests = listOf(rule.content_rules).map((inner) => readContentTest(Object(inner)));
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
  switch (rule.mode) {
    case "full_file":
      return () => true;
    case "string":
      return (diff) => addedIn(diff).some(({ text }) => patterns.some((pattern) => text.includes(pattern)));
    case "regex": {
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
      return (diff) => addedIn(diff).some(({ number }) => first <= number && number <= last);
    }
    case "json_path":
      return (diff) =>
        textsOf(rule.paths).some((path) => addedIn(diff).some(({ number }) => setsKey(diff, path, number)));
    default:
      throw new SyntaxError(`the mode "${String(rule.mode)}" is unknown`);
  }
}

/** Whether the line has the last key of a dotted path, after the others in their order. */
function setsKey({ after }: FileDiff, path: string, line: number): boolean {
  const lines = after?.source.text.split("\n", line) ?? [];
  const keys = path
    .replace(/^\$\.?|\[[\d*]*\]/g, "")
    .split(".")
    .map((key) => `"${key}"`);
  if (!lines.at(-1)?.includes(keys.at(-1) ?? "")) return false;
  const text = lines.join("\n");
  return keys.reduce((from, key) => (from < 0 ? from : text.indexOf(key, from)), 0) >= 0;
}
