import type { Survey } from "../../analysis/setup/survey.js";
import type { Calibration, NewFile } from "../../model/setup.js";
import { clip, plainText, sentence } from "../content/phrase.js";
import { createPalette, type Palette } from "../terminal/palette.js";
import { safeText, wrap } from "../terminal/safe-text.js";
import { joinBlocks } from "../terminal/table.js";
import { describeHeld, describeThresholds } from "./wording.js";
import { PLACEHOLDER_ACTION } from "./workflows.js";

const HELD_SHOWN = 3;
const SHORT_ID = 7;
// Twice the share that fitted thresholds aim at.
const TOLERABLE_SHARE = 0.2;

export interface SetupOutcome {
  survey: Survey;
  written: NewFile[];
  /** The files that were there already. */
  kept: string[];
  /** What else to know about the files, as plain text. */
  notes: string[];
}

/** What the gate would have done, the files, and the steps that remain. */
export function renderSetup(outcome: SetupOutcome, { colour, width }: { colour: boolean; width: number }): string {
  const { survey, written, kept, notes } = outcome;
  const palette = createPalette(colour);
  const prose = (text: string, indent = 0): string[] => wrap(safeText(text), width - indent);
  const steps = remainingSteps(outcome).flatMap((step, index) =>
    prose(step, 3).map((line, at) => (at === 0 ? `${index + 1}. ` : "   ") + line),
  );
  return joinBlocks([
    heldLines(survey.calibration, width, palette),
    prose(describeThresholds(survey.calibration)),
    [
      ...written.map(({ path }) => `Wrote ${palette.name(safeText(path))}`),
      ...kept.map((path) => `Kept  ${palette.name(safeText(path))}`),
      ...notes.flatMap((note) => prose(note)),
    ],
    [palette.strong("Next"), ...steps],
  ]);
}

function heldLines(calibration: Calibration, width: number, palette: Palette): string[] {
  const { changes, held } = calibration;
  if (changes.length === 0) return [];
  const indent = " ".repeat(SHORT_ID + 4);
  const fitted = (text: string): string => clip(safeText(text), Math.max(20, width - indent.length));
  const latest = held
    .slice(0, HELD_SHOWN)
    .flatMap(({ commit, subject, reason }) => [
      `  ${palette.faint(commit.slice(0, SHORT_ID))}  ${fitted(subject)}`,
      indent + palette.faint(fitted(plainText(sentence(reason)))),
    ]);
  const rest = held.length - HELD_SHOWN;
  return [
    ...wrap(describeHeld(calibration), width).map(palette.strong),
    ...latest,
    ...(rest > 0 ? [`  and ${rest} more, which \`faultline replay --skip-bots\` shows`] : []),
  ];
}

function holdsTooMany({ basis, held, changes }: Calibration): boolean {
  return basis === "large" && held.length > 1 && held.length > changes.length * TOLERABLE_SHARE;
}

function remainingSteps({ survey, written }: SetupOutcome): string[] {
  const unfinished = written.find(({ text }) => text.includes(`uses: ${PLACEHOLDER_ACTION}`));
  const steps = [
    unfinished && `In ${unfinished.path}, replace OWNER with the account that hosts Faultline.`,
    survey.boundary && "If the team agrees with the record, change its status to `accepted`.",
    written.length > 0 && "Merge these files. The next pull request gets its verdict from them.",
    holdsTooMany(survey.calibration) &&
      "That many holds would wear reviewers out. Run `faultline replay --skip-bots`, and set the levels that it suggests.",
    "In Settings > Rules > Rulesets on GitHub, require the status check `faultline/gate`.",
    survey.ownership.coversWorkflows
      ? "Require review from Code Owners there too, so that nobody edits the workflow alone."
      : "Give .github/ an owner in CODEOWNERS and require their review, so that nobody edits the workflow alone.",
  ];
  return steps.filter((step) => typeof step === "string");
}
