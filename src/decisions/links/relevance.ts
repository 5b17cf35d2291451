import type { DecisionLink } from "../../model/report.js";
import type { SymbolVersion } from "../../model/subject.js";
import type { DecisionRecord } from "../records/record.js";
import { pointsToRecord } from "./citation-wording.js";
import type { Edit } from "./edit.js";
import type { LinkEvidence } from "./link-evidence.js";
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

/** Evidence that cannot be checked stands, and so does what a team would not have missed at any price. */
export function needsChecking({ link, basis, record }: LinkEvidence, tfIdf: TfIdf): boolean {
  const singlesOut = basis.kind === "data" || (basis.kind === "scope" && !basis.isBroad);
  return link !== "related" && !singlesOut && record.severity !== "critical" && tfIdf.canTell(record);
}

function linkEarned(evidence: LinkEvidence, { edit, tfIdf, newlyCited }: Circumstances): Link {
  const { basis, link, quote, record } = evidence;
  const isCitation = basis.kind === "citation";
  if (isCitation && basis.passage && !edit.isShort && !edit.touches(basis.version, basis.passage)) return "related";
  const speaksOfRecord = tfIdf.fitsBest(edit.terms, record) || tfIdf.fitsBest(edit.codeTerms, record);
  if (basis.kind === "scope") return speaksOfRecord ? "confirmed" : "likely";
  if (link === "confirmed" && (pointsToRecord(quote.text) || (speaksOfRecord && newlyCited.has(record)))) return link;
  const takesItAway = edit.dropsName && (isCitation || basis.kind === "name");
  return speaksOfRecord || takesItAway || altersGovernedLogic(evidence, edit) ? "likely" : "related";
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
