import type { Expr } from "../../languages/expression.js";
import type { Span, Token } from "../../languages/facts.js";
import { linesAt } from "../../languages/toolkit/guards.js";
import { countUpTo } from "../../model/text.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import {
  ASSERTING_QUERY,
  ASSERTION,
  BARE_TITLES,
  CALLS,
  DOC_MARK,
  FUNCTIONS,
  MARKS,
  MATCHER,
  SKIP_CALL,
  SKIP_FILE,
  SKIP_LINE,
} from "./conventions.js";

/** A test, or a suite or class of tests. */
export interface TestCase {
  title: string;
  file: string;
  line: number;
  isSuite: boolean;
  skipped: boolean;
  /** It keeps the file's other tests from running. */
  focused: boolean;
  asserts: boolean;
  /** The names and literals in its code. */
  words: ReadonlySet<string>;
  /** The names of what it calls, apart from its assertions. */
  calls(): string[];
}

type Declared = Span & Pick<TestCase, "title" | "isSuite" | "skipped" | "focused">;

// The first string that opens a list of arguments, which for `it.each(table)("title")` is the second list.
const TITLE = /(?:\(\s*|^\w+ )(["'`])((?:\\.|(?!\1).){0,300})\1/;
const SKIP_CALL_LENGTH = 30;
const MAX_DOC_LENGTH = 1000;

/** The tests in a file. In production code, only those that the language marks as tests. */
export function testCasesIn(file: SourceFile, isTestFile: boolean): TestCase[] {
  const { tokens } = file.source;
  const inOrder = tokens.toSorted((a, b) => a.offset - b.offset);
  const offsets = inOrder.map(({ offset }) => offset);
  const tokensIn = ({ start, end }: Span): Token[] =>
    inOrder.slice(countUpTo(offsets, start - 1), countUpTo(offsets, end - 1));
  const functions = file.entities
    .filter(({ isTest }) => isTestFile || isTest)
    .flatMap((entity) => asTest(entity, tokensIn));
  const isFileSkipped = SKIP_FILE.test(file.source.text);
  return [...functions, ...(isTestFile ? [...titledCalls(file), ...bareTitles(file)] : [])].map(
    ({ start, end, ...declared }) => {
      const own = tokensIn({ start, end });
      return {
        ...declared,
        file: file.path,
        line: file.source.lineAt(start),
        skipped: isFileSkipped || declared.skipped || (!declared.isSuite && skipsItself(own, file.source.text)),
        asserts:
          own.some(({ text }) => text !== declared.title && ASSERTION.test(text)) ||
          ASSERTING_QUERY.test(file.source.text.slice(start, end)),
        words: new Set(own.map(({ text }) => text).filter((text) => text !== declared.title && /\w/.test(text))),
        calls: () => callsIn(file, { start, end }),
      };
    },
  );
}

function callsIn({ source }: SourceFile, { start, end }: Span): string[] {
  return source.references.flatMap(({ kind, target, offset }) => {
    // What stands at the start declares the test.
    const names = kind === "call" && start < offset && offset < end ? namesIn(target) : [];
    return names.some((name) => ASSERTION.test(name) || MATCHER.test(name)) ? [] : names.slice(-1);
  });
}

function asTest(entity: Entity, tokensIn: (span: Span) => Token[]): Declared[] {
  if (!entity.isCallable && entity.kind !== "class") return [];
  const { start, end, bodyStart = start } = entity.definition;
  const heading = tokensIn({ start, end: bodyStart }).map(({ text }) => text);
  const annotations = heading.slice(0, Math.max(0, heading.lastIndexOf(entity.name)));
  const { text } = entity.file.source;
  const isTest =
    FUNCTIONS.name.test(entity.name) ||
    DOC_MARK.test(text.slice(Math.max(0, start - MAX_DOC_LENGTH), start)) ||
    annotations.some((word) => FUNCTIONS.marks.has(word));
  if (entity.isCallable && (!isTest || annotations.includes("fixture"))) return [];
  const skipped = annotations.some((word) => FUNCTIONS.skips.has(word));
  return [{ start, end, title: entity.name, isSuite: !entity.isCallable, skipped, focused: false }];
}

/** Each reaches to the next, which is near enough to tell what it uses. */
function titledCalls({ source }: SourceFile): Declared[] {
  const calls = source.references.flatMap(({ kind, target, offset }) => {
    const written = kind === "call" ? namesIn(target) : [];
    // A receiver that is not written, such as Ruby's `self`, is no part of the name.
    const [first = "", ...rest] = written[0] === "" && source.text[offset - 1] !== "." ? written.slice(-1) : written;
    const isKnown = (name: string): boolean =>
      CALLS.modifiers.has(name) || CALLS.skips.has(name) || CALLS.focuses.has(name);
    const declares = (CALLS.tests.has(first) || CALLS.suites.has(first)) && rest.every(isKnown);
    return declares ? [{ names: [first, ...rest], start: offset }] : [];
  });
  return calls.flatMap(({ names, start }, position) => {
    const end = calls[position + 1]?.start ?? source.text.length;
    const found = TITLE.exec(source.text.slice(start, end));
    const takesTable = names.some((name) => name === "each" || name === "for" || name.endsWith("If"));
    // `test.skip(onMobile, "why")` inside a test is a condition, and has no title right after its name.
    if (!found || (!takesTable && /\(/.test(source.text.slice(start, start + found.index)))) return [];
    const rest = source.text.slice(start + found.index + found[0].length, end);
    const marked = markedTitle(found[2] ?? "", source.text.includes("io.kotest"));
    return {
      start,
      end,
      title: marked.title,
      isSuite: names.some((name) => CALLS.suites.has(name)),
      skipped: marked.skipped || MARKS.skips.test(rest) || names.some((name) => CALLS.skips.has(name)),
      focused: marked.focused || MARKS.focuses.test(rest) || names.some((name) => CALLS.focuses.has(name)),
    };
  });
}

function bareTitles({ source: { text } }: SourceFile): Declared[] {
  const found = BARE_TITLES.file.test(text) ? [...text.matchAll(BARE_TITLES.declaration)] : [];
  return found.map(({ 0: heading, 1: title = "", 2: opensSuite, index }, position) => {
    const marked = markedTitle(title, true);
    const skipped = marked.skipped || MARKS.skips.test(heading.slice(title.length));
    return {
      ...marked,
      skipped,
      start: index,
      end: found[position + 1]?.index ?? text.length,
      isSuite: Boolean(opensSuite),
    };
  });
}

function markedTitle(written: string, takesPrefix: boolean): Pick<Declared, "title" | "skipped" | "focused"> {
  const prefix = (takesPrefix && BARE_TITLES.prefix.exec(written)?.[0]) || "";
  return { title: written.slice(prefix.length), skipped: prefix === "!", focused: prefix === "f:" };
}

/** `test.only` as its two names, whether `test` is global or imported. */
function namesIn(target: Expr): string[] {
  if (target.op === "name") return [target.name];
  return target.op === "member" ? [...namesIn(target.of), target.name] : [""];
}

/** A skip under a condition, such as a missing database, leaves the test running elsewhere. */
function skipsItself(tokens: readonly Token[], text: string): boolean {
  const skip = tokens.find(
    ({ offset, text: word }) =>
      SKIP_CALL.test(text.slice(offset, offset + SKIP_CALL_LENGTH)) ||
      (SKIP_LINE.words.has(word) && SKIP_LINE.line.test(linesAt({ text, offset }).line)),
  );
  return (
    skip !== undefined && !/\b(?:if|unless|except|catch|rescue)\b/.test(text.slice(tokens[0]?.offset, skip.offset))
  );
}
