import type { DecisionStatus } from "../../../model/report.js";
import { excerpt } from "../../../store/excerpt.js";
import { readFileName } from "../file-names.js";
import { type DecisionRecord, newRecord, type Problem, type Role } from "../record.js";
import { readOwners, readScope } from "./declarations.js";
import { type Outline, type Passage, readOutline } from "./outline.js";
import { readReferences } from "./references.js";
import { sentencesOf } from "./sentences.js";
import { readBanner, readFolderStatus, readStatus } from "./status.js";
import { readConstraints } from "./structured-keys.js";
import { readTitle } from "./title.js";
import { type FieldName, severityNamed } from "./vocabulary.js";

const SUMMARY_LENGTH = 600;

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
  const title = heading.text || name.slug.replace(/[-_]+/g, " ") || name.stem;
  const decision = summary(outline, "decision");
  const supersededBy = readReferences(outline, "supersededBy");
  const stated = statusOf(outline) ?? heading.status;
  const severity = severityNamed(field("severity") ?? "info");
  const constrained = readConstraints(file, outline.frontMatter);
  const record = newRecord({
    path: file,
    file,
    id: name.stem,
    source: "record",
    number: name.number ?? heading.number,
    title: excerpt(title),
    line: outline.title?.line ?? 1,
    status: supersededBy.length > 0 && stated !== "rejected" ? "superseded" : asFiled(file, stated),
    date: /\d{4}[-/]\d\d[-/]\d\d/.exec(valuesOf(outline, "date").join(" "))?.[0].replaceAll("/", "-") ?? name.date,
    decision: decision ?? title,
    rationale:
      /\bbecause,? (.+)/.exec(decision ?? "")?.[1] ?? summary(outline, "rationale") ?? summary(outline, "context"),
    type: field("type")?.toLowerCase(),
    confidence: Number(field("confidence")) || undefined,
    tags: valuesOf(outline, "tags").flatMap((value) =>
      value.split(/[,\n]/).flatMap((tag) => tag.replace(/[`#[\]]/g, "").trim() || []),
    ),
    owners: readOwners(outline),
    severity: severity ?? "info",
    scope: readScope(outline),
    always: /^\s*always\s*:\s*["']?(?:true|yes|on)\b/im.test(outline.frontMatter),
    constraints: constrained.constraints,
    supersedes: readReferences(outline, "supersedes"),
    supersededBy,
    sentences: outline.passages.filter(isProse).flatMap((passage) => sentencesOf(file, passage)),
  });

  const problems = [
    ...constrained.problems,
    ...(record.status === "unknown" ? unknownValue(file, outline, "status", "it counts as in force") : []),
    ...(severity ? [] : unknownValue(file, outline, "severity", "it counts as `info`")),
  ];
  const isNumbered = name.number !== undefined || name.date !== undefined;
  const marks = [isNumbered, stated !== undefined, decision !== undefined].filter(Boolean).length;
  return { record, looksLikeRecord: marks >= 2 || heading.saysAdr, problems };
}

/** Records are often moved to an archive as they are, and accepted where they were proposed. */
function asFiled(file: string, stated: DecisionStatus | undefined): DecisionStatus {
  const filed = readFolderStatus(file);
  if (stated === "accepted" && filed && filed !== "proposed") return filed;
  return stated ?? filed ?? "unknown";
}

/** A heading counts as a sentence only when it names code. */
function isProse({ isHeading, text }: Passage): boolean {
  return !isHeading || /[`_/]|\p{Ll}\p{Lu}/u.test(text);
}

function unknownValue(file: string, outline: Outline, key: FieldName, outcome: string): Problem[] {
  const value = outline.fields.get(key)?.flatMap(({ values }) => values)[0];
  if (!value?.text.trim()) return [];
  const message = `Its ${key} is not understood, so ${outcome}: "${excerpt(value.text)}"`;
  return [{ code: `unknown-${key}`, file, line: value.line, message }];
}

function valuesOf(outline: Outline, key: FieldName): string[] {
  return (outline.fields.get(key) ?? []).flatMap(({ values }) => values.map(({ text }) => text));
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
