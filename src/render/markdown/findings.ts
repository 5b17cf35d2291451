import type { Finding } from "../../model/finding.js";
import type { Level } from "../../model/level.js";
import { capitalised, counted } from "../../model/text.js";
import {
  evidencePhrases,
  type FindingLine,
  findingGroups,
  findingItems,
  findingLine,
  itemPhrase,
  placePhrase,
  rulesInTurn,
} from "../content/findings.js";
import { capped, type Phrase, phrase, plainText, sentence } from "../content/phrase.js";
import type { Places } from "../content/places.js";
import { list, paragraphs } from "./blocks.js";
import type { Fold } from "./folds.js";
import { inline } from "./inline.js";

export const LIGHTS: Record<Level, string> = { low: "🟢", medium: "🟡", high: "🟠", critical: "🔴" };

const VISIBLE_LINES = 5;
const FOLDED_FINDINGS = 40;
const EVIDENCE_LINES = 5;

/** The lines that stand above the folds. Those that only inform give way to any that sets a floor. */
export function leadingLines(places: Places): FindingLine[] {
  const { findings } = places.report;
  const floors = findings.filter(({ level }) => level !== "low");
  return findingGroups(floors.length > 0 ? floors : findings)
    .slice(0, VISIBLE_LINES)
    .map((group) => findingLine(group, places));
}

export function findingList(lines: readonly FindingLine[]): string {
  if (lines.length === 0) return "";
  if (lines[0]?.level === "low") return list({ label: "For information", items: lines.map(({ text }) => text) });
  const items = lines.map(({ level, text, remedy }, index) =>
    item(`${index + 1}. `, level, text, remedy.length > 0 ? [remedy] : []),
  );
  return ["**Look at first**", ...items].join("\n");
}

/** What the lines above the folds leave out: the other findings, and the evidence of all. */
export function findingsFold(places: Places, lines: readonly FindingLine[]): Fold {
  const { findings } = places.report;
  const stated = new Set(lines.flatMap((line) => line.stated));
  const remedies = new Set(lines.map(({ remedy }) => plainText(remedy)));
  const newRemedy = ({ remedy = "" }: Finding): Phrase[] => {
    const text = plainText(sentence(remedy));
    return text === "" || remedies.has(text) ? [] : [sentence(remedy)];
  };
  const untold = findings.filter((each) => !stated.has(each) || each.evidence.length + newRemedy(each).length > 0);
  const alike = findingItems(untold);
  const chosen = new Set(rulesInTurn(alike.map(([first]) => first)).slice(0, FOLDED_FINDINGS));
  const listed = alike.filter(([first]) => chosen.has(first));

  const items = listed.map((same) => {
    const [finding] = same;
    const lead = same.length === 1 && stated.has(finding) ? reminder(finding, places) : itemPhrase(same, places);
    const evidence = evidencePhrases(finding.evidence, places);
    const remedy = newRemedy(finding);
    for (const text of remedy) remedies.add(plainText(text));
    return item("- ", finding.level, lead, [...capped(evidence, EVIDENCE_LINES), ...remedy]);
  });
  const rest = untold.length - listed.flat().length;
  const others = findings.length - stated.size;
  return {
    title: others > 0 ? counted(others, "more finding") : "Evidence for the findings",
    body: paragraphs([items.join("\n"), rest > 0 ? `And ${rest} more. The JSON report lists them all.` : ""]),
  };
}

/** Refers to a finding without repeating its message. */
function reminder(finding: Finding, places: Places): Phrase {
  return phrase`${sentence(capitalised(finding.title))}: ${placePhrase(finding, places)}`;
}

function item(marker: string, level: Level, text: Phrase, details: readonly Phrase[]): string {
  const indent = " ".repeat(marker.length);
  const nested = details.map((detail) => `${indent}- ${inline(detail)}`);
  return [`${marker}${LIGHTS[level]} ${inline(text)}`, ...nested].join("\n");
}
