import type { Scope } from "../record.js";
import type { Field, Outline } from "./outline.js";
import { readAffectedPaths } from "./structured-keys.js";
import type { FieldName } from "./vocabulary.js";

const MAX_PATTERN_LENGTH = 1000;

const BARE_LOGIN = /^[\w-]+(\/[\w.-]+)?$/;
const ACCOUNT = /(?<![\w.])@[\w-]+(?:\/[\w.-]*\w)?/g;

/** Outside front matter a word may be a person's name or a team's, so only `@` marks an account there. */
export function readOwners(outline: Outline): string[] {
  const accounts = (outline.fields.get("owners") ?? []).flatMap(({ from, values }) =>
    values
      .flatMap(({ text }) => text.split(",").map((item) => item.trim()))
      .flatMap((item) => (from === "front-matter" && BARE_LOGIN.test(item) ? `@${item}` : (item.match(ACCOUNT) ?? []))),
  );
  return [...new Set(accounts)];
}

export function readScope(outline: Outline): Scope {
  const fields = (name: FieldName): Field[] => outline.fields.get(name) ?? [];
  // Outside front matter, prose may follow the key.
  const declared = (name: FieldName, fits: (item: string) => boolean): string[] =>
    fields(name).flatMap((field) => itemsOf(field).filter((item) => field.from === "front-matter" || fits(item)));
  // "Scope" and "Files" are everyday words, and a section with such a heading is prose.
  const hinted = fields("scope").flatMap((field) => (field.from === "section" ? [] : itemsOf(field).filter(isPath)));
  const { paths, exclude } = splitExclusions([
    ...declared("paths", isPath),
    ...hinted,
    ...readAffectedPaths(outline.frontMatter),
  ]);
  return { paths, symbols: declared("symbols", isWord), exclude: [...declared("exclude", isWord), ...exclude] };
}

/** Globs that start with `!` are exclusions. */
export function splitExclusions(globs: string[]): Pick<Scope, "paths" | "exclude"> {
  const usable = globs.filter((glob) => glob.length <= MAX_PATTERN_LENGTH);
  return {
    paths: usable.filter((glob) => !glob.startsWith("!")),
    exclude: usable.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)),
  };
}

function isWord(item: string): boolean {
  return !/\s/.test(item);
}

function isPath(item: string): boolean {
  return isWord(item) && /[/*]|\.\w+$/.test(item) && !/^n\/a$|:\/\//i.test(item);
}

/** Code spans, or else what stands between commas that are outside braces and parentheses. */
function itemsOf({ values }: Field): string[] {
  return values
    .flatMap(({ text }) => {
      const spans = [...text.matchAll(/`([^`]+)`/g)].map((match) => match[1] ?? "");
      return spans.length > 0 ? spans : (text.match(/(?:\{[^{}]*\}|\([^()]*\)|[^,\n])+/g) ?? []);
    })
    .map((item) => item.trim().replace(/\\(?![[\](){}])/g, "/"))
    .filter((item) => item !== "" && item.length <= MAX_PATTERN_LENGTH);
}
