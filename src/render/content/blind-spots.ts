import { groupBy } from "../../model/collections.js";
import type { ChangedSymbol, Factor, FileKind, Notice, Report } from "../../model/report.js";
import { counted } from "../../model/text.js";
import { toldByFindings } from "./findings.js";
import { capped, firstFew, name, type Phrase, phrase, sentence } from "./phrase.js";
import type { Places } from "./places.js";
import { type LabelledList, withItems } from "./sections.js";
import { locationPhrase, symbolPhrase } from "./symbol-phrases.js";
import { callerCount, evidenceCount, FACTOR_NAMES, listed } from "./wording.js";

/** Most repositories keep no records, and should not be warned of it on every pull request. */
const QUIET_NOTICE = "no-decisions";

const UNSCORED_FILES: Partial<Record<FileKind, string>> = {
  test: "Tests",
  generated: "Generated",
  vendored: "Vendored",
  ignored: "Ignored",
  other: "Not source code",
};

function isAboutConfiguration(notice: Notice): boolean {
  return notice.code.startsWith("config-");
}

export function blindSpotNotices({ notices, findings }: Report): Notice[] {
  const rules = new Set(findings.map(({ rule }) => rule));
  // A notice about no one file, whose code is also a rule, only sums up that rule's findings.
  const isTold = ({ code, file }: Notice): boolean => file === undefined && rules.has(code);
  return notices.filter(
    (notice) =>
      notice.code !== QUIET_NOTICE &&
      !isAboutConfiguration(notice) &&
      !isTold(notice) &&
      !findings.some(({ check }) => check === notice.check),
  );
}

export function quietNote(report: Report): string {
  return report.notices.find((notice) => notice.code === QUIET_NOTICE)?.message ?? "";
}

export function noticePhrase({ message, file }: Notice, places: Places): Phrase {
  if (!file) return sentence(message);
  const href = places.file(file);
  if (!message.includes(file)) return phrase`${name(file, href)}: ${sentence(message)}`;
  return sentence(message).map((span) => (span.text === file ? { ...span, href } : span));
}

/** What is wrong with the configuration, and what the analysis could not see. */
export function warnings(places: Places, limit: number): LabelledList[] {
  const configuration = places.report.notices.filter(isAboutConfiguration).map(({ message }) => sentence(message));
  const unseen = capped(blindSpots(places, limit), limit);
  return withItems([
    { label: "Configuration", items: configuration },
    { label: "Possible callers", items: capped(possibleCallers(places), limit) },
    { label: unseen.length > 1 ? "Blind spots" : "Blind spot", items: unseen },
  ]);
}

/** For each symbol, the lines that may use it, unless a finding has already named them. */
function possibleCallers(places: Places): Phrase[] {
  const { symbols, findings } = places.report;
  const stated = new Set(findings.flatMap(({ rule, symbol }) => (rule === "still-named" ? [symbol] : [])));
  return symbols.flatMap((symbol) => {
    const lines = stated.has(symbol.id) ? [] : (symbol.possibleUses ?? []).map((use) => locationPhrase(use, places));
    return lines.length > 0 ? [phrase`${symbolPhrase(symbol, places)} may be used at ${firstFew(lines, 2)}`] : [];
  });
}

/** Past `limit`, one notice of each kind stands for the others. */
function blindSpots(places: Places, limit: number): Phrase[] {
  const notices = blindSpotNotices(places.report);
  if (notices.length === 0) return unknownFactors(places);
  const kinds = groupBy(notices, (notice) => (notices.length > limit ? notice.code : notice));
  return [...kinds.values()].map((group) => {
    const first = noticePhrase(group[0] as Notice, places);
    return group.length > 1 ? phrase`${first} (and ${group.length - 1} more like it)` : first;
  });
}

function unknownFactors(places: Places): Phrase[] {
  const isTold = toldByFindings(places.report.findings);
  return (Object.keys(FACTOR_NAMES) as Factor[]).flatMap((factor) => {
    const names = places.report.symbols
      .filter((symbol) => symbol.unknown.includes(factor) && !isTold(symbol))
      .map((symbol) => symbolPhrase(symbol, places));
    return names.length > 0 ? [phrase`The ${FACTOR_NAMES[factor]} of ${firstFew(names, 3)} are unknown.`] : [];
  });
}

/** The changed files that hold no scored symbol because of what they are, and that no finding speaks of. */
export function passedOverFiles({ files, findings }: Report): Report["files"] {
  const judged = new Set(findings.flatMap(({ file, causes }) => [file, ...causes]));
  return files.filter(({ kind, path }) => UNSCORED_FILES[kind] && !judged.has(path));
}

export function unscoredFiles(places: Places, limit: number): LabelledList[] {
  const kinds = groupBy(passedOverFiles(places.report), (file) => UNSCORED_FILES[file.kind]);
  return Object.values(UNSCORED_FILES).flatMap((label) => {
    const paths = kinds.get(label)?.map(({ path }) => name(path, places.file(path)));
    return paths ? [{ label, items: [firstFew(paths, limit)] }] : [];
  });
}

/** The whole change in one sentence, for when there is little to say. Findings speak for a change without points. */
export function overview(places: Places): Phrase {
  const { files, symbols, findings, score } = places.report;
  if (files.length === 0) return phrase`No files changed.`;
  if (findings.length > 0 && score === 0) return [];
  const edited = symbols.filter((symbol) => symbol.change !== "cosmetic");
  const [riskiest] = edited;
  if (!riskiest) {
    const extent = symbols.length > 0 ? "only comments or formatting differ in the source" : "no symbol to score";
    return phrase`${counted(files.length, "file")} changed; ${extent}.`;
  }
  const size = `${counted(edited.length, "symbol")} changed in ${counted(new Set(edited.map(({ file }) => file)).size, "file")}`;
  if (riskiest.score === 0) return phrase`${size}. No caller, decision or past fix adds points.`;
  const subject = symbolPhrase(riskiest, places);
  if (edited.length === 1) return phrase`${subject} changed. It has ${scoredFactors(riskiest)}.`;
  return phrase`${size}. The riskiest, ${subject}, has ${scoredFactors(riskiest)}.`;
}

function scoredFactors(symbol: ChangedSymbol): string {
  const callers = callerCount(symbol);
  const factors = [
    symbol.points.blastRadius > 0 && `${callers} ${callers === "1" ? "caller" : "callers"}`,
    symbol.points.decisions > 0 && counted(evidenceCount(symbol, "decisions"), "decision"),
    symbol.points.history > 0 && counted(symbol.history.length, "past fix", "past fixes"),
  ];
  return listed(factors.filter((factor) => factor !== false));
}
