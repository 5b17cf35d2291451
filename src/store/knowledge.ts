import type { Database } from "sql.js";
import type { Snapshot } from "../git/snapshot.js";
import { messageOf } from "../model/errors.js";
import type { Notice } from "../model/report.js";
import { openDatabase } from "./database.js";
import { FullTextTable } from "./full-text.js";
import { readKnowledgeFile } from "./knowledge-file.js";
import {
  type DecisionRow,
  type ErrorRow,
  type KnowledgeRows,
  type MessageRow,
  readKnowledgeRows,
} from "./knowledge-rows.js";
import { nameTermsIn, type SymbolName, termsOf } from "./symbol-names.js";

/** What the team's knowledge databases hold, taken together. */
export interface Knowledge {
  readonly decisions: readonly DecisionRow[];
  readonly notices: Notice[];
  /** False when a database, or a part of one, could not be read. */
  readonly complete: boolean;
  /** The rows that may name a symbol, best first. */
  errorsAbout(name: SymbolName): ErrorRow[];
  messagesAbout(name: SymbolName): MessageRow[];
  close(): void;
}

const PENDING_WRITES =
  "its newest rows may still be in the `-wal` file beside it (run `PRAGMA wal_checkpoint(TRUNCATE)`)";

export async function openKnowledge(base: Snapshot, root: string, paths: readonly string[]): Promise<Knowledge> {
  const contents: KnowledgeRows[] = [];
  const notices: Notice[] = [];
  for (const file of new Set(paths)) {
    const report = (outcome: string, cause: string): void => {
      const message = `The knowledge database \`${file}\` ${outcome}: ${cause}.`;
      notices.push({ code: "knowledge-unreadable", message, file });
    };
    try {
      const { bytes, hasPendingWrites } = await readKnowledgeFile(base, root, file);
      const rows = await readKnowledgeRows(file, bytes);
      contents.push(rows);
      for (const fault of rows.faults) report("was not read in full", fault);
      if (hasPendingWrites) report("was not read in full", PENDING_WRITES);
    } catch (error) {
      report("was not read", messageOf(error));
    }
  }

  const database = contents.length > 0 ? await openDatabase() : undefined;
  const errors = contents.flatMap((rows) => rows.errors);
  const messages = contents.flatMap((rows) => rows.messages);
  return {
    decisions: contents.flatMap((rows) => rows.decisions),
    notices,
    complete: notices.length === 0,
    errorsAbout: nameSearch(database, "error_solutions", errors, errorText),
    messagesAbout: nameSearch(database, "messages", messages, ({ content }) => content),
    close: () => database?.close(),
  };
}

export function errorText({ errorType = "", context = "", solution }: ErrorRow): string {
  return `${errorType}\n${context}\n${solution}`;
}

function nameSearch<Row>(
  database: Database | undefined,
  tableName: string,
  rows: Row[],
  textOf: (row: Row) => string,
): (name: SymbolName) => Row[] {
  const column = { name: "names", weight: 1, termsOf: (row: Row) => nameTermsIn(textOf(row)) };
  const table = database && new FullTextTable(database, tableName, "simple", [column], rows);
  return (name) => table?.withAnyOf(termsOf(name)).map(({ item }) => item) ?? [];
}
