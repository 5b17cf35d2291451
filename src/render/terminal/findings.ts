import { evidencePhrases, findingGroups, findingLine } from "../content/findings.js";
import { capped } from "../content/phrase.js";
import type { Places } from "../content/places.js";
import { type Palette, painted } from "./palette.js";
import { wrap } from "./safe-text.js";
import { widest } from "./table.js";

const EVIDENCE_LINES = 3;
// A terminal has no fold, and its reader is about to mend these lines.
const PLACES_PER_MESSAGE = 12;
const NARROWEST_TEXT = 20;

/** Each rule's findings beside their level, and under them the evidence and the remedy. */
export function findingLines(places: Places, palette: Palette, width: number): string[] {
  const lines = findingGroups(places.report.findings).map((group) => findingLine(group, places, PLACES_PER_MESSAGE));
  const margin = widest(lines.map(({ level }) => level)) + 2;
  const hanging = (lead: string, indent: number, text: string): string[] =>
    wrap(text, Math.max(NARROWEST_TEXT, width - indent)).map((line, at) => (at ? " ".repeat(indent) : lead) + line);
  const detail = (marker: string, text: string): string[] =>
    hanging(`${" ".repeat(margin)}${marker} `, margin + 2, text);

  return lines.flatMap(({ level, text, remedy, stated }) => {
    const evidence = evidencePhrases(
      stated.flatMap((finding) => finding.evidence),
      places,
    );
    return [
      ...hanging(palette.level[level](level.padEnd(margin)), margin, painted(text, palette)),
      ...capped(evidence, EVIDENCE_LINES).flatMap((line) => detail("-", painted(line, palette))),
      ...(remedy.length > 0 ? detail("→", painted(remedy, palette)) : []),
    ];
  });
}
