import { LEVELS } from "../../model/level.js";
import type { Predictor, Replay } from "../../model/replay.js";
import { capitalised } from "../../model/text.js";
import { clip, sentence } from "../content/phrase.js";
import { createPalette, type Palette, painted } from "../terminal/palette.js";
import type { TerminalOptions } from "../terminal/report.js";
import { fitEnd, safeText, wrap } from "../terminal/safe-text.js";
import { type Column, joinBlocks, table } from "../terminal/table.js";
import * as words from "./wording.js";

const BAR_WIDTH = 24;
const HELD_SHOWN = 30;
const SHORT_ID = 7;

// What the columns of figures beside a name take up.
const FIGURES_WIDTH = 26;

const left = (title: string): Column => ({ title });
const right = (title: string): Column => ({ title, align: "right" });

export function renderReplayTerminal(replay: Replay, { colour = false, width = 100 }: TerminalOptions = {}): string {
  const { summary } = replay;
  const { outcomes } = summary;
  const suggested = words.suggestedConfiguration(summary);
  const palette = createPalette(colour);
  const label = (text: string): string => palette.name(fitEnd(safeText(text), Math.max(20, width - FIGURES_WIDTH)));
  const section = (title: string, columns: Column[], rows: (string | number)[][], note = ""): string[] =>
    rows.length > 0
      ? [
          palette.strong(title),
          ...(note ? wrap(note, width) : []),
          ...table(
            columns,
            rows.map((row) => row.map(String)),
            palette,
          ),
        ]
      : [];
  const blocks = [
    [
      palette.strong(words.replayHeadline(replay)),
      ...wrap(`${words.describePeriod(replay)} ${words.describeReverts(summary)}`, width),
    ],
    heldList(replay, width, palette),
    section(
      "Levels",
      [left("Level"), right("Changes"), right("Share"), left("")],
      LEVELS.map((level) => {
        const { count, share } = summary.levels[level];
        return [
          palette.level[level](level),
          count,
          words.percent(share),
          palette.level[level]("█".repeat(Math.ceil(share * BAR_WIDTH))),
        ];
      }),
    ),
    section(
      "Findings by check",
      [left("Check"), right("Findings"), right("Changes"), right("Held")],
      summary.checks.map(({ check, findings, changes, held }) => [check, findings, changes, held]),
    ),
    section(
      "By month",
      [left("Month"), right("Changes"), right("Mean score"), ...LEVELS.map((level) => right(capitalised(level)))],
      summary.months.map((month) => [
        month.month,
        month.changes,
        month.meanScore.toFixed(1),
        ...LEVELS.map((level) => month.levels[level]),
      ]),
    ),
    section(
      "Decisions that fire most",
      [left("Decision"), right("Changes")],
      summary.decisions.map(({ title, changes }) => [label(title), changes]),
    ),
    section(
      "Repeatedly risky",
      [left("Symbol"), right("Changes"), right("Highest score")],
      summary.riskySymbols.map(({ id, changes, highestScore }) => [label(id), changes, highestScore]),
    ),
    section(
      "Fixed later",
      [left("Level"), right("Changes"), right("Fixed"), left("Rate")],
      LEVELS.map((level) => {
        const { changes, fixed, rate } = outcomes.byLevel[level];
        return [palette.level[level](level), changes, fixed, words.describeRate(rate)];
      }),
      words.describeSample(outcomes),
    ),
    section(
      "What predicts a later fix",
      [left("Predictor"), left("ROC AUC")],
      Object.entries(words.hasPredictions(outcomes) ? words.PREDICTOR_NAMES : {}).map(([key, name]) => [
        name,
        words.describeAuc(outcomes.auc[key as Predictor]),
      ]),
      words.AUC_MEANING,
    ),
    wrap(words.describeSuggestion(summary), width),
    suggested ? [suggested] : [],
    summary.notices.flatMap(({ message }) => wrap(painted(sentence(message), palette), width)),
  ];
  return joinBlocks(blocks);
}

function heldList({ changes }: Replay, width: number, palette: Palette): string[] {
  const held = changes.filter((change) => change.held);
  const indent = " ".repeat(SHORT_ID + 2);
  const room = Math.max(20, width - indent.length);
  const lines = held
    .slice(0, HELD_SHOWN)
    .flatMap(({ commit, level, subject, reason }) => [
      `${palette.faint(commit.slice(0, SHORT_ID))}  ${clip(safeText(subject), room)}`,
      ...wrap(`${palette.level[level](level)}: ${painted(sentence(reason), palette)}`, room).map(
        (line) => indent + line,
      ),
    ]);
  if (held.length > HELD_SHOWN) lines.push(`${held.length - HELD_SHOWN} more are in --format html and json.`);
  return held.length > 0 ? [palette.strong("Would have waited"), ...lines] : [];
}
