import type { Database } from "sql.js";
import { insertRows, queryRows } from "./database.js";

// Okapi BM25's usual constants.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.75;

const MAX_QUERY_TERMS = 32;

export interface Hit<Item> {
  item: Item;
  /** From 0 to 1. */
  rank: number;
}

export interface TextColumn<Item> {
  name: string;
  weight: number;
  /** Lower-case letters and digits only. */
  termsOf(item: Item): string[];
}

/** An FTS4 table over `items`, filled on the first search. The `porter` tokenizer lets "cached" find "caching". */
export class FullTextTable<Item> {
  private filled = false;

  constructor(
    private readonly database: Database,
    private readonly table: string,
    private readonly tokenizer: "simple" | "porter",
    private readonly columns: readonly TextColumn<Item>[],
    private readonly items: readonly Item[],
  ) {}

  /** The items that have any of the terms, best first. */
  withAnyOf(terms: readonly string[]): Hit<Item>[] {
    const query = [...new Set(terms)]
      .filter(Boolean)
      .slice(0, MAX_QUERY_TERMS)
      .map((term) => `"${term}"`)
      .join(" OR ");
    if (this.items.length === 0 || query === "") return [];
    if (!this.filled) this.fill();
    const { table } = this;
    const sql = `SELECT docid, matchinfo(${table}, 'pnalx') AS info FROM ${table} WHERE ${table} MATCH ?`;
    return queryRows<{ docid: number; info: Uint8Array }>(this.database, sql, [query])
      .map(({ docid, info }) => ({ item: this.items[docid] as Item, rank: this.rank(info) }))
      .sort((a, b) => b.rank - a.rank);
  }

  private fill(): void {
    const { database, table, columns } = this;
    const names = columns.map(({ name }) => name).join(", ");
    database.run(`CREATE VIRTUAL TABLE ${table} USING fts4(content="", ${names}, tokenize=${this.tokenizer})`);
    insertRows(
      database,
      `INSERT INTO ${table} (docid, ${names}) VALUES (?${", ?".repeat(columns.length)})`,
      this.items.map((item, id) => [id, ...columns.map(({ termsOf }) => termsOf(item).join(" "))]),
    );
    this.filled = true;
  }

  /** BM25, squeezed under 1. `info` holds phrases, rows, average lengths, lengths, then three counts a phrase and column. */
  private rank(info: Uint8Array): number {
    const numbers = new Uint32Array(info.slice().buffer);
    const at = (index: number): number => numbers[index] ?? 0;
    const width = this.columns.length;
    let score = 0;
    for (let phrase = 0; phrase < at(0); phrase++) {
      for (const [column, { weight }] of this.columns.entries()) {
        const counts = 2 + 2 * width + 3 * (phrase * width + column);
        const [hits, rowsWithHits] = [at(counts), at(counts + 2)];
        const rarity = Math.log(1 + (at(1) - rowsWithHits + 0.5) / (rowsWithHits + 0.5));
        const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * at(2 + width + column)) / (at(2 + column) || 1);
        score += (weight * rarity * hits * (SATURATION + 1)) / (hits + SATURATION * length);
      }
    }
    return score / (score + 3);
  }
}
