import type { RichText } from "../markup/markdown.js";
import type { Reference } from "../record.js";
import type { Outline } from "./outline.js";
import { PARTIAL } from "./status.js";

const SUBJECT = "(?:(?:this|the) (?:adr|decision|record|document)|this|it)";
const CLAUSE_START = String.raw`(?:^|[\n.;,:(&]|\band\b|\s[-–—])[^\p{L}\p{N}]{0,8}`;
const SUPERSEDES = "(?:super[sc]edes|replaces|overrides|obsoletes)";
const SUPERSEDED_BY = String.raw`(?:(?:super[sc]eded|superseeded|replaced|overridden|obsoleted|deprecated)(?: (?:on|in) [\d-]+)?\s+by|deprecated in favou?r of)`;

const DIRECTIONS = {
  supersedes: {
    inHeader: new RegExp(`${CLAUSE_START}(?:${SUBJECT} )?${SUPERSEDES}[:\\s]+`, "giu"),
    inBody: new RegExp(`(?:^|\\bthis (?:adr|decision|record) )${SUPERSEDES}[:\\s]+`, "giu"),
  },
  supersededBy: {
    inHeader: new RegExp(
      `${CLAUSE_START}(?:${SUBJECT} (?:is|was|has been) )?(?:now |later )?${SUPERSEDED_BY}[:\\s]+`,
      "giu",
    ),
    // "The first half of this ADR is superseded by 12" leaves it in force.
    inBody:
      /(?:^|(?<!\b(?:of|in) )\bthis (?:adr|decision|record) (?:is|was|has been) (?:now )?)super[sc]eded by[:\s]+/giu,
  },
};

type Direction = keyof typeof DIRECTIONS;

const TARGET =
  /^[[`"']{0,2}(DECISION(?:-[A-Z\d]+)+|[\w./-]+\.(?:mdx?|rst|adoc)\b|(?:adr[-_ #]{0,2})?\d+(?:-[a-z\d]+)*\b|[a-z\d]+(?:-[a-z\d]+)+)(?:[\]`"]|'(?!s\b)){0,2}/i;
// "Replaces 2 queues" and a template's "ADR-XXXX" name no record.
const NO_RECORD = /^[1-9]\d* (?!and\b)[a-z]|^\W*((ADR|adr)-)?(XXX|xxx|NNN|nnn|not-|n-a)/;
const PART_OF_TARGET = /^['’]s\b|^\W{0,3}(?:§|addend(?:um|a)\b|appendix\b)/i;
const SEPARATOR = /^\s*(?:,\s*and\b|,|&|and\b)\s*/;

/** The records that this one says it replaces, or is replaced by, as a whole. */
export function readReferences(outline: Outline, direction: Direction): Reference[] {
  const { inHeader, inBody } = DIRECTIONS[direction];
  const valuesOf = (name: "status" | typeof direction): RichText[] =>
    (outline.fields.get(name) ?? []).flatMap(({ values }) => values);
  const after = (phrase: RegExp, rich: RichText): Reference[] =>
    /super|replace|obsolete|overrid|deprecated/i.test(rich.text)
      ? [...rich.text.matchAll(phrase)].flatMap((match) => targetsAt(rich, match.index + match[0].length, direction))
      : [];
  const references = [
    ...valuesOf(direction).flatMap((value) => targetsAt(value, 0, direction)),
    ...valuesOf("status").flatMap((value) => after(inHeader, value)),
    ...outline.passages.flatMap((passage) => after(passage.role === "preamble" ? inHeader : inBody, passage)),
  ];
  return [...new Map(references.map((reference) => [reference.target, reference])).values()];
}

/** The list of records that starts at `start`. It is empty when the words after it narrow it to a part. */
function targetsAt({ text, links, line }: RichText, start: number, direction: Direction): Reference[] {
  const targets: string[] = [];
  let at = start;
  for (;;) {
    const link = links.find((candidate) => candidate.start <= at + 4 && candidate.end > at);
    const [written, target] = TARGET.exec(text.slice(at, at + 300)) ?? [];
    if (link) targets.push(link.href);
    else if (target && !NO_RECORD.test(text.slice(at, at + 20))) targets.push(target);
    else break;
    at = link ? link.end : at + (written?.length ?? 0);
    const separator = SEPARATOR.exec(text.slice(at, at + 20));
    if (!separator) break;
    at += separator[0].length;
  }
  const [rest = ""] = text.slice(at, at + 200).split(/[.;]\s|\n/, 1);
  const isPartial = PARTIAL.test(rest) || (direction === "supersedes" && PART_OF_TARGET.test(rest));
  return isPartial ? [] : targets.map((target) => ({ target, line }));
}
