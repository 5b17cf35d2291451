import { remember, sumOf, tally } from "../../model/collections.js";
import { wordsOf } from "../../store/symbol-names.js";
import type { DecisionRecord } from "../records/record.js";

type Counts = Map<string, number>;

interface Similarities {
  byRecord: ReadonlyMap<DecisionRecord, number>;
  highest: number;
}

const MIN_RECORDS = 5;
const MIN_TERMS = 150;
// Less is a stray word in common.
const LEAST_SIMILARITY = 0.05;
const SHARE_OF_BEST = 3 / 4;
const CLEAR_SIMILARITY = 0.15;
const CLEAR_LEAD = 1.5;
// One or two words fit some record well by chance.
const LEAST_SHARED_TERMS = 3;

const ENDING = /(?:ations?|ions?|ing|e[ds]?|s)$/;
// Scripts that put no space between words are read in pairs of characters.
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/u;
const NO_TOPIC = new Set(
  `adr the and for not but are was has its that this with from into when then else than only also each any all can
  const let var function def self return import export async await new true false null nil none err`.split(/\s+/),
);

// A record's sentences outlive the record, which is copied whenever its scope or status is worked out.
const countsBySentences = new WeakMap<DecisionRecord["sentences"], Counts>();

/** How far code speaks a record's language: the cosine between their words, the rare ones weighing most (tf-idf). */
export class TfIdf {
  private recordsWith?: Counts;
  private readonly compared = new WeakMap<ReadonlySet<string>, Similarities>();
  private readonly sizes = new Map<DecisionRecord, number>();
  private readonly lengths = new Map<DecisionRecord, number>();

  constructor(private readonly records: readonly DecisionRecord[]) {}

  /** Among few records every word is rare, and a brief record has too few to be known by. */
  canTell(record: DecisionRecord): boolean {
    const size = (): number => sumOf(countsIn(record).values(), (count) => count);
    return this.records.length >= MIN_RECORDS && remember(this.sizes, record, size) >= MIN_TERMS;
  }

  /** Whether the terms are like the record, and no other record is much more like them. */
  fitsBest(terms: ReadonlySet<string>, record: DecisionRecord): boolean {
    const { byRecord, highest } = this.similaritiesOf(terms);
    return (byRecord.get(record) ?? 0) >= Math.max(LEAST_SIMILARITY, SHARE_OF_BEST * highest);
  }

  /** Whether the terms are like any record at all. */
  fitsAny(terms: ReadonlySet<string>): boolean {
    return this.similaritiesOf(terms).highest >= LEAST_SIMILARITY;
  }

  /** Whether the terms are much like the record, and far more than like any other. */
  standsOut(terms: ReadonlySet<string>, record: DecisionRecord): boolean {
    const { byRecord } = this.similaritiesOf(terms);
    const own = byRecord.get(record) ?? 0;
    if (own < CLEAR_SIMILARITY) return false;
    const shared = [...terms].filter((term) => countsIn(record).has(term));
    const hasRival = [...byRecord].some(([other, similarity]) => other !== record && similarity * CLEAR_LEAD > own);
    return shared.length >= LEAST_SHARED_TERMS && !hasRival;
  }

  private similaritiesOf(terms: ReadonlySet<string>): Similarities {
    return remember(this.compared, terms, () => this.compare(terms));
  }

  /** Each similarity is from 0 to 1. A term of the code counts once, since code repeats itself. */
  private compare(terms: ReadonlySet<string>): Similarities {
    const squares = [...terms].map((term) => [term, this.rarity(term) ** 2] as const);
    const length = Math.sqrt(sumOf(squares, ([, square]) => square));
    const byRecord = new Map<DecisionRecord, number>();
    let highest = 0;
    for (const record of this.records) {
      const counts = countsIn(record);
      const shared = sumOf(squares, ([term, square]) => (counts.get(term) ?? 0) * square);
      if (shared === 0) continue;
      const similarity = shared / this.lengthOf(record) / length;
      byRecord.set(record, similarity);
      highest = Math.max(highest, similarity);
    }
    return { byRecord, highest };
  }

  private lengthOf(record: DecisionRecord): number {
    return remember(this.lengths, record, () =>
      Math.sqrt(sumOf(countsIn(record), ([term, count]) => (count * this.rarity(term)) ** 2)),
    );
  }

  private rarity(term: string): number {
    this.recordsWith ??= tally(this.records.flatMap((record) => [...countsIn(record).keys()]));
    return Math.log((this.records.length + 1) / ((this.recordsWith.get(term) ?? 0) + 0.5));
  }
}

/** The words of a text or of the names in it, without their endings. */
export function termsIn(text: string): string[] {
  return wordsOf(text).flatMap((word) => {
    if (UNSPACED.test(word)) return [...word].flatMap((character, at, all) => (at > 0 ? all[at - 1] + character : []));
    if (word.length < 3 || NO_TOPIC.has(word) || /^\d/.test(word)) return [];
    return word.replace(word.length > 4 ? ENDING : /s$/, "");
  });
}

function countsIn({ title, sentences }: DecisionRecord): Counts {
  return remember(countsBySentences, sentences, () =>
    tally([title, ...sentences.map(({ text }) => text)].flatMap(termsIn)),
  );
}
