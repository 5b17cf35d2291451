import { DEFAULT_SETTINGS } from "../../config/settings.js";
import { type Calibration, MOST_FILES_REPLAYED } from "../../model/setup.js";
import { counted } from "../../model/text.js";

const THRESHOLDS: Record<Exclude<Calibration["basis"], "nearer">, string> = {
  "none-better": "The thresholds are the defaults, since the history gives no ground for others.",
  configured: "The thresholds are those of your configuration.",
  shallow:
    "The thresholds are the defaults, since this clone is shallow. To fit them, run `git fetch --unshallow` and `faultline replay`.",
  young:
    "The thresholds are the defaults, since the history is too short to fit them. Run `faultline replay` once it has 50 changes.",
  large:
    "The thresholds are the defaults, since fitting them takes a longer replay here. `faultline replay --skip-bots` does it.",
};

export function describeThresholds({ basis, levels }: Calibration): string {
  if (basis !== "nearer") return THRESHOLDS[basis];
  const usual = DEFAULT_SETTINGS.levels.high;
  return `High starts at a score of ${levels.high} instead of ${usual}, which comes closest to holding one change in ten.`;
}

/** Empty when nothing was replayed. */
export function describeHeld({ changes, held, leftOut, ranOutOfTime }: Calibration): string {
  if (changes.length === 0) return "";
  const apart = leftOut > 0 ? `, not counting ${leftOut} of over ${MOST_FILES_REPLAYED} source files` : "";
  const cut = ranOutOfTime ? " There was no time to replay more." : "";
  return `The gate would have held ${held.length || "none"} of the last ${counted(changes.length, "change")}${apart}.${cut}`;
}
