import { groupBy } from "../../model/collections.js";
import { type Evidence, type Finding, type Location, ruleIdOf } from "../../model/finding.js";
import { LEVELS, type Level } from "../../model/level.js";
import type { ChangedSymbol } from "../../model/report.js";
import { messageUnderHeading } from "./headline.js";
import { firstFew, joined, name, type Phrase, pathName, phrase, sentence } from "./phrase.js";
import type { Places } from "./places.js";

/** The findings of one rule, at one level and under one title. */
export type FindingGroup = [Finding, ...Finding[]];

/** A group on one line, for a reader in a hurry. */
export interface FindingLine {
  level: Level;
  text: Phrase;
  /** Empty when there is none, and for a finding that only informs. */
  remedy: Phrase;
  /** The findings whose message and place the line gives. */
  stated: Finding[];
}

const MESSAGES_PER_LINE = 3;
const PLACES_PER_MESSAGE = 3;
const PLACES_PER_EVIDENCE = 6;
const PLACES_PER_ITEM = 50;
/** A further message joins a line only if their characters stay under this. */
const LINE_LENGTH = 220;

const SIDES = { mergeBase: "before the change", base: "on the base branch" };

/** In the report's order, so the highest level comes first. */
export function findingGroups(findings: readonly Finding[]): FindingGroup[] {
  const groups = groupBy(findings, (finding) => `${finding.level} ${ruleIdOf(finding)} ${finding.title}`);
  return [...groups.values()] as FindingGroup[];
}

/** Highest level first. Within a level the rules take turns, so that a list that is cut still shows each of them. */
export function mostPressing(findings: readonly Finding[]): Finding[] {
  return rulesInTurn(findings).sort((a, b) => LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level));
}

/** Each rule's first finding, then each one's second, and so on. */
export function rulesInTurn(findings: readonly Finding[]): Finding[] {
  return findingGroups(findings)
    .flatMap((group) => group.map((finding, turn) => ({ finding, turn })))
    .sort((a, b) => a.turn - b.turn)
    .map(({ finding }) => finding);
}

/** `limit` is how many places each message gives. */
export function findingLine(group: FindingGroup, places: Places, limit = PLACES_PER_MESSAGE): FindingLine {
  const [{ level }] = group;
  const shown = leadingMessages(group);
  const stated = shown.flatMap((same) => same.slice(0, limit));
  const messages = joined(
    shown.map((same) => withPlaces(messageUnderHeading(same[0], places.report), same, same[0].evidence, places, limit)),
    " · ",
  );
  const rest = group.length - shown.flat().length;
  const remedy = level === "low" ? undefined : stated.find((finding) => finding.remedy)?.remedy;
  return {
    level,
    text: rest > 0 ? phrase`${messages} (and ${rest} more like it)` : messages,
    remedy: sentence(remedy ?? ""),
    stated,
  };
}

/** Findings that say the same thing of several places say it once. */
function alikeFindings(findings: readonly Finding[]): FindingGroup[] {
  return [...groupBy(findings, ({ message }) => message).values()] as FindingGroup[];
}

/** One item of a full list for each finding that has evidence, and for each message of the others. */
export function findingItems(findings: readonly Finding[]): FindingGroup[] {
  const keyOf = (finding: Finding): Finding | string =>
    finding.evidence.length > 0 ? finding : `${finding.level} ${finding.message} ${finding.remedy}`;
  return [...groupBy(findings, keyOf).values()] as FindingGroup[];
}

/** An item's message with all its places, as far as a list has room for them. */
export function itemPhrase(item: FindingGroup, places: Places): Phrase {
  return withPlaces(item[0].message, item, item[0].evidence, places, PLACES_PER_ITEM);
}

function leadingMessages(group: FindingGroup): FindingGroup[] {
  let length = 0;
  return alikeFindings(group)
    .slice(0, MESSAGES_PER_LINE)
    .filter(([{ message }], index) => {
      length += message.length;
      return index === 0 || length <= LINE_LENGTH;
    });
}

/** Evidence that says the same of several places says it once. */
export function evidencePhrases(evidence: readonly Evidence[], places: Places): Phrase[] {
  const byText = groupBy(evidence, ({ text }) => text);
  return [...byText].map(([text, same]) => withPlaces(text, same, [], places, PLACES_PER_EVIDENCE));
}

/** A place that the text names becomes a link there. The others follow the text. */
function withPlaces(
  text: string,
  own: readonly Location[],
  cited: readonly Location[],
  places: Places,
  limit: number,
): Phrase {
  const known = new Map([...cited, ...own].map((location) => [placeName(location), location]));
  // Text that names the one file gives its line there.
  const only = own.length === 1 && !own[0]?.at ? own[0] : undefined;
  const written = sentence(text).map((span) =>
    span.code && span.text === only?.file ? { ...span, text: placeName(only) } : span,
  );
  const spans = written.flatMap((span) => {
    const location = span.code ? known.get(span.text) : undefined;
    return location ? placeLink(location, places) : [span];
  });
  const named = new Set(written.filter((span) => span.code).map((span) => span.text));
  const unnamed = [...new Set(own.map(placeName))].filter((place) => !named.has(place));
  const trailing = placeList(
    unnamed.map((place) => known.get(place) as Location),
    places,
  );
  return trailing.length > 0 ? phrase`${spans} ${firstFew(trailing, limit)}` : spans;
}

/** A further line of the same file goes by its number alone: `a.ts:3`, `:9`. */
function placeList(locations: readonly Location[], places: Places): Phrase[] {
  return locations.map((location, index) => {
    const previous = locations[index - 1];
    const isSameFile = location.line && previous?.file === location.file && previous.at === location.at;
    return isSameFile ? name(`:${location.line}`, places.location(location)) : placePhrase(location, places);
  });
}

export function placePhrase(location: Location, places: Places): Phrase {
  return phrase`${placeLink(location, places)}${sideOf(location)}`;
}

function placeLink(location: Location, places: Places): Phrase {
  return pathName(placeName(location), places.location(location));
}

export function placeText(location: Location): string {
  return placeName(location) + sideOf(location);
}

/** A line that is not the head's says whose it is. */
function sideOf({ at, line }: Location): string {
  return at && line ? ` (${SIDES[at]})` : "";
}

function placeName({ file, line }: Location): string {
  return line ? `${file}:${line}` : file;
}

/** Tells whether a symbol is only a file without points that a finding is about, so that its row would add nothing. */
export function toldByFindings(findings: readonly Finding[]): (symbol: ChangedSymbol) => boolean {
  const files = new Set(findings.map(({ file }) => file));
  return ({ kind, score, file }) => kind === "file" && score === 0 && files.has(file);
}

/** Where to pin a finding in a tool that knows only the head. A line of another commit would mark the wrong code. */
export function headLine({ line, at }: Location): number {
  return at === undefined && line ? line : 1;
}
