import { posix } from "node:path";
import type { DecisionAudit, ListedDecision } from "../../analysis/decision-audit.js";
import type { ScopeSuggestion } from "../../analysis/scope-suggestions.js";
import { isInForce, NO_RECORDS } from "../../decisions/records/record.js";
import { groupBy } from "../../model/collections.js";
import { counted } from "../../model/text.js";
import { clip, plainText, sentence } from "../content/phrase.js";
import { scopeLines } from "../yaml.js";
import { createPalette, type Palette, painted } from "./palette.js";
import { safeText, wrap } from "./safe-text.js";
import { joinBlocks, table, widest } from "./table.js";

const COLUMNS = [{ title: "Status" }, { title: "Record" }, { title: "Scope" }, { title: "Title" }];
const LONGEST_ID = 32;

export function renderDecisionList(
  { decisions, problems }: DecisionAudit,
  screen: { colour: boolean; width: number },
): string {
  const palette = createPalette(screen.colour);
  const prose = (text: string, indent = ""): string[] =>
    wrap(painted(sentence(text), palette), screen.width - indent.length).map((line) => indent + line);
  const inForce = decisions.filter(({ status }) => isInForce(status));
  const scoped = inForce.filter((decision) => scopeSize(decision) > 0).length;
  const places = groupBy(decisions, ({ path, id }) =>
    path.endsWith(`#${id}`) ? path.slice(0, -id.length - 1) : `${posix.dirname(path)}/`,
  );
  const blocks = [
    decisions.length === 0
      ? prose(NO_RECORDS)
      : [
          palette.strong(
            `${counted(decisions.length, "decision")}, ${inForce.length} in force, ${scoped} of them with a declared scope`,
          ),
        ],
    ...[...places].map(([place, listed]) => [
      palette.name(safeText(place)),
      ...decisionTable(listed, screen.width, palette),
    ]),
    decisions.some(({ status }) => status === "unknown")
      ? prose("A record whose status is unknown counts as in force.")
      : [],
    inForce.some(({ convention }) => convention)
      ? prose(
          "A convention's scope covers so much that it earns no points and sets no label. `always: true` makes it count.",
        )
      : [],
    problems.length + decisions.length === 0
      ? []
      : [
          palette.strong(problems.length === 0 ? "No problems" : counted(problems.length, "problem")),
          ...problems.flatMap(({ file, line, message }) => [
            palette.name(safeText(line ? `${file}:${line}` : file)),
            ...prose(message, "  "),
          ]),
        ],
    scoped < inForce.length
      ? prose("`faultline decisions --suggest` proposes scopes for the records that have none.")
      : [],
  ];
  return joinBlocks(blocks);
}

function scopeSize({ scope }: ListedDecision): number {
  return scope.paths.length + scope.symbols.length;
}

function decisionTable(decisions: ListedDecision[], width: number, palette: Palette): string[] {
  const rows = decisions.map((decision) => {
    const { status, id, scope } = decision;
    const parts = [
      scope.paths.length > 0 && counted(scope.paths.length, "path"),
      scope.symbols.length > 0 && counted(scope.symbols.length, "symbol"),
      decision.constraints.length > 0 && counted(decision.constraints.length, "constraint"),
      decision.convention && "convention",
    ];
    return [
      isInForce(status) ? status : palette.faint(status),
      clip(safeText(id), LONGEST_ID),
      parts.filter(Boolean).join(", ") || "none",
    ];
  });
  const used = COLUMNS.slice(0, -1).reduce(
    (sum, { title }, column) => sum + widest([title, ...rows.map((row) => row[column] ?? "")]) + 2,
    0,
  );
  const titleOf = (decision: ListedDecision): string =>
    clip(plainText(sentence(safeText(decision.title))), Math.max(20, width - used));
  return table(
    COLUMNS,
    decisions.map((decision, index) => [...(rows[index] ?? []), titleOf(decision)]),
    palette,
  );
}

/** YAML for the configuration file, with the reason for each line as a comment. */
export function renderSuggestions(suggestions: readonly ScopeSuggestion[]): string {
  if (suggestions.length === 0) return "# Nothing to suggest: no record in force lacks a scope and points to code.\n";
  const advice = "# These are guesses. Keep the lines that are right, in .github/faultline.yml.";
  return `${[advice, ...scopeLines(suggestions)].join("\n")}\n`;
}
