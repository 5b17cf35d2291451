import { compareText } from "../../../model/collections.js";
import type { DecisionStatus } from "../../../model/report.js";
import { plainWords } from "./vocabulary.js";

const STATUS_WORDS: Record<Exclude<DecisionStatus, "unknown">, string> = {
  accepted:
    "accepted|approved|adopted|implemented|merged|active|enabled|live|agreed|decided|done|completed|final|amended|aceptad[oa]|aprobad[oa]|aceit[oa]|aprovad[oa]|acceptée?|approuvée?|akzeptiert|angenommen|accettat[oa]|принято?|承認済み?|承認|採用|採択|受理|已?接受|已?采纳|已?批准|승인됨?|채택됨?",
  proposed:
    "proposed|proposal|draft|pending|(?:in|under) (?:review|discussion)|in progress|provisional|experimental|on hold|deferred|postponed|wip|propuest[oa]|propost[oa]|proposée?|vorgeschlagen|entwurf|borrador|rascunho|предложено|提案中?|下書き|提议|草案|제안됨?",
  rejected:
    "rejected|declined|withdrawn|abandoned|cancell?ed|not (?:accepted|approved|adopted)|rechazad[oa]|rejeitad[oa]|rejetée?|abgelehnt|отклонено|却下|不採用|已?拒绝|거부됨?",
  deprecated:
    "deprecated|obsolete|retired|reverted|archived|inactive|outdated|no longer (?:valid|applies|applicable|relevant|in force)|obsolet[oa]|obsolète|depreciad[oa]|dépréciée?|veraltet|устарело|非推奨|廃止|已?废弃|已?弃用|폐기됨?",
  superseded:
    "super[sc]eded|superseeded|replaced|overridden|obsoleted by|reemplazad[oa]|sustituid[oa]|substituíd[oa]|remplacée?|ersetzt|abgelöst|заменено|置換済み?|置き換え|已?被?取代|已?替代|대체됨?",
};

const LEAD_IN =
  "(?:(?:this|the) (?:adr|decision|record|document|proposal) (?:is|was|has been) )?(?:now |fully |currently |later )?";
const LEADING = Object.entries(STATUS_WORDS).map(
  ([status, words]) =>
    [status as DecisionStatus, new RegExp(`^${LEAD_IN}(partially |partly |mostly )?(?:${words})(?![a-zà-ÿ])`)] as const,
);

/** Words that leave the rest of a record standing. Those that also suit a title count only right after its number. */
export const PARTIAL =
  /\b(partially|partly|in parts?)\b|\(partial\)|(^|\d),? \(?(only|except|regarding|with respect to|for (the|its)|sections?)\b/i;

// A template's "Superseded by:" with nothing filled in.
const NO_SUCCESSOR = /^\W*\w+[ -]by\W*((none|nothing|n\/?a|not \w+|tbd|null|(adr\W?)?[xn]{3,})\b|$)/i;
const CLAUSE_END = /[\n;,(&]|[.!](?=\s)|\s(?:and|but|then|[-–—])\s/;
const ARROW = /→|-+>|=>/;
const DATED = /^\W{0,4}(\d{4}-\d\d-\d\d)/;

/** The status that a text opens with. */
function leadingStatus(text: string): DecisionStatus | undefined {
  if (NO_SUCCESSOR.test(text)) return undefined;
  const words = plainWords(text.slice(0, 200).replace(/:[a-z_]+:(?=\s)/g, "")).replace(/^status /, "");
  for (const [status, pattern] of LEADING) {
    const match = pattern.exec(words);
    if (!match) continue;
    const isPartial =
      match[1] !== undefined || (status === "superseded" && PARTIAL.test(text.split(/[.;]\s|\s[-–—]\s/, 1)[0] ?? ""));
    return isPartial && status !== "proposed" ? "accepted" : status;
  }
  return undefined;
}

/** Whether a clause ends the whole record, as "Superseded by 12" does and "The limit is superseded by 12" does not. */
function retirementIn(clause: string): DecisionStatus | undefined {
  const status = leadingStatus(clause);
  if (status !== "superseded" && status !== "deprecated" && status !== "rejected") return undefined;
  // "Replaced the old cache" and "Rejected alternatives" speak of something else.
  const words = plainWords(clause).replace(new RegExp(`^(status )?${LEAD_IN}`), "");
  return /^no longer|^\S+( (by|in|on|as|since|due|because|see|por|par|durch)\b|$)/.test(words) ? status : undefined;
}

/** A template's "proposed | accepted | rejected", left as it was. */
function isListOfChoices(text: string): boolean {
  const named = (separator: RegExp): number =>
    new Set(text.split(separator).flatMap((part) => leadingStatus(part) ?? [])).size;
  return named(/\||\bor\b/) >= 2 || named(/[|/,\n]|\bor\b/) >= 3 || (named(/\//) >= 2 && !/\bby\b/i.test(text));
}

/** The status that the paragraphs of a status section or the value of a field state, if they state one. */
export function readStatus(paragraphs: readonly string[]): DecisionStatus | undefined {
  const stated = paragraphs.filter((text) => !/^\[ ?\] /.test(text)).map((text) => text.replace(/^\[x\] /i, ""));
  const history = stated.flatMap((text) => text.split("\n")).filter((line) => DATED.test(line) && leadingStatus(line));
  const latest = history.sort((a, b) => compareText(DATED.exec(a)?.[1] ?? "", DATED.exec(b)?.[1] ?? "")).at(-1);
  const undated = stated.filter((text) => !DATED.test(text));
  const start = undated.findIndex((text) => leadingStatus(text));
  const statements = start >= 0 ? undated.slice(start) : latest ? [latest] : [];
  const [first] = statements;
  if (first === undefined) return undefined;
  const bare = statements.filter((text) => !plainWords(text).includes(" "));
  if (isListOfChoices(first) || isListOfChoices(bare.join("\n"))) return undefined;

  const status = first.split(ARROW).map(leadingStatus).findLast(Boolean);
  const clauses = [...statements, latest ?? ""]
    .flatMap((text) => (PARTIAL.test(text) ? sentencesWithoutPartial(text) : [text]))
    .flatMap((text) => text.split(CLAUSE_END));
  const retirements = clauses.flatMap((clause) => retirementIn(clause) ?? []);
  if (status === "rejected" || status === "superseded") return status;
  return retirements.includes("superseded") ? "superseded" : (retirements[0] ?? status);
}

function sentencesWithoutPartial(text: string): string[] {
  return text.split(/[.;]\s/).filter((sentence) => !PARTIAL.test(sentence));
}

/** A banner above the text, such as "Note: this decision is superseded by 12", or a tag in the title. */
export function readBanner(text: string): DecisionStatus | undefined {
  const message = text.replace(/^\W{0,8}(note|warning|important|caution|attention|update)\b\W{0,8}/i, "");
  if (NO_SUCCESSOR.test(message.split("\n", 1)[0] ?? "")) return undefined;
  const [sentence = ""] = message.split(/[.!:]\s|\s[-–—]\s/, 1);
  return retirementIn(sentence) ?? (plainWords(sentence).includes(" ") ? undefined : leadingStatus(sentence));
}

const STATUS_FOLDER = /^[_.]?(archived?|deprecated|obsolete|retired|super[sc]eded|rejected|proposed|draft)s?$/i;
const RECORDS_FOLDER = /^(?:\.?adrs?|.*decisions?.*)$/i;
const DOCUMENTS_FOLDER = /^(?:docs?|documentation)$/i;

/** The status of the folder that a record is filed in. A service named `archive` above its records says nothing. */
export function readFolderStatus(file: string): DecisionStatus | undefined {
  const folders = file.split("/").slice(0, -1);
  const home = folders.findLastIndex((folder) => RECORDS_FOLDER.test(folder) || DOCUMENTS_FOLDER.test(folder));
  const words = folders
    .filter((_, depth) => depth > home || DOCUMENTS_FOLDER.test(folders[depth - 1] ?? ""))
    .flatMap((folder) => STATUS_FOLDER.exec(folder)?.[1] ?? []);
  return words.map((word) => leadingStatus(word.replace(/^archive$/i, "archived"))).at(-1);
}
