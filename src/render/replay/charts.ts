import { LEVELS, type Level } from "../../model/level.js";
import type { Estimate } from "../../model/replay.js";
import { html, type Markup } from "../html/markup.js";

// Each chart is one row of a table that also gives its figures, so it is hidden from screen readers.
// Lengths are percentages of the cell, which fits any width without a script.

function length(share: number): string {
  return `${(share * 100).toFixed(2)}%`;
}

function chart(shapes: Markup | Markup[]): Markup {
  return html`<svg class="chart" aria-hidden="true">${shapes}</svg>`;
}

/** The levels side by side, from low to critical. @param whole The count that would fill the cell. */
export function levelBar(counts: Partial<Record<Level, number>>, whole: number): Markup {
  let start = 0;
  return chart(
    LEVELS.flatMap((level) => {
      const share = (counts[level] ?? 0) / whole;
      start += share;
      return share > 0
        ? [html`<rect data-level="${level}" x="${length(start - share)}" width="${length(share)}" height="100%"/>`]
        : [];
    }),
  );
}

/** A dot with its confidence interval, on a scale from 0 to 1. @param mark Where to draw a line to compare with. */
export function intervalPlot(estimate: Estimate | null, mark?: number): Markup {
  if (!estimate) return html``;
  const { value, low, high } = estimate;
  return chart(html`<line class="axis" x1="0" x2="100%" y1="50%" y2="50%"/>
${mark !== undefined && html`<line class="mark" x1="${length(mark)}" x2="${length(mark)}" y1="-40%" y2="140%"/>`}
<line class="range" x1="${length(low)}" x2="${length(high)}" y1="50%" y2="50%"/><circle cx="${length(value)}" cy="50%" r="5"/>`);
}
