import type { Database } from "sql.js";
import { openDatabase } from "./database.js";
import { FullTextTable, type Hit, type TextColumn } from "./full-text.js";
import { nameTermsIn, type SymbolName, termsOf, titleTermsIn, wordsOf } from "./symbol-names.js";

const FILLER = new Set(
  "a an and are as at be by did do does for how in is it of on or our that the to use we what when why with".split(" "),
);

export interface Searchable {
  source: string;
  title: string;
  decision: string;
  tags: readonly string[];
  sentences: readonly { text: string }[];
}

const NAME_COLUMNS: TextColumn<Searchable>[] = [
  { name: "title", weight: 3, termsOf: (item) => [...titleTermsIn(headlineOf(item)), ...nameTermsIn(item.title)] },
  { name: "decision", weight: 2, termsOf: ({ decision }) => nameTermsIn(decision) },
  { name: "body", weight: 1, termsOf: (item) => nameTermsIn(bodyOf(item)) },
];

const PROSE_COLUMNS: TextColumn<Searchable>[] = [
  { name: "title", weight: 3, termsOf: ({ title, tags }) => wordsOf(`${title} ${tags.join(" ")}`) },
  { name: "decision", weight: 2, termsOf: ({ decision }) => wordsOf(decision) },
  { name: "body", weight: 1, termsOf: (item) => wordsOf(bodyOf(item)) },
];

/** A knowledge row has no title but its decision. */
export function headlineOf({ source, title, decision }: Searchable): string {
  return source === "knowledge" ? decision : title;
}

function bodyOf({ sentences }: Searchable): string {
  return sentences.map(({ text }) => text).join(" ");
}

/** Ranked full-text search over decisions. A word weighs most in the title, then in the decision itself. */
export class DecisionSearch<Decision extends Searchable> {
  private readonly names?: FullTextTable<Decision>;
  private readonly prose?: FullTextTable<Decision>;

  private constructor(
    private readonly database: Database | undefined,
    decisions: readonly Decision[],
  ) {
    if (!database) return;
    this.names = new FullTextTable<Decision>(database, "decision_names", "simple", NAME_COLUMNS, decisions);
    this.prose = new FullTextTable<Decision>(database, "decision_prose", "porter", PROSE_COLUMNS, decisions);
  }

  static async open<Decision extends Searchable>(decisions: readonly Decision[]): Promise<DecisionSearch<Decision>> {
    return new DecisionSearch(decisions.length > 0 ? await openDatabase() : undefined, decisions);
  }

  /** The decisions that may name a symbol. */
  naming(name: SymbolName): Hit<Decision>[] {
    return this.names?.withAnyOf(termsOf(name)) ?? [];
  }

  about(question: string): Hit<Decision>[] {
    return this.prose?.withAnyOf(keywordsOf(question)) ?? [];
  }

  close(): void {
    this.database?.close();
  }
}

export function keywordsOf(question: string): string[] {
  return wordsOf(question).filter((word) => !FILLER.has(word));
}
