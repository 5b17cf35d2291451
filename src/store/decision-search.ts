import type { Database } from "sql.js";
import { openDatabase } from "./database.js";
import { FullTextTable, type Hit } from "./full-text.js";
import { wordsOf } from "./symbol-names.js";

const FILLER = new Set(
  "a an and are as at be by did do does for how in is it of on or our that the to use we what when why with".split(" "),
);

export interface Searchable {
  title: string;
  decision: string;
  tags: readonly string[];
  sentences: readonly { text: string }[];
}

/** Ranked full-text search over decisions. A word weighs most in the title, then in the decision itself. */
export class DecisionSearch<Decision extends Searchable> {
  private readonly table?: FullTextTable<Decision>;

  private constructor(
    private readonly database: Database | undefined,
    decisions: readonly Decision[],
  ) {
    const columns = [
      { name: "title", weight: 3, textOf: ({ title, tags }: Decision) => `${title} ${tags.join(" ")}` },
      { name: "decision", weight: 2, textOf: ({ decision }: Decision) => decision },
      { name: "body", weight: 1, textOf: ({ sentences }: Decision) => sentences.map(({ text }) => text).join(" ") },
    ];
    this.table = database && new FullTextTable(database, "decisions", columns, decisions);
  }

  static async open<Decision extends Searchable>(decisions: readonly Decision[]): Promise<DecisionSearch<Decision>> {
    return new DecisionSearch(decisions.length > 0 ? await openDatabase() : undefined, decisions);
  }

  withPhrase(phrase: string): Hit<Decision>[] {
    return this.table?.withPhrase(phrase) ?? [];
  }

  about(question: string): Hit<Decision>[] {
    return this.table?.withAnyOf(keywordsOf(question)) ?? [];
  }

  close(): void {
    this.database?.close();
  }
}

export function keywordsOf(question: string): string[] {
  return wordsOf(question).filter((word) => !FILLER.has(word));
}
