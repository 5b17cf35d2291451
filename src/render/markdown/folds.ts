import type { ChangedSymbol } from "../../model/report.js";
import { counted } from "../../model/text.js";
import { blindSpotNotices, noticePhrase, passedOverFiles, quietNote, unscoredFiles } from "../content/blind-spots.js";
import { capped, firstFew, type Phrase, phrase, sentence } from "../content/phrase.js";
import type { Places } from "../content/places.js";
import { linkedDecisions } from "../content/sections.js";
import {
  callerCaveats,
  callerPhrases,
  decisionPhrase,
  explainedDecision,
  issuePhrase,
  nearestTests,
  recalledDecision,
  symbolPhrase,
  testsPhrase,
} from "../content/symbol-phrases.js";
import { leadingSymbols, remainingSymbols } from "../content/symbol-table.js";
import { bullets, list, lists, paragraphs, symbolTable } from "./blocks.js";
import { inline } from "./inline.js";

export interface Fold {
  title: string;
  body: string;
}

const EXPLAINED_SYMBOLS = 6;
const LIST_LENGTH = 10;
const TABLE_ROWS = 50;

/** Every point of the riskiest symbols, with what earned it. `visible` is the Markdown above the folds. */
export function evidenceFold(places: Places, visible: string): Fold {
  const isNew = (text: Phrase): boolean => !visible.includes(inline(text));
  const blocks = leadingSymbols(places.report, EXPLAINED_SYMBOLS).map((symbol) => {
    const evidence = bullets(evidenceOf(symbol, places, isNew));
    return evidence && `${inline(phrase`${symbolPhrase(symbol, places)} scores ${symbol.score}`)}\n${evidence}`;
  });
  const title = blocks.some(Boolean) ? "Evidence for each symbol" : "Decisions";
  return { title, body: paragraphs([...blocks, missingRecords(places)]) };
}

/** The notice's advice would be repeated on every pull request, so only its first sentence is given. */
function missingRecords({ report }: Places): string {
  const editsCode = report.symbols.some(({ change }) => change !== "cosmetic");
  return editsCode ? inline(sentence(quietNote(report).replace(/(?<=\.) .*/s, ""))) : "";
}

function evidenceOf(symbol: ChangedSymbol, places: Places, isNew: (text: Phrase) => boolean): Phrase[] {
  const labelled = (label: string, items: Phrase[]): Phrase[] =>
    capped(
      items.map((item) => phrase`${label} ${item}`),
      LIST_LENGTH,
    );
  const decisions = symbol.decisions
    .filter((decision) => decision.scored)
    .map((decision) =>
      isNew(decisionPhrase(decision, symbol, places))
        ? explainedDecision(decision, symbol, places)
        : recalledDecision(decision),
    );
  const issues = symbol.history.map((issue) => issuePhrase(issue, places)).filter(isNew);
  const tests = symbol.unknown.includes("blastRadius") ? [] : [testsPhrase(nearestTests(symbol), places, 3)];
  return [
    ...callerPhrases(symbol, places, LIST_LENGTH),
    ...callerCaveats(symbol).map((caveat) => phrase`${caveat}`),
    ...labelled("Decision:", decisions),
    ...labelled("Fixed before:", issues),
    ...labelled("Nearest tests:", tests.filter(isNew)),
  ];
}

export function remainderFold(places: Places, shown: readonly ChangedSymbol[]): Fold {
  const { edited, cosmetic, summary } = remainingSymbols(places.report, shown);
  const names = cosmetic.map((symbol) => symbolPhrase(symbol, places));
  const body = paragraphs([
    symbolTable(edited.slice(0, TABLE_ROWS), places),
    edited.length > TABLE_ROWS ? `And ${edited.length - TABLE_ROWS} more. The score covers them all.` : "",
    names.length > 0 ? list({ label: "Only comments or formatting", items: [firstFew(names, 2 * LIST_LENGTH)] }) : "",
  ]);
  return { title: summary, body };
}

/** All the decisions that score, when there are more than the `shown` that stand above the folds. */
export function decisionsFold(places: Places, shown: number): Fold {
  const decisions = linkedDecisions(places, "scored");
  const body = decisions.length > shown + 1 ? bullets(capped(decisions, 3 * LIST_LENGTH)) : "";
  return { title: `All ${decisions.length} decisions`, body };
}

export function relatedFold(places: Places): Fold {
  const related = linkedDecisions(places, "unscored");
  return {
    title: `${counted(related.length, "related decision")}, not scored`,
    body: bullets(capped(related, LIST_LENGTH)),
  };
}

/** All the notices, when there are more than the `shown` that stand above the folds. */
export function noticesFold(places: Places, shown: number): Fold {
  const notices = blindSpotNotices(places.report).map((notice) => noticePhrase(notice, places));
  const body = notices.length > shown ? bullets(capped(notices, 3 * LIST_LENGTH)) : "";
  return { title: `All ${notices.length} blind spots`, body };
}

export function filesFold(places: Places): Fold {
  const count = passedOverFiles(places.report).length;
  return { title: `${counted(count, "file")} not scored`, body: lists(unscoredFiles(places, LIST_LENGTH)) };
}
