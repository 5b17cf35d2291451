import style from "embed:./replay.css";
import { LEVELS, type Level } from "../../model/level.js";
import type { Outcomes, Predictor, Replay, ReplayedChange, ReplaySummary } from "../../model/replay.js";
import { capitalised, counted } from "../../model/text.js";
import { sentence } from "../content/phrase.js";
import { shortCommit } from "../content/wording.js";
import { html, type Markup, phraseMarkup } from "../html/markup.js";
import { renderPage } from "../html/page.js";
import { intervalPlot, levelBar } from "./charts.js";
import * as words from "./wording.js";

const COIN_TOSS = 0.5;

type Cell = Markup | string | number;

/** A column's title, and the class of its cells. */
type Column = [title: string, style?: "figure" | "brief" | "plot" | "subject"];

/** The replay as one page that needs neither a network nor a script. */
export function renderReplayHtml(replay: Replay): string {
  const { summary } = replay;
  const decisions = summary.decisions.map(({ title, path, changes }) => [
    html`${phraseMarkup(sentence(title))}<br><small>${path}</small>`,
    changes,
  ]);
  const symbols = summary.riskySymbols.map(({ id, changes, highestScore }) => [
    html`<code>${id}</code>`,
    changes,
    highestScore,
  ]);
  const held = replay.changes
    .filter((change) => change.held)
    .map(({ commit, level, subject, reason }) => [
      html`<code>${shortCommit(commit)}</code>`,
      badge(level),
      html`${subject}<br><small>${phraseMarkup(sentence(reason))}</small>`,
    ]);
  const checks = summary.checks.map((row) => [html`<code>${row.check}</code>`, row.findings, row.changes, row.held]);
  const suggested = words.suggestedConfiguration(summary);
  const body = html`<header class="card">
<h1>${words.replayHeadline(replay)}</h1>
<p>${words.describePeriod(replay)} ${words.describeReverts(summary)}</p>
${summary.notices.map(({ message }) => html`<p class="muted">${phraseMarkup(sentence(message))}</p>`)}
</header>
<main>
<div class="pair">
${card("Levels", levelTable(summary))}
${card("Thresholds", html`<p>${words.describeSuggestion(summary)}</p>${suggested && html`<pre>${suggested}</pre>`}`)}
</div>
${
  held.length > 0 &&
  card(
    "Would have waited",
    table(
      [
        ["Commit", "brief"],
        ["Level", "brief"],
        ["Change and reason", "subject"],
      ],
      held,
    ),
  )
}
${checks.length > 0 && card("Findings by check", table([["Check"], ["Findings", "figure"], ["Changes", "figure"], ["Held", "figure"]], checks))}
${card("Risk by month", monthTable(summary))}
<div class="pair">
${card("Fixed later, by level", html`<p class="muted">${words.describeSample(summary.outcomes)}</p>${repairTable(summary.outcomes)}`)}
${words.hasPredictions(summary.outcomes) && card("What predicts a later fix", html`<p class="muted">${words.AUC_MEANING}</p>${aucTable(summary.outcomes)}`)}
</div>
<div class="pair">
${decisions.length > 0 && card("Decisions that fire most", table([["Decision"], ["Changes", "figure"]], decisions))}
${symbols.length > 0 && card("Repeatedly risky", table([["Symbol"], ["Changes", "figure"], ["Highest score", "figure"]], symbols))}
</div>
${card("Every change", html`${LEVELS.toReversed().map((level) => changeList(replay.changes, level))}`)}
</main>
<footer>Faultline · replay of <code>${shortCommit(replay.head)}</code></footer>`;
  return renderPage({ title: "Replay · Faultline", body, style });
}

function card(title: string, content: Markup): Markup {
  return html`<section class="card" aria-label="${title}"><h2>${title}</h2>${content}</section>`;
}

function table(columns: readonly Column[], rows: readonly Cell[][]): Markup {
  const head = columns.map(([title, kind]) => html`<th scope="col" class="${kind}">${title}</th>`);
  const body = rows.map(
    (cells) => html`<tr>${cells.map((cell, at) => html`<td class="${columns[at]?.[1]}">${cell}</td>`)}</tr>`,
  );
  return html`<div class="scroll" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

function badge(level: Level): Markup {
  return html`<span class="badge" data-level="${level}">${level}</span>`;
}

function levelTable({ levels, changes }: ReplaySummary): Markup {
  return table(
    [["Level"], ["Changes", "figure"], ["Share", "figure"], ["", "plot"]],
    LEVELS.map((level) => {
      const { count, share } = levels[level];
      return [badge(level), count, words.percent(share), levelBar({ [level]: count }, changes)];
    }),
  );
}

function monthTable({ months }: ReplaySummary): Markup {
  const busiest = Math.max(...months.map(({ changes }) => changes));
  return table(
    [
      ["Month", "brief"],
      ["Changes", "plot"],
      ...LEVELS.map((level): Column => [capitalised(level), "figure"]),
      ["Mean score", "figure"],
    ],
    months.map(({ month, levels, meanScore }) => [
      month,
      levelBar(levels, busiest),
      ...LEVELS.map((level) => levels[level]),
      meanScore.toFixed(1),
    ]),
  );
}

function repairTable({ byLevel }: Outcomes): Markup {
  return table(
    [["Level"], ["Fixed", "figure"], ["Rate", "brief"], ["0 to 100%", "plot"]],
    LEVELS.map((level) => {
      const { fixed, changes, rate } = byLevel[level];
      return [
        badge(level),
        `${fixed} of ${changes}`,
        words.describeRate(rate),
        html`<div data-level="${level}">${intervalPlot(rate)}</div>`,
      ];
    }),
  );
}

function aucTable({ auc }: Outcomes): Markup {
  return table(
    [
      ["Predictor", "brief"],
      ["ROC AUC", "brief"],
      ["0 to 1", "plot"],
    ],
    (Object.keys(words.PREDICTOR_NAMES) as Predictor[]).map((key) => [
      words.PREDICTOR_NAMES[key],
      words.describeAuc(auc[key]),
      intervalPlot(auc[key], COIN_TOSS),
    ]),
  );
}

function changeList(all: readonly ReplayedChange[], level: Level): Markup {
  const rows = all
    .filter((change) => change.level === level)
    .map(({ commit, date, subject, score, linesChanged, fixedLater }) => [
      html`<code>${shortCommit(commit)}</code>`,
      date.slice(0, 10),
      subject,
      score,
      linesChanged,
      fixedLater === null ? "too recent" : fixedLater ? "yes" : "no",
    ]);
  const columns: Column[] = [
    ["Commit", "brief"],
    ["Date", "brief"],
    ["Subject", "subject"],
    ["Score", "figure"],
    ["Lines", "figure"],
    ["Fixed later", "brief"],
  ];
  return html`${rows.length > 0 && html`<details><summary>${badge(level)} ${counted(rows.length, "change")}</summary>${table(columns, rows)}</details>`}`;
}
