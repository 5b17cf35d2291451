import type { Result, Location as SarifLocation } from "sarif";
import { type Finding, type Location, ruleIdOf } from "../../model/finding.js";
import type { Level } from "../../model/level.js";
import { headLine, placeText } from "../content/findings.js";
import { oneLine } from "../content/phrase.js";

export const SARIF_LEVELS: Record<Level, Result.level> = {
  low: "note",
  medium: "warning",
  high: "error",
  critical: "error",
};

const EVIDENCE_LINES = 10;

export function resultOf(finding: Finding, ruleIndex: number): Result {
  const { key, level, remedy } = finding;
  const evidence = finding.evidence.slice(0, EVIDENCE_LINES);
  const lines = [
    escaped(finding.at && finding.line ? `${finding.message} ${placeText(finding)}` : finding.message),
    // GitHub shows a related location only where the message links to its id.
    ...evidence.map((each, index) => `${escaped(each.text)} [${escaped(placeText(each))}](${index + 1})`),
    ...(remedy ? [escaped(remedy)] : []),
  ];
  return {
    ruleId: ruleIdOf(finding),
    ruleIndex,
    level: SARIF_LEVELS[level],
    message: { text: lines.join("\n") },
    locations: [locationOf(finding)],
    relatedLocations: evidence.map((each, index) => ({
      id: index + 1,
      ...locationOf(each),
      message: messageOf(each.text),
    })),
    // GitHub reads only the second name.
    partialFingerprints: { "findingKey/v1": key, primaryLocationLineHash: key },
    properties: { level },
  };
}

function locationOf(location: Location): SarifLocation {
  // A path that is not valid UTF-8 may hold half a character, which cannot be encoded.
  const path = location.file.replace(/\p{Surrogate}/gu, "\ufffd");
  const uri = path.split("/").map(encodeURIComponent).join("/");
  return {
    physicalLocation: { artifactLocation: { uri, uriBaseId: "%SRCROOT%" }, region: { startLine: headLine(location) } },
  };
}

export function messageOf(text: string): { text: string } {
  return { text: escaped(text) };
}

/** In a SARIF message, square brackets make a link and braces a placeholder. */
function escaped(text: string): string {
  return oneLine(text)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&");
}
