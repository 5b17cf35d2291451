import { sumOf } from "../../model/collections.js";
import type { DecisionLink } from "../../model/report.js";
import type { SymbolVersion } from "../../model/subject.js";
import type { DecisionRecord } from "../records/record.js";
import { isPinpoint, isSetApart, pointsToRecord } from "./citation-wording.js";
import type { Edit } from "./edit.js";
import type { LinkEvidence } from "./link-evidence.js";
import { type TfIdf, termsIn } from "./tf-idf.js";

type Link = DecisionLink["link"];

/** What the evidence for one symbol is checked against. */
export interface Circumstances {
  edit: Edit;
  tfIdf: TfIdf;
  /** How often the symbol's file cites each record. */
  citedInFile: ReadonlyMap<DecisionRecord, number>;
  /** The records that the symbol cites more often than it did. All those of one that is added or removed. */
  newlyCited: ReadonlySet<DecisionRecord>;
}

type Case = LinkEvidence & Circumstances;

const isCitation = ({ basis }: Case): boolean => basis.kind === "citation";

/** The weights are those of a logistic regression on model-labelled links, rounded. `bench/links.js` measures them. */
const SIGNS: readonly [weight: number, holds: (of: Case) => boolean][] = [
  [2, ({ tfIdf, edit, record }) => tfIdf.reaches(edit.terms, record, 0.1, 0.9)],
  [1, ({ tfIdf, edit, record }) => tfIdf.reaches(edit.codeTerms, record, 0.02, 0.5)],
  [1, ({ tfIdf, edit, record }) => tfIdf.reaches(edit.codeTerms, record, 0.07, 0.8)],
  [1, ({ edit, record }) => termsIn(record.title).some((term) => edit.nameTerms.has(term))],
  // Besides the citation that is the evidence.
  [1, ({ citedInFile, record, file }) => (citedInFile.get(record) ?? 0) > (file ? 1 : 0)],
  [-1, ({ citedInFile }) => citedInFile.size > 2],
  [-2, isLoose],
  [-1, ({ basis }) => basis.kind === "name" && (basis.role === "context" || basis.role === "rationale")],
  [-1, ({ basis, edit }) => (basis.kind === "header" || basis.kind === "surroundings") && edit.isIncidental],
  // A comment that cites a record borrows its words, whether or not the code has to do with it.
  [-3, isCitation],
  [-1, (of) => isCitation(of) && of.edit.isShort],
  [1, (of) => isCitation(of) && isSetApart(of.quote.text)],
  [3, (of) => isCitation(of) && isPinpoint(of.quote.text)],
  [2, (of) => isCitation(of) && of.newlyCited.has(of.record)],
];

const ENOUGH = { confirmed: 5, likely: 2 };

/**
 * Lowers evidence that a record governs a symbol when the change seems to be about something else:
 * most edits to a function that a record governs leave the governed part alone.
 */
export function checkRelevance(evidence: LinkEvidence, circumstances: Circumstances): LinkEvidence {
  const link = linkEarned({ ...evidence, ...circumstances });
  if (link === evidence.link || link === "confirmed") return evidence;
  if (link === "likely") return { ...evidence, link };
  // It goes before the records that were never more than related, of which few are shown.
  return { ...evidence, link, reason: `${evidence.reason}, but this change seems to be about something else`, rank: 1 };
}

/** Evidence that cannot be checked stands, and so does what a team would not have missed at any price. */
export function needsChecking({ link, basis, record }: LinkEvidence, tfIdf: TfIdf): boolean {
  return link !== "related" && basis.kind !== "scope" && record.severity !== "critical" && tfIdf.canTell(record);
}

function linkEarned(of: Case): Link {
  const { basis, edit, quote } = of;
  if (basis.kind === "citation") {
    if (basis.passage && !edit.isShort && !edit.touches(basis.version, basis.passage)) return "related";
    if (of.link === "confirmed" && pointsToRecord(quote.text)) return "confirmed";
  }
  const sum = sumOf(SIGNS, ([weight, holds]) => (holds(of) ? weight : 0));
  if (sum >= ENOUGH.confirmed) return "confirmed";
  return sum >= ENOUGH.likely || altersGovernedLogic(of) ? "likely" : "related";
}

/** The edit that breaks a decision may share no word with it: `<` for `<=`, or a new line in a function of five. */
function altersGovernedLogic({ basis, link, edit }: Case): boolean {
  const { kind } = (edit.versions[0] as SymbolVersion).symbol;
  if (!edit.isRevision || (kind !== "function" && kind !== "method")) return false;
  if (basis.kind === "name") return basis.role === "decision" && edit.isShort;
  if (basis.kind !== "citation" || link !== "confirmed") return false;
  const rewritesPassage = basis.passage !== undefined && basis.version !== edit.versions[0];
  return edit.isShort || edit.isWordless || rewritesPassage;
}

/** Whether the evidence says little of which lines are governed, or of which record is meant. */
function isLoose({ basis, link, edit }: Case): boolean {
  if (basis.kind === "citation") return link !== "confirmed";
  return basis.kind === "name" ? edit.isRevision && !edit.isShort : basis.kind === "surroundings";
}
