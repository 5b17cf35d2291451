import type { ChangedSymbol, Report } from "../../model/report.js";
import type { Verdict } from "../../model/verdict.js";
import { overview, warnings } from "../content/blind-spots.js";
import { headlinePhrase } from "../content/headline.js";
import { clip, joined, name, phrase, sentence } from "../content/phrase.js";
import { type Links, Places } from "../content/places.js";
import { decisionLists, historyLists, reachLists } from "../content/sections.js";
import { leadingSymbols } from "../content/symbol-table.js";
import { describeVerdict, shortCommit } from "../content/wording.js";
import { fold, list, lists, paragraphs, symbolTable } from "./blocks.js";
import { fitSections, type Section } from "./budget.js";
import { renderDiagram } from "./diagram.js";
import { findingList, findingsFold, LIGHTS, leadingLines } from "./findings.js";
import { decisionsFold, evidenceFold, type Fold, filesFold, noticesFold, relatedFold, remainderFold } from "./folds.js";
import { inline } from "./inline.js";

export interface MarkdownOptions {
  links?: Links;
  verdict?: Verdict;
  /** The pull request's scores, oldest first and ending with this one. */
  trend?: number[];
  /** Tells instances apart when several comment on one pull request. */
  name?: string;
  maxBytes?: number;
}

// GitHub refuses a comment or a check run's summary past 65,535 bytes.
const DEFAULT_MAX_BYTES = 60_000;
const PRODUCT = "Faultline";

// These keep what stands above the folds to one screen.
const TABLE_ROWS = 5;
const LIST_LENGTH = 3;
const TREND_LENGTH = 8;

/** The pull request comment. */
export function renderMarkdown(report: Report, options: MarkdownOptions = {}): string {
  const places = new Places(report, options.links);
  const brief = report.level === "low";
  const lines = leadingLines(places);
  const shown = needsTable(report) ? leadingSymbols(report, TABLE_ROWS) : [];
  const visible = [
    verdictSection(report, options.verdict),
    { name: "the findings", importance: 9, text: findingList(lines) },
    ...(shown.length > 0 ? fullSections(places, shown) : briefSections(places)),
  ];
  const folded = foldedSections(places, findingsFold(places, lines), visible, shown);

  return fitSections([...visible, ...folded], options.maxBytes ?? DEFAULT_MAX_BYTES, (kept, dropped) => {
    const textOf = (sections: Section[]): string => paragraphs(sections.filter((s) => kept.has(s)).map((s) => s.text));
    const body = paragraphs([
      heading(report, options),
      textOf(visible),
      dropped.length > 0
        ? `_Left out to fit GitHub's size limit: ${dropped.join(", ")}. The level takes everything into account._`
        : "",
      brief ? fold("Details", textOf(folded)) : textOf(folded),
      footer(places, options),
    ]);
    return `${body}\n`;
  });
}

/** When findings alone set the level, a table of low scores would only draw the eye from them. */
function needsTable({ level, symbols }: Report): boolean {
  const isTelling = (symbol: ChangedSymbol) =>
    symbol.level !== "low" || symbol.brokenCallers.length > 0 || symbol.unknown.includes("blastRadius");
  return level !== "low" && symbols.some(isTelling);
}

function heading(report: Report, { verdict, name: instance = PRODUCT }: MarkdownOptions): string {
  const prefix = instance === PRODUCT ? "" : `${inline(phrase`${clip(instance, 60)}`)} · `;
  return `### ${LIGHTS[report.level]} ${prefix}${inline(headlinePhrase(report, verdict))}`;
}

function verdictSection(report: Report, verdict?: Verdict): Section {
  const sentences = [
    verdict && verdict.state !== "not-required" ? describeVerdict(verdict) : "",
    (verdict?.adrReviewPending ?? report.adrReviewNeeded) ? "ADR review is needed." : "",
    ...(verdict?.notes ?? []),
  ];
  const text = inline(
    joined(
      sentences.filter(Boolean).map((text) => sentence(text)),
      " ",
    ),
  );
  return { name: "the approvals", importance: 10, text };
}

function briefSections(places: Places): Section[] {
  return [
    { name: "the overview", importance: 7, text: inline(overview(places)) },
    { name: "the decisions", importance: 6, text: lists(decisionLists(places, LIST_LENGTH)) },
    { name: "the blind spots", importance: 8, text: lists(warnings(places, LIST_LENGTH)) },
  ];
}

function fullSections(places: Places, shown: readonly ChangedSymbol[]): Section[] {
  const table = symbolTable(shown, places);
  return [
    { name: "the riskiest symbols", importance: 7, text: table },
    { name: "the decisions", importance: 6, text: lists(decisionLists(places, LIST_LENGTH)) },
    { name: "past fixes", importance: 5, text: lists(historyLists(places, LIST_LENGTH)) },
    { name: "routes and tests", importance: 4, text: reachLists(places, 2).map(list).join(" · ") },
    { name: "the blind spots", importance: 8, text: lists(warnings(places, LIST_LENGTH)) },
  ];
}

/** A brief comment has one fold, in which these are headings. */
function foldedSections(
  places: Places,
  findings: Fold,
  visible: readonly Section[],
  shown: readonly ChangedSymbol[],
): Section[] {
  const brief = places.report.level === "low";
  const above = paragraphs(visible.map((section) => section.text));
  const text = ({ title, body }: Fold): string => (brief ? body && `#### ${title}\n\n${body}` : fold(title, body));
  const evidence = { name: "the evidence", importance: 3, text: text(evidenceFold(places, above)) };
  const remainder = { name: "the other symbols", importance: 1, text: text(remainderFold(places, shown)) };
  const picture = (): Section => {
    const body = renderDiagram(places.report);
    return { name: "the picture", importance: 2, text: text({ title: "Blast radius (picture)", body }) };
  };
  return [
    { name: "the other findings and their evidence", importance: 4, text: text(findings) },
    ...(brief ? [remainder, evidence] : [picture(), evidence, remainder]),
    { name: "the list of decisions", importance: 3, text: text(decisionsFold(places, LIST_LENGTH)) },
    { name: "related decisions", importance: 0, text: text(relatedFold(places)) },
    { name: "the list of blind spots", importance: 3, text: text(noticesFold(places, LIST_LENGTH)) },
    { name: "unscored files", importance: 0, text: text(filesFold(places)) },
  ];
}

function footer(places: Places, { trend = [] }: MarkdownOptions): string {
  const { head } = places.report;
  const scores = trend.length > TREND_LENGTH ? ["…", ...trend.slice(-TREND_LENGTH)] : trend;
  const parts = [
    phrase`${PRODUCT} on ${head ? name(shortCommit(head), places.commit(head)) : "the working tree"}`,
    scores.length > 1 ? phrase`Trend: ${scores.join(" → ")}` : [],
  ];
  return `<sub>${inline(
    joined(
      parts.filter((part) => part.length > 0),
      " · ",
    ),
  )}</sub>`;
}
