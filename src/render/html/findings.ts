import type { Finding } from "../../model/finding.js";
import { ruleIdOf } from "../../model/finding.js";
import { capitalised, counted } from "../../model/text.js";
import { evidencePhrases, type FindingGroup, findingGroups, findingItems, itemPhrase } from "../content/findings.js";
import { capped, sentence } from "../content/phrase.js";
import type { Places } from "../content/places.js";
import { html, type Markup, phraseMarkup } from "./markup.js";

const OPEN_FINDINGS = 3;
const FINDINGS_PER_RULE = 200;
const EVIDENCE_LINES = 10;

/** Every rule that found something, with its first findings open and the others in a fold. */
export function findingsCard(places: Places): Markup {
  const groups = findingGroups(places.report.findings).map((group) => groupMarkup(group, places));
  return html`${groups.length > 0 && html`<section class="card findings"><h2>Findings</h2>${groups}</section>`}`;
}

function groupMarkup(group: FindingGroup, places: Places): Markup {
  const [first] = group;
  const sharesRemedy = group.every(({ remedy }) => remedy === first.remedy);
  const listOf = (some: FindingGroup[]): Markup =>
    html`<ul>${some.map((item) => itemMarkup(item, !sharesRemedy, places))}</ul>`;
  const items = findingItems(group);
  const folded = items.slice(OPEN_FINDINGS, FINDINGS_PER_RULE);
  const countFrom = (start: number): number => items.slice(start).flat().length;
  const rest = countFrom(FINDINGS_PER_RULE);
  const title = phraseMarkup(sentence(capitalised(first.title)));
  return html`<article data-level="${first.level}">
<h3><span class="badge">${first.level}</span> ${title} <small class="muted">${ruleIdOf(first)}</small></h3>
${listOf(items.slice(0, OPEN_FINDINGS))}
${
  folded.length > 0 &&
  html`<details><summary>${counted(countFrom(OPEN_FINDINGS), "more finding")}</summary>${listOf(folded)}
${rest > 0 && html`<p class="muted">And ${rest} more. The JSON report lists them all.</p>`}</details>`
}
${sharesRemedy && remedyMarkup(first)}
</article>`;
}

function itemMarkup(item: FindingGroup, withRemedy: boolean, places: Places): Markup {
  const [finding] = item;
  const evidence = capped(evidencePhrases(finding.evidence, places), EVIDENCE_LINES).map(
    (line) => html`<li>${phraseMarkup(line)}</li>`,
  );
  return html`<li>${phraseMarkup(itemPhrase(item, places))}
${evidence.length > 0 && html`<ul class="muted">${evidence}</ul>`}${withRemedy && remedyMarkup(finding)}</li>`;
}

function remedyMarkup({ remedy }: Finding): Markup {
  return html`${remedy && html`<p><strong>Remedy:</strong> ${phraseMarkup(sentence(remedy))}</p>`}`;
}
