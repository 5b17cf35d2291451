import type { AssessedSymbol, Caller, ChangedSymbol, Factor, Report } from "../../model/report.js";
import { type CodeSymbol, qualifiedName } from "../../model/symbol.js";
import { counted } from "../../model/text.js";
import type { Approvers, Verdict } from "../../model/verdict.js";
import { headlinePhrase } from "./headline.js";
import { plainText } from "./phrase.js";

export const FACTOR_NAMES: Record<Factor, string> = {
  blastRadius: "callers",
  decisions: "decisions",
  history: "past fixes",
};

/** The heading as one line of plain text, which may hold the configuration's own words. */
export function headline(report: Report, verdict?: Verdict): string {
  return plainText(headlinePhrase(report, verdict));
}

/** Who approved, or whose approval is missing. Plain text; names stand between backticks. */
export function describeVerdict(verdict: Verdict): string {
  const approved = verdict.approvedBy.length > 0 ? `Approved by ${nameList(verdict.approvedBy, "and")}.` : "";
  if (verdict.state !== "waiting") return approved || "No approval is required.";
  const awaited = verdict.shortfalls.map(({ approvers, missing }, index) => {
    const amount = index === 0 ? counted(missing, approved ? "more approval" : "approval") : missing;
    return `${amount} from ${describeApprovers(approvers)}`;
  });
  return `${approved} Waiting for ${awaited.join(", and ")}.`.trimStart();
}

function describeApprovers({ source, names, files, unread }: Approvers): string {
  if (unread) return "a code owner";
  if (source === "write-access" || names.length === 0) return "someone with write access, other than the author";
  const people = nameList(names, "or");
  if (source === "decision-owners") return `an owner of the linked decisions: ${people}`;
  if (source === "configuration" || source === "finding-owners") return people;
  return files.length > 0 ? `a code owner of ${nameList(files, "or", 2)}: ${people}` : `a code owner: ${people}`;
}

function nameList(names: readonly string[], conjunction: string, limit = 10): string {
  const items = names.slice(0, limit).map((name) => `\`${name}\``);
  if (names.length > limit) items.push(`${names.length - limit} more`);
  return listed(items, conjunction);
}

/** "a, b and c". */
export function listed(items: readonly string[], conjunction = "and"): string {
  return [items.slice(0, -1).join(", "), items.at(-1)].filter(Boolean).join(` ${conjunction} `);
}

// The names that a framework gives to every handler.
const SAYS_NOTHING = /^(?:[A-Z]+|default|load|loader|actions?)$/;

/** What to call a symbol. Top-level code and unparsed files go by their path. */
export function symbolLabel(symbol: Pick<CodeSymbol, "id" | "name" | "kind" | "file"> & Pick<Caller, "route">): string {
  if (symbol.kind === "module" || symbol.kind === "file") return symbol.file;
  if (symbol.route && (symbol.kind === "route" || SAYS_NOTHING.test(symbol.name))) return symbol.route;
  // A template is named after its file, and every folder has an `index`.
  if (symbol.name === pathEnd(symbol.file, 1)) return pathEnd(symbol.file, 2);
  if (qualifiedName(symbol) === "default") return `${pathEnd(symbol.file, 2)} (default)`;
  return symbol.kind === "route" ? symbol.name : qualifiedName(symbol);
}

/** A caller is shown with its location or a link to it, so top-level code needs no full path. */
export function callerLabel(caller: Caller): string {
  return caller.kind === "module" ? `${pathEnd(caller.file, 1)} (top level)` : symbolLabel(caller);
}

export function pathEnd(path: string, parts: number): string {
  return path.split("/").slice(-parts).join("/");
}

export function describeChange(symbol: ChangedSymbol): string {
  if (symbol.change !== "modified") return symbol.change;
  const edit = symbol.signatureChanged ? "signature" : "modified";
  const { previousId, file, name } = symbol;
  if (!previousId?.startsWith(`${file}#`)) return previousId ? `moved, ${edit}` : edit;
  // An overload's id holds its parameters, so it changes although the name does not.
  return previousId.replace(/\(.*/, "").endsWith(name) ? edit : `renamed, ${edit}`;
}

/** "15", or "34+" when the walk stopped early. */
export function callerCount(symbol: AssessedSymbol): string {
  return `${symbol.callers.length}${symbol.callersComplete ? "" : "+"}`;
}

export function evidenceCount(symbol: AssessedSymbol, factor: Factor): number {
  if (factor === "decisions") return symbol.decisions.filter((decision) => decision.scored).length;
  return factor === "history" ? symbol.history.length : symbol.callers.length;
}

/** Calls on a receiver of unknown type, and files that name the symbol where the graph cannot follow. */
export function possibleCount(symbol: AssessedSymbol): number {
  const files = new Set(symbol.possibleUses?.map(({ file }) => file));
  for (const { file, hop } of symbol.callers) if (hop === 1) files.delete(file);
  return symbol.possibleCallers + files.size;
}

/** A table cell: "15, 2 direct (+25)", "none", "unknown". What could not be seen never reads as nothing. */
export function describeFactor(symbol: AssessedSymbol, factor: Factor): string {
  const count = evidenceCount(symbol, factor);
  const unknown = symbol.unknown.includes(factor);
  const possible = factor === "blastRadius" && possibleCount(symbol) > 0 ? `${possibleCount(symbol)} possible` : "";
  if (count === 0) return unknown ? "unknown" : possible || (factor === "blastRadius" ? noCallers(symbol) : "none");
  const found = factor === "blastRadius" ? describeCallers(symbol) : String(count);
  const points = symbol.points[factor] > 0 ? `+${symbol.points[factor]}` : "not scored";
  return `${unknown ? "at least " : ""}${found} (${points})${possible && `, ${possible}`}`;
}

/** New and moved code may well have callers. Only those that the change left alone are counted. */
function noCallers(symbol: AssessedSymbol | ChangedSymbol): string {
  const change = "change" in symbol ? symbol.change : undefined;
  if (change === "added") return "none in old code";
  return change === "renamed" || change === "moved" ? "none missed" : "none";
}

function describeCallers(symbol: AssessedSymbol): string {
  const direct = symbol.callers.filter((caller) => caller.hop <= 1).length;
  const count = callerCount(symbol);
  if (direct === 0) return `${count} indirect`;
  return count === String(direct) ? `${direct} direct` : `${count}, ${direct} direct`;
}

/** Says how far a caller is in words that cannot be taken for a risk level. */
export function describeHop(hop: number): string {
  return hop <= 1 ? "Direct callers" : `${hop} hops away`;
}

const DAY = 86_400_000;

/** "4 months ago", counted from `now` so that equal input gives equal text. */
export function describeAge(date: string, now: string): string | undefined {
  const days = Math.floor((Date.parse(now) - Date.parse(date)) / DAY);
  if (Number.isNaN(days)) return undefined;
  if (days < 1) return "less than a day ago";
  if (days < 60) return `${counted(days, "day")} ago`;
  return days < 730 ? `${Math.round(days / 30.44)} months ago` : `${Math.floor(days / 365)} years ago`;
}

export function shortCommit(id: string): string {
  return id.slice(0, 7);
}
