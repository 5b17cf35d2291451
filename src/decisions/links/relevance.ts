import type { DecisionLink } from "../../model/report.js";
import type { SymbolVersion } from "../../model/subject.js";
import type { DecisionRecord } from "../records/record.js";
import { pointsToRecord } from "./citation-wording.js";
import type { Edit } from "./edit.js";
import type { LinkEvidence } from "./link-evidence.js";
import { isShort } from "./mentions.js";
import type { TfIdf } from "./tf-idf.js";

type Link = DecisionLink["link"];

/** What the evidence for one symbol is checked against. */
export interface Circumstances {
  edit: Edit;
  tfIdf: TfIdf;
  /** The records that the symbol cites more often than it did. All those of one that is added or removed. */
  newlyCited: ReadonlySet<DecisionRecord>;
}

/**
 * Lowers evidence that a record governs a symbol when the change seems to be about something else:
 * most edits to a function that a record governs leave the governed part alone.
 */
export function checkRelevance(evidence: LinkEvidence, circumstances: Circumstances): LinkEvidence {
  const link = linkEarned(evidence, circumstances);
  if (link !== "related") return { ...evidence, link };
  // It goes before the records that were never more than related, of which few are shown.
  return { ...evidence, link, reason: `${evidence.reason}, but this change seems to be about something else`, rank: 1 };
}

/** For a file that is not code, whose edit is not read. A broad scope takes in tests and documents by the way. */
export function checkFile(evidence: LinkEvidence, isGovernable: boolean): LinkEvidence {
  const { basis } = evidence;
  const isBystander = !isGovernable && basis.kind === "scope" && basis.reach === "broad";
  return { ...evidence, link: isBystander ? "related" : "likely" };
}

/** Evidence that cannot be checked stands, and so does what a team would not have missed at any price. */
export function needsChecking({ link, basis, record }: LinkEvidence, tfIdf: TfIdf): boolean {
  const singlesOut = basis.kind === "data" || (basis.kind === "scope" && basis.reach === "exact");
  return link !== "related" && !singlesOut && record.severity !== "critical" && tfIdf.canTell(record);
}

/** The less the team has said outright, the more clearly the change's words must point to the record. */
function linkEarned(evidence: LinkEvidence, circumstances: Circumstances): Link {
  const { basis, link, quote, record } = evidence;
  const { edit, newlyCited } = circumstances;
  if (basis.kind === "scope") {
    if (isAbout(record, circumstances)) return "confirmed";
    return basis.reach === "narrow" && !isOtherWork(record, circumstances) ? "likely" : "related";
  }
  const isCitation = basis.kind === "citation";
  if (isCitation && basis.passage && !edit.isShort && !edit.touches(basis.version, basis.passage)) return "related";
  const fits = isCitation || basis.kind === "header" ? speaksOf(record, circumstances) : isAbout(record, circumstances);
  if (link === "confirmed" && (pointsToRecord(quote.text) || (fits && newlyCited.has(record)))) return link;
  const takesItAway = edit.dropsName && (isCitation || basis.kind === "name");
  return fits || takesItAway || altersGovernedLogic(evidence, edit) ? "likely" : "related";
}

/** The change's words fit the record about as well as any other. */
function speaksOf(record: DecisionRecord, { edit, tfIdf }: Circumstances): boolean {
  return tfIdf.fitsBest(edit.terms, record) || tfIdf.fitsBest(edit.codeTerms, record);
}

/** The words that it brings or takes away single the record out, and not only those of its comments. */
function isAbout(record: DecisionRecord, { edit, tfIdf }: Circumstances): boolean {
  return tfIdf.standsOut(edit.terms, record) && tfIdf.fitsBest(edit.codeTerms, record);
}

/** A long file does several jobs, and this edit speaks of other records only. */
function isOtherWork(record: DecisionRecord, circumstances: Circumstances): boolean {
  const { edit, tfIdf } = circumstances;
  if (edit.isShort || edit.isWordless || edit.dropsName) return false;
  const isInLongFile = !edit.versions.some(({ text }) => isShort(text));
  return isInLongFile && tfIdf.fitsAny(edit.codeTerms) && !speaksOf(record, circumstances);
}

/** The edit that breaks a decision may share no word with it: `<` for `<=`, or a new line in a function of five. */
function altersGovernedLogic({ basis, link }: LinkEvidence, edit: Edit): boolean {
  const { kind } = (edit.versions[0] as SymbolVersion).symbol;
  if (!edit.isRevision || (kind !== "function" && kind !== "method")) return false;
  if (basis.kind === "name") return basis.role === "decision" && edit.isShort;
  if (basis.kind !== "citation" || link !== "confirmed") return false;
  const rewritesPassage = basis.passage !== undefined && basis.version !== edit.versions[0];
  return edit.isShort || edit.isWordless || rewritesPassage;
}
