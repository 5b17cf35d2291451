import type { ListedRule } from "../../checks/listing.js";
import { groupBy } from "../../model/collections.js";
import { sentence } from "../content/phrase.js";
import { createPalette, painted } from "./palette.js";
import { wrap } from "./safe-text.js";
import { joinBlocks, labelledList, widest } from "./table.js";

const FOOTER = "Set a `check` or `check/rule` to `off` or to a level under `checks` in `.github/faultline.yml`.";

export function renderCheckList(rules: readonly ListedRule[], screen: { colour: boolean; width: number }): string {
  const palette = createPalette(screen.colour);
  const margin = widest(rules.map(({ rule }) => rule));
  const entryOf = ({ rule, level, defaultLevel, description }: ListedRule) => {
    const paint = level === "off" ? palette.faint : palette.level[level];
    const configured = level === defaultLevel ? "" : ` By default ${defaultLevel}.`;
    return {
      label: `  ${rule.padEnd(margin)}  ${paint(level.padEnd("critical".length))}`,
      items: [painted(sentence(description + configured), palette)],
    };
  };
  const blocks = [...groupBy(rules, ({ check }) => check)].map(([check, own]) => [
    palette.strong(check),
    ...labelledList(own.map(entryOf), screen.width),
  ]);
  return joinBlocks([...blocks, wrap(painted(sentence(FOOTER), palette), screen.width)]);
}
