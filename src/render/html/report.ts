import script from "embed:./browser/report.ts";
import style from "embed:./report.css";
import type { Report } from "../../model/report.js";
import { counted } from "../../model/text.js";
import { overview, quietNote, unscoredFiles, warnings } from "../content/blind-spots.js";
import { headlinePhrase } from "../content/headline.js";
import { name, phrase, sentence } from "../content/phrase.js";
import { type Links, Places } from "../content/places.js";
import { decisionLists, type LabelledList } from "../content/sections.js";
import { headline, shortCommit } from "../content/wording.js";
import { findingsCard } from "./findings.js";
import { html, type Markup, phraseMarkup } from "./markup.js";
import { renderPage } from "./page.js";
import { reportView } from "./view.js";

const LIST_LENGTH = 10;

/** The whole report as one page that needs no network. */
export function renderHtml(report: Report, options: { links?: Links } = {}): string {
  const places = new Places(report, options.links);
  const unscored = unscoredFiles(places, 5 * LIST_LENGTH);
  const body = html`<header class="card verdict" data-level="${report.level}">
<h1>${phraseMarkup(headlinePhrase(report))}</h1>
<p>${phraseMarkup(overview(places))} ${report.adrReviewNeeded && html`<strong>ADR review is needed.</strong>`}</p>
${labelledLists([...decisionLists(places, LIST_LENGTH), ...warnings(places, LIST_LENGTH)])}
</header>
<main>
${findingsCard(places)}
${report.symbols.length > 0 && html`<noscript><p class="card">The table of symbols and their callers needs JavaScript.</p></noscript>`}
${report.symbols.length > 0 && html`<section class="card" id="symbols"></section><section class="card" id="detail"></section>`}
${unscored.length > 0 && html`<details class="card"><summary>Files that are not scored</summary>${labelledLists(unscored)}</details>`}
</main>
${footer(places)}`;
  return renderPage({ title: `${headline(report)} · Faultline`, body, style, script, data: reportView(places) });
}

function labelledLists(lists: readonly LabelledList[]): Markup {
  const entries = lists.map(
    ({ label, items }) => html`<dt>${label}</dt>${items.map((item) => html`<dd>${phraseMarkup(item)}</dd>`)}`,
  );
  return html`${entries.length > 0 && html`<dl class="facts">${entries}</dl>`}`;
}

function footer(places: Places): Markup {
  const { files, mergeBase, head } = places.report;
  const [from, to] = [mergeBase, head].map((id) => id && name(shortCommit(id), places.commit(id)));
  const range = phrase`${counted(files.length, "file")} changed from ${from ?? ""} to ${to ?? "the working tree"}.`;
  return html`<footer>Faultline · ${phraseMarkup(range)} ${phraseMarkup(sentence(quietNote(places.report)))}</footer>`;
}
