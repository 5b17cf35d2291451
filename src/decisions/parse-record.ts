import type { DecisionStatus } from "../model/report.js";
import { excerpt } from "../store/excerpt.js";
import { readFileName } from "./file-names.js";
import { type Outline, readOutline } from "./outline.js";
import { type DecisionRecord, newRecord, type Problem, type Role, type Scope, type Sentence } from "./record.js";
import { readReferences } from "./references.js";
import { sentencesOf } from "./sentences.js";
import { readBanner, readStatus } from "./status.js";
import { type FieldName, severityNamed } from "./vocabulary.js";

const SUMMARY_LENGTH = 600;
const TITLE_NUMBER = /^\[?(?:adr[-_ #]*(\d+)\]?[\s:.–—-]*|(\d+)\]?(?:[:.]| [–—-])\s+|(0\d+)\s+)/i;
const TITLE_TAG = /^[[(]([\p{L} ]+)[\])]:?\s*|\s[[(]([^[\]()]+)[\])]$|^(\p{Lu}{5,}): /u;

export interface ParsedRecord {
  record: DecisionRecord;
  /** Whether it has the parts that tell a record from other documentation. */
  looksLikeRecord: boolean;
  problems: Problem[];
}

export function parseRecord(file: string, text: string): ParsedRecord {
  const outline = readOutline(file, text);
  const name = readFileName(file);
  const field = (key: FieldName): string | undefined => valuesOf(outline, key)[0]?.trim() || undefined;
  const heading = readTitle(outline.title?.text.trim() || field("title") || "", name.number);
  const sentences = outline.passages.flatMap((passage) => sentencesOf(file, passage));
  const title = heading.title || name.slug.replace(/[-_]+/g, " ") || name.stem;
  const decision = summary(outline, "decision");
  const supersededBy = readReferences(outline, "supersededBy");
  const stated = statusOf(outline) ?? heading.status;
  const severity = severityNamed(field("severity") ?? "info");
  const record = newRecord({
    path: file,
    file,
    id: name.stem,
    source: "record",
    number: name.number ?? heading.number,
    title: excerpt(title),
    line: outline.title?.line ?? 1,
    status: supersededBy.length > 0 && stated !== "rejected" ? "superseded" : (stated ?? "unknown"),
    date: /\d{4}[-/]\d\d[-/]\d\d/.exec(valuesOf(outline, "date").join(" "))?.[0].replaceAll("/", "-") ?? name.date,
    decision: decision ?? title,
    rationale:
      /\bbecause,? (.+)/.exec(decision ?? "")?.[1] ?? summary(outline, "rationale") ?? summary(outline, "context"),
    type: field("type")?.toLowerCase(),
    confidence: Number(field("confidence")) || undefined,
    tags: valuesOf(outline, "tags").flatMap((value) =>
      value.split(/[,\n]/).flatMap((tag) => tag.replace(/[`#[\]]/g, "").trim() || []),
    ),
    owners: ownersOf(outline),
    severity: severity ?? "info",
    scope: scopeOf(outline),
    supersedes: readReferences(outline, "supersedes"),
    supersededBy,
    sentences: withoutHeadingRoles(outline, sentences),
  });

  const problems: Problem[] = [];
  const unreadable = (key: FieldName, outcome: string): void => {
    const message = `The ${key} \`${excerpt(field(key) ?? "")}\` is not one that Faultline knows, so ${outcome}.`;
    problems.push({ code: `unknown-${key}`, file, line: outline.fields.get(key)?.[0]?.values[0]?.line, message });
  };
  if (record.status === "unknown" && field("status")) unreadable("status", "the record counts as in force");
  if (!severity) unreadable("severity", "it counts as `info`");
  const isNumbered = name.number !== undefined || name.date !== undefined;
  const marks = [isNumbered, stated !== undefined, decision !== undefined].filter(Boolean).length;
  return { record, looksLikeRecord: marks >= 2 || heading.saysAdr, problems };
}

/** A section's own heading says nothing about code unless it names some. */
function withoutHeadingRoles(outline: Outline, sentences: Sentence[]): Sentence[] {
  const headings = new Set(outline.passages.filter(({ isHeading }) => isHeading).map(({ line }) => line));
  return sentences.filter(({ line, text }) => !headings.has(line) || /[`_/]|\p{Ll}\p{Lu}/u.test(text));
}

function valuesOf(outline: Outline, key: FieldName): string[] {
  return (outline.fields.get(key) ?? []).flatMap(({ values }) => values.map(({ text }) => text));
}

function readTitle(
  heading: string,
  fileNumber?: number,
): { title: string; number?: number; status?: DecisionStatus; saysAdr: boolean } {
  const tag = TITLE_TAG.exec(heading);
  const status = tag ? readBanner(tag[1] ?? tag[2] ?? tag[3] ?? "") : undefined;
  const untagged = status ? heading.replace(TITLE_TAG, "") : heading;
  const [prefix = "", ...numbers] = TITLE_NUMBER.exec(untagged) ?? [];
  const number = numbers.find(Boolean);
  const title = untagged
    .slice(prefix.length || (untagged.startsWith(`${fileNumber} `) ? `${fileNumber}`.length : 0))
    .trim();
  return { title, number: number ? Number(number) : undefined, status, saysAdr: numbers[0] !== undefined };
}

function statusOf(outline: Outline): DecisionStatus | undefined {
  const stated = (outline.fields.get("status") ?? []).map(({ values }) => readStatus(values.map(({ text }) => text)));
  const banners = outline.passages.filter(({ role, isHeading }) => role === "preamble" && !isHeading);
  return stated.find(Boolean) ?? banners.map(({ text }) => readBanner(text)).find(Boolean);
}

/** The opening paragraphs of the sections with this role. */
function summary(outline: Outline, role: Role): string | undefined {
  let text = "";
  for (const passage of outline.passages) {
    if (passage.role !== role || passage.isHeading) continue;
    if (text !== "" && text.length + passage.text.length > SUMMARY_LENGTH) break;
    text += ` ${passage.text}`;
  }
  return text.replace(/\s+/g, " ").trim() || undefined;
}

/** Outside front matter a word may be a person's name or a team's, so only `@` marks an account there. */
function ownersOf(outline: Outline): string[] {
  const accounts = (outline.fields.get("owners") ?? []).flatMap(({ from, values }) =>
    values
      .flatMap(({ text }) => text.split(","))
      .flatMap((item) => {
        const isBareLogin = from === "front-matter" && /^[\w-]+(\/[\w.-]+)?$/.test(item.trim());
        return isBareLogin ? [`@${item.trim()}`] : (item.match(/(?<![\w.])@[\w-]+(?:\/[\w.-]*\w)?/g) ?? []);
      }),
  );
  return [...new Set(accounts)];
}

function scopeOf(outline: Outline): Scope {
  // Prose may follow a key such as "Scope", where only what looks like a path is one.
  const items = (key: FieldName, isKept: (item: string) => boolean): string[] =>
    (outline.fields.get(key) ?? []).flatMap(({ from, values }) => {
      const listed = values.flatMap(({ text }) => listedItems(text));
      return from === "front-matter" && key !== "scope"
        ? listed
        : from === "section" && key === "scope"
          ? []
          : listed.filter(isKept);
    });
  const isPath = (item: string): boolean =>
    /^\S+$/.test(item) && /[/*]|\.\w+$/.test(item) && !/^n\/a$|:\/\//i.test(item);
  const isWord = (item: string): boolean => /^\S+$/.test(item);
  const paths = [...items("paths", isPath), ...items("scope", isPath)];
  return {
    paths: paths.filter((path) => !path.startsWith("!")),
    symbols: items("symbols", isWord),
    exclude: [
      ...items("exclude", isWord),
      ...paths.filter((path) => path.startsWith("!")).map((path) => path.slice(1)),
    ],
  };
}

/** Code spans, or else what stands between commas that are outside braces and parentheses. */
function listedItems(text: string): string[] {
  const spans = [...text.matchAll(/`([^`]+)`/g)].map((match) => match[1] ?? "");
  const items = spans.length > 0 ? spans : (text.match(/(?:\{[^{}]*\}|\([^()]*\)|[^,\n])+/g) ?? []);
  return items.map((item) => item.trim().replace(/\\(?![[\](){}])/g, "/")).filter(Boolean);
}
