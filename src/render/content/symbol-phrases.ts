import { isInForce } from "../../decisions/records/record.js";
import { groupBy } from "../../model/collections.js";
import type {
  AssessedSymbol,
  Caller,
  ChangedSymbol,
  DecisionLink,
  PastIssue,
  PossibleUse,
} from "../../model/report.js";
import { counted } from "../../model/text.js";
import { clip, firstFew, joined, name, type Phrase, pathName, phrase, sentence } from "./phrase.js";
import type { Places } from "./places.js";
import { callerLabel, describeAge, describeHop, pathEnd, shortCommit, symbolLabel } from "./wording.js";

const LONGEST_TITLE = 140;
const LONGEST_QUOTE = 240;

export function symbolPhrase(symbol: ChangedSymbol, places: Places): Phrase {
  return name(symbolLabel(symbol), places.symbol(symbol));
}

export function locationPhrase(at: { file: string; line: number }, places: Places): Phrase {
  return pathName(`${at.file}:${at.line}`, places.file(at.file, at.line));
}

/** One phrase for each distance. The further the callers, the fewer are named. */
export function callerPhrases(symbol: ChangedSymbol, places: Places, limit: number): Phrase[] {
  const namesakes = groupBy(symbol.callers, callerLabel);
  return [...groupBy(symbol.callers, (caller) => caller.hop)].map(([hop, callers]) => {
    const names = callers.map((caller) => {
      const label = name(callerLabel(caller), places.file(caller.file, caller.line));
      return namesakes.get(callerLabel(caller))?.length === 1 ? label : phrase`${label} in ${pathEnd(caller.file, 2)}`;
    });
    return phrase`${describeHop(hop)}: ${firstFew(names, Math.ceil(limit / Math.max(1, hop)))}`;
  });
}

export function possibleUsePhrase(use: PossibleUse, places: Places): Phrase {
  return phrase`${locationPhrase(use, places)}: ${name(use.text)}`;
}

/** What the list of callers leaves out. */
export function callerCaveats({ callersComplete, possibleCallers, unknown }: ChangedSymbol): string[] {
  const caveats = [
    !callersComplete && "The search stopped here, since more callers could not raise the score.",
    possibleCallers > 0 &&
      `Not scored: ${counted(possibleCallers, "possible caller")}, whose receiver's type is unknown.`,
    unknown.includes("blastRadius") && "Not every caller could be seen.",
  ];
  return caveats.filter((caveat) => caveat !== false);
}

/** The record's title, and the words that tie it to the symbol. */
export function decisionPhrase(decision: DecisionLink, symbol: ChangedSymbol, places: Places): Phrase {
  const { path, evidence } = decision;
  // One file may hold many records: `decisions.md#D-1`, or the rows of a database, which have no page.
  const file = /^(.+\.\w+)#[^/]*$/.exec(path)?.[1] ?? path;
  const isRow = file !== path && !/\.md$/i.test(file);
  const inRecord = evidence.file === file || evidence.file === path;
  const href = isRow ? undefined : places.policy(file, inRecord ? evidence.line : undefined);

  const title = sentence(clip(decision.title, LONGEST_TITLE), href);
  const quote = evidence.text === decision.title ? [] : phrase`: “${sentence(clip(evidence.text, LONGEST_QUOTE))}”`;
  const stated = phrase`${title}${standing(decision)}${quote}`;
  if (inRecord) return href ? stated : phrase`${stated} (${name(isRow ? path : `${file}:${evidence.line}`)})`;
  return phrase`${stated} (${name(`${evidence.file}:${evidence.line}`, places.symbol(symbol, evidence.line))})`;
}

/** For a reader who has seen the quotation already. */
export function recalledDecision(decision: DecisionLink): Phrase {
  return phrase`${sentence(clip(decision.title, LONGEST_TITLE))} – ${howLinked(decision)}`;
}

/** The title and the quotation, with how the link was made. */
export function explainedDecision(decision: DecisionLink, symbol: ChangedSymbol, places: Places): Phrase {
  return phrase`${decisionPhrase(decision, symbol, places)} – ${howLinked(decision)}`;
}

function howLinked({ link, reason }: DecisionLink): Phrase {
  return sentence(reason ? `${link}: it ${reason}` : link);
}

function standing({ severity, status, scored, supersededBy }: DecisionLink): Phrase {
  if (supersededBy) return phrase` (superseded by ${name(supersededBy)})`;
  if (!isInForce(status)) return phrase` (${status})`;
  return scored && severity === "critical" ? phrase` (severity critical)` : [];
}

export function issuePhrase(issue: PastIssue, places: Places): Phrase {
  const { commit, reference, date, type } = issue;
  const origin = commit ? name(shortCommit(commit), places.commit(commit)) : phrase`${issue.errorType ?? type}:`;
  // A squashed commit's subject ends with its pull request, which is linked after it instead.
  const summary = reference ? issue.summary.replace(`(${reference})`, "").trim() : issue.summary;
  const age = date && describeAge(date, places.report.mergeBaseDate);
  const details = [
    ...(reference ? [name(reference, places.reference(reference))] : []),
    ...(age ? [phrase`${age}`] : []),
  ];
  const brackets = details.length > 0 ? phrase` (${joined(details)})` : [];
  return phrase`${origin} ${sentence(clip(summary, LONGEST_TITLE))}${brackets}`;
}

/** The routes that the symbols reach. A path that is known only in part says so. */
export function routePhrases(symbols: readonly AssessedSymbol[]): Phrase[] {
  const partial = new Set(symbols.flatMap((symbol) => symbol.partialRoutes ?? []));
  const routes = new Set(symbols.flatMap((symbol) => symbol.routes));
  return [...routes].map((route) => (partial.has(route) ? phrase`${name(route)} (path known in part)` : name(route)));
}

/** Those whose path is known come first, since a reader can recognise them. */
export function routesPhrase(symbols: readonly AssessedSymbol[], limit: number): Phrase {
  const partial = new Set(symbols.flatMap((symbol) => symbol.partialRoutes ?? []));
  const routes = [...new Set(symbols.flatMap((symbol) => symbol.routes))];
  const known = routes.filter((route) => !partial.has(route)).map((route) => name(route));
  const others = routes.filter((route) => partial.has(route)).map((route) => name(route));
  const list =
    known.length === 0 && others.length > 1
      ? phrase`${firstFew(others, limit)} (paths known in part)`
      : firstFew([...known, ...others.map((route) => phrase`${route} (path known in part)`)], limit);
  // A walk that stops early leaves routes unseen, which a short list would hide.
  const mayBeShort = routes.length <= limit && symbols.some(({ callersComplete }) => !callersComplete);
  return mayBeShort ? phrase`${list}, and perhaps more` : list;
}

/** First those named after the symbol's file, then those that share the most of its path. */
export function nearestTests({ file, tests }: ChangedSymbol): string[] {
  const parts = file.toLowerCase().split("/");
  const stem = parts.at(-1)?.split(".")[0] ?? "";
  const nearness = (test: string): number => {
    const others = test.toLowerCase().split("/");
    return (others.at(-1)?.includes(stem) ? parts.length : 0) + parts.filter((part) => others.includes(part)).length;
  };
  return tests.toSorted((a, b) => nearness(b) - nearness(a));
}

export function testsPhrase(tests: readonly string[], places: Places, limit: number): Phrase {
  if (tests.length === 0) return phrase`no test found nearby`;
  return firstFew(
    tests.map((path) => pathName(path, places.file(path))),
    limit,
  );
}

/** Tells whether a caller is one that the change breaks. */
export function breaksAt(symbol: ChangedSymbol): (caller: Caller) => boolean {
  const broken = new Set(symbol.brokenCallers.map(({ file, line }) => `${file}:${line}`));
  return ({ file, line }) => broken.has(`${file}:${line}`);
}
