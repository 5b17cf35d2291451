import type { ScopeSuggestion } from "../../analysis/scope-suggestions.js";
import type { Survey } from "../../analysis/setup/survey.js";
import type { Calibration, SuggestedRule } from "../../model/setup.js";
import { counted } from "../../model/text.js";
import { wrap } from "../terminal/safe-text.js";
import { joinBlocks } from "../terminal/table.js";
import { scopeLines, yamlList, yamlString } from "../yaml.js";
import { describeHeld, describeThresholds } from "./wording.js";

const COMMENT_WIDTH = 98;
const RECORDS_SHOWN = 4;
const PATTERNS_SHOWN = 3;

const commentedOut = (lines: readonly string[]): string[] => lines.map((line) => `# ${line}`);
const prose = (text: string, indent = ""): string[] =>
  commentedOut(wrap(text, COMMENT_WIDTH - indent.length)).map((line) => indent + line);

/** The text of a first `.github/faultline.yml`. What is only a guess is commented out. */
export function renderConfiguration({ calibration, ownership, rules, scopes }: Survey): string {
  return joinBlocks([
    prose("Faultline reads this file from the base branch, so an edit counts once it is merged."),
    levelLines(calibration),
    approvalLines(ownership.mainOwners),
    ruleLines(rules, calibration.changes.length),
    suggestedScopeLines(scopes),
  ]);
}

function levelLines(calibration: Calibration): string[] {
  const { medium, high, critical } = calibration.levels;
  return [
    ...prose("The lowest score of each level, out of 100. From high on, a change waits for an approval."),
    ...prose(describeThresholds(calibration)),
    ...(calibration.basis === "nearer" ? prose(describeHeld(calibration)) : []),
    `levels: { medium: ${medium}, high: ${high}, critical: ${critical} }`,
  ];
}

/** A list for `high` would take every change away from the owners of its own files, so only `critical` gets one. */
function approvalLines(mainOwners: readonly string[]): string[] {
  const listed = `critical: { from: ${yamlList(mainOwners)} }`;
  const whose = "These own most of the repository in CODEOWNERS, and approve critical changes";
  // Without that token, nobody's approval would count for a team that is listed here.
  const critical = mainOwners.some((owner) => owner.includes("/"))
    ? prose(`${whose} once you uncomment the line. Give the workflow a team-token first.`, "  ").concat(`  # ${listed}`)
    : [...prose(`${whose}.`, "  "), `  ${listed}`];
  return [
    ...prose("The code owners of the risky files approve, or else anyone with write access."),
    "approvals:",
    ...(mainOwners.length > 0 ? critical : []),
    ...prose("An approval stands after a rebase that leaves the change as it was.", "  "),
    "  keepAcrossRebase: true",
  ];
}

function ruleLines(rules: readonly SuggestedRule[], replayed: number): string[] {
  if (rules.length === 0) return [];
  const cost = (changes: number): string =>
    replayed > 0 ? ` # covers ${changes} of the last ${counted(replayed, "change")}` : "";
  const entries = rules.flatMap(({ reason, paths, changes }) => [
    `  - reason: ${reason}${cost(changes)}`,
    "    level: high",
    "    paths:",
    ...paths.map((path) => `      - ${yamlString(path)}`),
  ]);
  return [
    ...prose("Code that should always wait, guessed from its names. Uncomment what is right."),
    ...commentedOut(["rules:", ...entries]),
  ];
}

function suggestedScopeLines(scopes: readonly ScopeSuggestion[]): string[] {
  if (scopes.length === 0) return [];
  // A scope that is cut short would mislead, so the short ones come first.
  const size = ({ paths, symbols }: ScopeSuggestion): number => paths.length + symbols.length;
  const isLong = (scope: ScopeSuggestion): number => Number(size(scope) > PATTERNS_SHOWN);
  const shown = scopes
    .toSorted((a, b) => isLong(a) - isLong(b))
    .slice(0, RECORDS_SHOWN)
    .map(({ paths, symbols, ...record }) => ({
      ...record,
      paths: paths.slice(0, PATTERNS_SHOWN),
      symbols: symbols.slice(0, Math.max(0, PATTERNS_SHOWN - paths.length)),
    }));
  return [
    ...prose("The code that your decision records seem to govern. Uncomment what is right."),
    ...prose("`faultline decisions --suggest` prints the whole list."),
    ...commentedOut(scopeLines(shown)),
  ];
}
