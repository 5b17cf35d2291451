import type { CodeOwners, OwnersOf } from "../gate/tiers.js";
import type { Snapshot } from "../git/snapshot.js";
import { isBinary, NOT_TEXT } from "../model/bytes.js";
import { remember } from "../model/collections.js";
import { decodeText } from "../model/text.js";

/** GitHub uses the first of these that exists, and does not load it from 3 MB on. */
export const CODE_OWNERS_PATHS = [".github/CODEOWNERS", "CODEOWNERS", "docs/CODEOWNERS"];
const MAX_BYTES = 3 * 1024 * 1024;

const NO_OWNERS: OwnersOf = () => [];

const ACCOUNT = /^@[\w-]+(?:\/[\w.-]+)?$/;
const ADDRESS = /^[^@]+@[^@]+$/;

const ANY_RUN = Symbol("any run");
const ANY_CHARACTER = Symbol("any character");

type Pattern<T> = (T | typeof ANY_RUN)[];
type NamePattern = Pattern<string | typeof ANY_CHARACTER>;

interface Rule {
  pattern: Pattern<NamePattern>;
  owners: string[];
}

/** A pull request's snapshots. */
interface Sides {
  base: Snapshot;
  mergeBase: Snapshot;
  head: Snapshot;
}

/** The base branch's. One that is not text names nobody for the change that repairs it, which must be able to merge. */
export async function readCodeOwners({ base, mergeBase, head }: Sides): Promise<CodeOwners> {
  const path = CODE_OWNERS_PATHS.find((location) => base.files.has(location));
  if (path === undefined) return NO_OWNERS;
  const text = await textAt(base, path);
  if (text !== undefined) return parseCodeOwners(text);
  const isRepaired = head.files.get(path) !== mergeBase.files.get(path) && (await textAt(head, path)) !== undefined;
  return isRepaired ? NO_OWNERS : { unread: `\`${path}\` on the base branch was not read: ${NOT_TEXT}.` };
}

/** Undefined for a file that is not text. One that GitHub would not load is empty. */
async function textAt(snapshot: Snapshot, path: string): Promise<string | undefined> {
  const contents = (await snapshot.read([path])).get(path);
  if (!Buffer.isBuffer(contents) || contents.length >= MAX_BYTES) return "";
  return isBinary(contents) ? undefined : decodeText(contents);
}

/** The last matching line wins, and one without owners leaves the path unowned. Invalid lines are skipped. */
export function parseCodeOwners(text: string): OwnersOf {
  const rules = text.split("\n").flatMap((line) => parseRule(line) ?? []);
  const known = new Map<string, string[]>();
  return (path) =>
    remember(known, path, () => {
      const names = path.split("/").map((name) => [...name]);
      return rules.findLast((rule) => matches(rule.pattern, names, matchesName))?.owners ?? [];
    });
}

function parseRule(line: string): Rule | undefined {
  const words: string[] = line.match(/(?:\\.|\S)+/g) ?? [];
  const comment = words.findIndex((word) => word.startsWith("#"));
  const [glob, ...owners] = comment < 0 ? words : words.slice(0, comment);
  if (glob === undefined || /^(?:!|\\#)|\*\*\*/.test(glob)) return undefined;
  if (!owners.every((owner) => ACCOUNT.test(owner) || ADDRESS.test(owner))) return undefined;
  return { pattern: pathPattern(glob), owners };
}

function pathPattern(glob: string): Pattern<NamePattern> {
  const names = glob.split("/").filter((name) => name !== "");
  const anchored = glob.startsWith("/") || names.length > 1;
  const pattern: Pattern<NamePattern> = names.map((name) => (name === "**" ? ANY_RUN : namePattern(name)));
  if (!anchored) pattern.unshift(ANY_RUN);
  const last = names.at(-1);
  const folder = glob.endsWith("/");
  const anyName: NamePattern = [ANY_RUN];
  if (last === "**") pattern.push(anyName);
  if (folder) pattern.push(anyName);
  // A name also covers a folder's contents, but unlike in .gitignore `docs/*` stops at the files in `docs`.
  if (folder || last !== "*") pattern.push(ANY_RUN);
  return pattern;
}

/** Brackets are plain characters: CODEOWNERS has no ranges. */
function namePattern(name: string): NamePattern {
  return (name.match(/\\.|./gsu) ?? []).map((token) => {
    if (token === "*") return ANY_RUN;
    return token === "?" ? ANY_CHARACTER : token.replace(/^\\(?=.)/su, "");
  });
}

function matchesName(pattern: NamePattern, characters: readonly string[]): boolean {
  return matches(pattern, characters, (expected, character) => expected === ANY_CHARACTER || expected === character);
}

/** Goes back only to the latest wildcard, so no pattern can take exponential time as a regular expression could. */
function matches<P, T>(pattern: Pattern<P>, items: readonly T[], fits: (part: P, item: T) => boolean): boolean {
  let part = 0;
  let item = 0;
  let resume: { part: number; item: number } | undefined;
  while (item < items.length) {
    const expected = pattern[part];
    if (expected === ANY_RUN) resume = { part: ++part, item };
    else if (expected !== undefined && fits(expected, items[item] as T)) {
      part++;
      item++;
    } else if (resume) {
      part = resume.part;
      item = ++resume.item;
    } else return false;
  }
  while (pattern[part] === ANY_RUN) part++;
  return part === pattern.length;
}
