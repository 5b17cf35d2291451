import type { ChangedSymbol } from "../../model/report.js";
import type { Phrase } from "../content/phrase.js";
import type { Places } from "../content/places.js";
import type { LabelledList } from "../content/sections.js";
import { symbolGrid } from "../content/symbol-table.js";
import { cell, inline } from "./inline.js";

export function paragraphs(blocks: readonly string[]): string {
  return blocks.filter((block) => block !== "").join("\n\n");
}

export function bullets(items: readonly Phrase[]): string {
  return items.map((item) => `- ${inline(item)}`).join("\n");
}

export function list({ label, items }: LabelledList): string {
  const [only] = items;
  return only && items.length === 1 ? `**${label}:** ${inline(only)}` : `**${label}:**\n${bullets(items)}`;
}

export function lists(all: readonly LabelledList[]): string {
  return paragraphs(all.map(list));
}

/** `summary` is HTML, so it takes only our own words. */
export function fold(summary: string, body: string): string {
  return body && `<details><summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

/** The score that sets the change's own is in bold. */
export function symbolTable(symbols: readonly ChangedSymbol[], places: Places): string {
  if (symbols.length === 0) return "";
  const { score, symbols: all } = places.report;
  const grid = symbolGrid(symbols, places);
  const rows = grid.rows.map((row, index) => {
    const cells = row.map(cell);
    return score > 0 && symbols[index] === all[0] ? cells.with(-1, `**${cells.at(-1)}**`) : cells;
  });
  const rule = grid.titles.map(() => "---").with(-1, "--:");
  return [grid.titles, rule, ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}
