// Times `faultline replay` on each clone and tabulates its figures. With several clones, it also asks which
// facts about a change predict a later fix, and whether a model fitted on the others beats plain size.
//
//   node bench/replay.js CLONE... [--last N] [--cli PATH]
//
// A replay's JSON file can stand for its clone. Needs GNU time.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parseArgs } from "node:util";
import { DIST_CLI, measure } from "./support/process.js";

const DAY = 86_400_000;
const DAYS_TO_BE_FIXED = 30;
const RESAMPLES = 1000;

const FACTS = {
  score: (change) => change.score,
  callers: (change) => change.points.blastRadius,
  "past fixes": (change) => change.points.history,
  "is a fix": (change) => Number(change.isFix),
  "source files": (change) => Math.log1p(change.sourceFilesChanged),
  "source lines": (change) => Math.log1p(change.sourceLinesChanged),
  lines: (change) => Math.log1p(change.linesChanged),
};

const MODELS = [
  ["source lines"],
  ["lines", "score"],
  ["source lines", "score"],
  ["source lines", "callers", "past fixes", "is a fix"],
];

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { last: { type: "string", default: "300" }, cli: { type: "string", default: DIST_CLI } },
});

function replayOf(source) {
  if (source.endsWith(".json")) return JSON.parse(readFileSync(source, "utf8"));
  const run = measure(process.execPath, [
    values.cli,
    "replay",
    "--repo",
    source,
    "--last",
    values.last,
    "--format",
    "json",
  ]);
  if (run.status !== 0) throw new Error(run.stderr);
  console.log(`${basename(source)}: ${run.seconds.toFixed(1)} s, ${run.megabytes.toFixed(0)} MB`);
  return JSON.parse(run.stdout);
}

function auc(changes, predict) {
  const [fixed, others] = [true, false].map((outcome) => changes.filter((c) => c.fixedLater === outcome).map(predict));
  const wins = fixed.reduce((sum, a) => others.reduce((inner, b) => inner + (Math.sign(a - b) + 1) / 2, sum), 0);
  return wins / (fixed.length * others.length);
}

/** Logistic regression on standardised facts, by gradient descent. */
function fit(changes, facts) {
  const mean = (numbers) => numbers.reduce((sum, n) => sum + n, 0) / numbers.length;
  const scaled = facts.map((name) => {
    const centre = mean(changes.map(FACTS[name]));
    const spread = Math.sqrt(mean(changes.map((change) => (FACTS[name](change) - centre) ** 2))) || 1;
    return (change) => (FACTS[name](change) - centre) / spread;
  });
  const inputs = [() => 1, ...scaled];
  let weights = inputs.map(() => 0);
  const predict = (change) => inputs.reduce((sum, input, at) => sum + weights[at] * input(change), 0);
  for (let step = 0; step < 300; step++) {
    const errors = changes.map((change) => Number(change.fixedLater) - 1 / (1 + Math.exp(-predict(change))));
    weights = inputs.map((input, at) => weights[at] + mean(changes.map((change, n) => errors[n] * input(change))));
  }
  return predict;
}

/** The gain in AUC over lines changed, with a seeded bootstrap's 95% interval. */
function gainOverLines(changes, predict) {
  let seed = 1;
  const pick = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return changes[seed % changes.length];
  };
  const gain = (sample) => auc(sample, predict) - auc(sample, FACTS.lines);
  const gains = Array.from({ length: RESAMPLES }, () => gain(changes.map(pick)))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  const [value, low, high] = [
    gain(changes),
    ...[0.025, 0.975].map((share) => gains[Math.floor(share * gains.length)]),
  ].map((n) => n?.toFixed(2));
  return `${value} (${low} to ${high})`;
}

const replays = positionals.map((source) => {
  const { changes, summary } = replayOf(source);
  const cutOff = Date.parse(changes[0].date) - DAYS_TO_BE_FIXED * DAY;
  const sample = changes.filter((change) => change.sourceFilesChanged > 0 && Date.parse(change.date) <= cutOff);
  return { name: basename(source, ".json"), summary, sample };
});

const tabulate = (rowOf) => console.table(Object.fromEntries(replays.map((replay) => [replay.name, rowOf(replay)])));
const mapValues = (object, transform) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, transform(value)]));

tabulate(({ summary }) => ({
  ...mapValues(summary.levels, ({ share }) => `${Math.round(share * 100)}%`),
  "high for 10%": summary.suggestion.levels.high,
}));
tabulate(({ summary: { outcomes } }) =>
  mapValues(
    { all: { fixed: outcomes.fixed, changes: outcomes.sample }, ...outcomes.byLevel },
    (row) => `${row.fixed} of ${row.changes}`,
  ),
);
tabulate(({ summary }) =>
  mapValues(summary.outcomes.auc, (e) => e && `${e.value.toFixed(2)} (${e.low.toFixed(2)} to ${e.high.toFixed(2)})`),
);
if (replays.length > 1) {
  tabulate(({ sample }) => mapValues(FACTS, (fact) => auc(sample, fact).toFixed(2)));
  tabulate((held) => {
    const others = replays.filter((replay) => replay !== held).flatMap(({ sample }) => sample);
    return Object.fromEntries(
      MODELS.map((facts) => [facts.join(" + "), gainOverLines(held.sample, fit(others, facts))]),
    );
  });
}
