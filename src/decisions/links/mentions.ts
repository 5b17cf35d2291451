import { posix } from "node:path";
import type { Snapshot } from "../../git/snapshot.js";
import { remember } from "../../model/collections.js";
import type { Subject, SymbolVersion } from "../../model/subject.js";
import type { CodeSymbol } from "../../model/symbol.js";
import { type DecisionSearch, headlineOf } from "../../store/decision-search.js";
import { isRare, mentionIn, type SymbolName, symbolName, wordsOf } from "../../store/symbol-names.js";
import type { DecisionRecord, Sentence } from "../records/record.js";
import { isDataFile } from "./data-files.js";
import { type Basis, MAX_RELATED, type Mention } from "./link-evidence.js";
import { PathMentions } from "./path-mentions.js";

// A longer file does several jobs, so naming it does not say which symbols are governed.
const MAX_LINES_OF_SHORT_FILE = 300;

const SPEAKS_OF_SQL = /\b(?:columns?|tables?)\b/i;

const SURROUNDINGS: Basis = { kind: "surroundings" };

/** What the text alone says of a name. Whether a bare name counts depends on how many symbols share it. */
interface NameMention extends Mention {
  needsRarity: boolean;
}

/** Finds the records that name a symbol, its type, its file or its folder. */
export class Mentions {
  private readonly byName = new Map<string, NameMention[]>();
  private readonly paths: PathMentions;

  constructor(
    records: readonly DecisionRecord[],
    private readonly search: DecisionSearch<DecisionRecord>,
    snapshot: Snapshot,
  ) {
    this.paths = new PathMentions(records, snapshot);
  }

  of({ symbol, text }: SymbolVersion, subject: Subject): Mention[] {
    const name = symbolName(symbol);
    return [
      ...this.ofDataFile(symbol.file),
      ...(name ? this.ofSymbol(symbol, name, subject) : []),
      ...this.paths.ofFile(symbol.file).filter(({ link }) => link === "related" || isShort(text)),
      ...(name?.owner ? this.ofType(name.owner) : []),
      ...this.paths.ofFolder(posix.dirname(symbol.file)),
    ];
  }

  /** A migration or a specification is one thing, however long it is. */
  ofDataFile(file: string): Mention[] {
    if (!isDataFile(file)) return [];
    return [...this.paths.ofFile(file).filter(({ link }) => link === "likely"), ...this.paths.ofDataFoldersAbove(file)];
  }

  private ofSymbol({ kind }: CodeSymbol, name: SymbolName, subject: Subject): Mention[] {
    // On its own, `CREATED_AT` more often means a column than the constant that is named after it.
    const mayBeColumn = ({ needsRarity, quote }: NameMention): boolean =>
      kind === "variable" && needsRarity && (name.owner !== undefined || SPEAKS_OF_SQL.test(quote.text));
    const all = this.ofName(name).filter((mention) => !mayBeColumn(mention));
    const certain = all.filter(({ needsRarity }) => !needsRarity);
    return certain.length < all.length && isRare(name, subject) ? all : certain;
  }

  private ofType(name: string): Mention[] {
    return this.ofName({ name, qualifiers: [], compound: wordsOf(name).length > 1 })
      .slice(0, MAX_RELATED)
      .map((mention) => ({ ...mention, link: "related", basis: SURROUNDINGS, reason: `names its type \`${name}\`` }));
  }

  private ofName(name: SymbolName): NameMention[] {
    return remember(this.byName, [name.name, ...name.qualifiers].join(" "), () =>
      this.search.naming(name).flatMap(({ item: record, rank }) => {
        const found = findName(record, name);
        return found ? [{ ...found, record, rank }] : [];
      }),
    );
  }
}

/** Whether a file is short enough that what holds for it holds for each of its symbols. */
export function isShort(text: string): boolean {
  return text.trimEnd().split("\n", MAX_LINES_OF_SHORT_FILE + 1).length <= MAX_LINES_OF_SHORT_FILE;
}

/** The record's most telling mention of a name: qualified before bare, and in the decision before anywhere else. */
function findName(record: DecisionRecord, name: SymbolName): Omit<NameMention, "record" | "rank"> | undefined {
  const title: Sentence = { line: record.line, text: record.title, role: "body", paths: [] };
  const naming = [...record.sentences, title].flatMap((sentence) => {
    const mention = sentence.role === "aside" ? undefined : mentionIn(sentence.text, name);
    return mention ? [{ sentence, qualified: mention === "qualified" }] : [];
  });
  const best = (found: typeof naming, link: Mention["link"]): ReturnType<typeof findName> => {
    const quote = (found.find(({ sentence }) => sentence.role === "decision") ?? found[0])?.sentence;
    const basis: Basis = { kind: "name", role: quote === title ? "decision" : (quote?.role ?? "body") };
    const needsRarity = !found.some(({ qualified }) => qualified);
    const written = name.owner && !needsRarity ? `${name.owner}.${name.name}` : name.name;
    return quote && { quote, link, reason: `names \`${written}\``, basis, needsRarity };
  };
  const words = wordsOf(name.name).join(" ");
  const inTitle = name.compound && ` ${wordsOf(headlineOf(record)).join(" ")} `.includes(` ${words} `);
  const itself = naming.filter(({ sentence }) => !onlyQualifies(sentence.text, name.name));
  if (itself.length > 0) return best(itself, "likely");
  if (inTitle)
    return {
      quote: title,
      link: "likely",
      basis: SURROUNDINGS,
      reason: `has "${words}" in its title`,
      needsRarity: true,
    };
  return best(naming, "related");
}

/** `TaxTable.round` speaks of a member, and `taxTable.ts` of a file, more than of what has that name. */
function onlyQualifies(text: string, name: string): boolean {
  const [, ...afterEach] = text.split(name);
  return afterEach.every((after) => /^(\.|#|::)[\p{L}_]/u.test(after));
}
