import type { Palette } from "./palette.js";
import { displayWidth, wrap } from "./safe-text.js";

export interface Column {
  title: string;
  align?: "left" | "right";
}

const GAP = "  ";

/** Aligned lines, the titles first. Cells may be coloured, and must already be safe text. */
export function table(columns: readonly Column[], rows: readonly (readonly string[])[], palette: Palette): string[] {
  const all = [columns.map(({ title }) => palette.faint(title)), ...rows];
  const widths = columns.map((_, index) => widest(all.map((row) => row[index] ?? "")));
  return all.map((row) =>
    columns
      .map(({ align }, index) => padded(row[index] ?? "", widths[index] ?? 0, align))
      .join(GAP)
      .trimEnd(),
  );
}

/** Labels in one column, and beside each its items, wrapped to `width`. */
export function labelledList(entries: readonly { label: string; items: readonly string[] }[], width: number): string[] {
  const margin = widest(entries.map(({ label }) => label));
  const room = Math.max(20, width - margin - GAP.length);
  return entries.flatMap(({ label, items }) =>
    items
      .flatMap((item) =>
        items.length === 1 ? wrap(item, room) : wrap(item, room - 2).map((line, at) => `${at ? " " : "-"} ${line}`),
      )
      .map((line, at) => padded(at ? "" : label, margin) + GAP + line),
  );
}

export function widest(texts: readonly string[]): number {
  return texts.reduce((width, text) => Math.max(width, displayWidth(text)), 0);
}

function padded(text: string, width: number, align: Column["align"] = "left"): string {
  const spaces = " ".repeat(Math.max(0, width - displayWidth(text)));
  return align === "left" ? text + spaces : spaces + text;
}

/** The whole output: a blank line between the blocks that have any lines. */
export function joinBlocks(blocks: readonly (readonly string[])[]): string {
  return `${blocks.flatMap((lines) => (lines.length > 0 ? [lines.join("\n")] : [])).join("\n\n")}\n`;
}
