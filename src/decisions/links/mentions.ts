import { posix } from "node:path";
import type { Snapshot } from "../../git/snapshot.js";
import { groupBy, remember } from "../../model/collections.js";
import type { Subject, SymbolVersion } from "../../model/subject.js";
import { type DecisionSearch, headlineOf } from "../../store/decision-search.js";
import { isRare, mentionIn, type SymbolName, symbolName, wordsOf } from "../../store/symbol-names.js";
import { MARKUP_ENDING } from "../records/file-names.js";
import type { DecisionRecord, Sentence } from "../records/record.js";
import type { Basis, LinkEvidence } from "./link-evidence.js";

/** Related links earn no points, and hundreds of records may name one folder. */
export const MAX_RELATED = 5;

// Puts a mention of the file before one of its folder.
export const FILE_RANK = 0.5;

// A longer file does several jobs, and a longer list is a plan of work: neither says which symbols are governed.
const MAX_LINES_OF_SHORT_FILE = 300;
const MAX_NAMED_FILES = 3;

const SURROUNDINGS: Basis = { kind: "surroundings" };

/** A place where a record speaks of code. */
interface Mention extends LinkEvidence {
  link: "likely" | "related";
  rank: number;
}

/** What the text alone says of a name. Whether a bare name counts depends on how many symbols share it. */
interface NameMention extends Mention {
  needsRarity: boolean;
}

interface PathMention {
  path: string;
  record: DecisionRecord;
  quote: Sentence;
}

/** Finds the records that name a symbol, its type, its file or its folder. */
export class Mentions {
  private readonly byName = new Map<string, NameMention[]>();
  private readonly byFile = new Map<string, Mention[]>();
  private readonly byFolder = new Map<string, Mention[]>();
  private readonly namedFileCounts = new Map<DecisionRecord, number>();
  private pathMentions?: Map<string, PathMention[]>;
  private filesByName?: Map<string, string[]>;

  constructor(
    private readonly records: readonly DecisionRecord[],
    private readonly search: DecisionSearch<DecisionRecord>,
    private readonly snapshot: Snapshot,
  ) {}

  of({ symbol, text }: SymbolVersion, subject: Subject): Mention[] {
    const name = symbolName(symbol);
    return [
      ...(name ? this.ofSymbol(name, subject) : []),
      ...this.ofFile(symbol.file).filter(({ link }) => link === "related" || isShort(text)),
      ...(name?.owner ? this.ofType(name.owner) : []),
      ...this.ofFolder(posix.dirname(symbol.file)),
    ];
  }

  private ofSymbol(name: SymbolName, subject: Subject): Mention[] {
    const all = this.ofName(name);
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

  private ofFile(file: string): Mention[] {
    return remember(this.byFile, file, () => {
      const spellings = endingsOf(file).filter((path) => this.ofPath(path).length > 0 && this.meansOnly(path, file));
      const all = spellings.flatMap((path) => this.ofPath(path));
      const reason = `names \`${file}\``;
      const deciding = all.filter(({ record, quote }) => quote.role === "decision" && this.namesFewFiles(record));
      return [
        ...deciding.map(
          ({ record, quote }): Mention => ({ record, quote, link: "likely", basis: SURROUNDINGS, reason, rank: 0 }),
        ),
        ...related(all, reason, FILE_RANK),
      ];
    });
  }

  private namesFewFiles(record: DecisionRecord): boolean {
    const count = remember(this.namedFileCounts, record, () => {
      const paths = pathMentionsIn(record).flatMap(({ path, quote }) => (quote.role === "decision" ? [path] : []));
      const files = paths.flatMap((path) => (MARKUP_ENDING.test(path) ? [] : this.filesEndingIn(path).slice(0, 1)));
      return new Set(files).size;
    });
    return count <= MAX_NAMED_FILES;
  }

  /** A single word is a folder only at the root, and with a slash after it. */
  private ofFolder(folder: string): Mention[] {
    return remember(this.byFolder, folder, () => {
      const nested = endingsOf(folder).filter((path) => path.includes("/"));
      const spellings = new Set([`${folder}/`, ...nested, ...nested.map((path) => `${path}/`)]);
      return related(
        [...spellings].flatMap((path) => this.ofPath(path)),
        `names \`${folder}/\``,
        0,
      );
    });
  }

  private ofPath(path: string): PathMention[] {
    this.pathMentions ??= groupBy(this.records.flatMap(pathMentionsIn), (mention) => mention.path);
    return this.pathMentions.get(path) ?? [];
  }

  /** `index.ts` could be any of many files. */
  private meansOnly(path: string, file: string): boolean {
    if (path === file && path.includes("/")) return true;
    return this.filesEndingIn(path).every((other) => other === file);
  }

  private filesEndingIn(path: string): string[] {
    this.filesByName ??= groupBy(this.snapshot.files.keys(), (file) => posix.basename(file));
    return (this.filesByName.get(posix.basename(path)) ?? []).filter((file) => `/${file}`.endsWith(`/${path}`));
  }
}

/** Whether a file is short enough that what holds for it holds for each of its symbols. */
export function isShort(text: string): boolean {
  return text.trimEnd().split("\n", MAX_LINES_OF_SHORT_FILE + 1).length <= MAX_LINES_OF_SHORT_FILE;
}

function pathMentionsIn(record: DecisionRecord): PathMention[] {
  const sentences = record.sentences.filter(({ role }) => role !== "aside");
  return sentences.flatMap((quote) => quote.paths.map(({ path }) => ({ path, record, quote })));
}

function related(mentions: PathMention[], reason: string, rank: number): Mention[] {
  const firsts = [...groupBy(mentions, ({ record }) => record).values()].flatMap((own) => own.slice(0, 1));
  return firsts
    .slice(0, MAX_RELATED)
    .map(({ record, quote }) => ({ record, quote, link: "related", basis: SURROUNDINGS, reason, rank }));
}

/** `a/b/c`, `b/c` and `c`. */
export function endingsOf(path: string): string[] {
  const parts = path.split("/");
  return parts.map((_, index) => parts.slice(index).join("/"));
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
