import { posix } from "node:path";
import type { Snapshot } from "../git/snapshot.js";
import { groupBy, remember } from "../model/collections.js";
import type { Subject } from "../model/subject.js";
import type { DecisionSearch } from "../store/decision-search.js";
import { isRare, mentionIn, phrasesOf, type SymbolName, wordsOf } from "../store/symbol-names.js";
import type { DecisionRecord, Quote, Sentence } from "./record.js";

/** A place where a record speaks of code. */
export interface Mention {
  record: DecisionRecord;
  quote: Quote;
  link: "likely" | "related";
  reason: string;
  /** The full-text rank, from 0 to 1. */
  rank: number;
}

/** What the text alone says of a name. Whether a bare name counts depends on how many symbols share it. */
interface NameMention extends Mention {
  needsRarity: boolean;
}

/** Finds the records that name a symbol, its type, its file or its folder. */
export class Mentions {
  private readonly byName = new Map<string, NameMention[]>();
  private readonly byFile = new Map<string, Mention[]>();
  private pathMentions?: Map<string, { record: DecisionRecord; sentence: Sentence }[]>;
  private filesByName?: Map<string, string[]>;

  constructor(
    private readonly records: readonly DecisionRecord[],
    private readonly search: DecisionSearch<DecisionRecord>,
    private readonly snapshot: Snapshot,
  ) {}

  ofSymbol(name: SymbolName, subject: Subject): Mention[] {
    const own = this.ofName(name).filter(({ needsRarity }) => !needsRarity || isRare(name, subject));
    if (!name.owner) return own;
    const type = { name: name.owner, qualifiers: [], compound: wordsOf(name.owner).length > 1 };
    const reason = `names its type \`${type.name}\``;
    return [...own, ...this.ofName(type).map((mention): Mention => ({ ...mention, link: "related", reason }))];
  }

  ofFile(file: string): Mention[] {
    return remember(this.byFile, file, () => {
      const folder = posix.dirname(file);
      const ranks = (): Map<DecisionRecord, number> =>
        new Map(this.search.withPhrase(posix.basename(file)).map(({ item, rank }) => [item, rank]));
      const naming = endingsOf(file).flatMap((path) =>
        this.mentionsOfPath(path).length > 0 && this.meansOnly(path, file) ? this.mentionsOfPath(path) : [],
      );
      const rankOf = naming.length > 0 ? ranks() : undefined;
      const folders =
        folder === "."
          ? []
          : endingsOf(folder).flatMap((path) =>
              path.includes("/") ? [path, `${path}/`] : path === folder ? [`${path}/`] : [],
            );
      return [
        ...naming.map(
          ({ record, sentence }): Mention => ({
            record,
            quote: sentence,
            link: sentence.role === "decision" ? "likely" : "related",
            reason: `names \`${file}\``,
            rank: rankOf?.get(record) ?? 0,
          }),
        ),
        ...folders
          .flatMap((path) => this.mentionsOfPath(path))
          .map(
            ({ record, sentence }): Mention => ({
              record,
              quote: sentence,
              link: "related",
              reason: `names \`${folder}/\``,
              rank: 0,
            }),
          ),
      ];
    });
  }

  private ofName(name: SymbolName): NameMention[] {
    return remember(this.byName, [name.name, ...name.qualifiers].join(" "), () =>
      phrasesOf(name)
        .flatMap((phrase) => this.search.withPhrase(phrase))
        .flatMap(({ item: record, rank }) => {
          const found = findName(record, name);
          return found ? [{ ...found, record, rank }] : [];
        }),
    );
  }

  private mentionsOfPath(path: string): { record: DecisionRecord; sentence: Sentence }[] {
    this.pathMentions ??= groupBy(
      this.records.flatMap((record) =>
        record.sentences.flatMap((sentence) =>
          sentence.role === "aside" ? [] : sentence.paths.map(({ path: written }) => ({ written, record, sentence })),
        ),
      ),
      ({ written }) => written,
    );
    return this.pathMentions.get(path) ?? [];
  }

  /** `index.ts` could be any of many files. */
  private meansOnly(path: string, file: string): boolean {
    if (path === file && path.includes("/")) return true;
    this.filesByName ??= groupBy(this.snapshot.files.keys(), (other) => posix.basename(other));
    const namesakes = this.filesByName.get(posix.basename(file)) ?? [];
    return namesakes.every((other) => other === file || !`/${other}`.endsWith(`/${path}`));
  }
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
  const quote = (naming.find(({ sentence }) => sentence.role === "decision") ?? naming[0])?.sentence;
  if (quote)
    return {
      quote,
      link: "likely",
      reason: `names \`${name.name}\``,
      needsRarity: !naming.some(({ qualified }) => qualified),
    };
  const words = wordsOf(name.name).join(" ");
  const headline = record.source === "knowledge" ? record.decision : record.title;
  if (!name.compound || !` ${wordsOf(headline).join(" ")} `.includes(` ${words} `)) return undefined;
  return { quote: title, link: "likely", reason: `has "${words}" in its title`, needsRarity: true };
}
