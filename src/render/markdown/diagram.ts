import type { ChangedSymbol, Report } from "../../model/report.js";
import { clipStart, oneLine } from "../content/phrase.js";
import { leadingSymbols } from "../content/symbol-table.js";
import { type DiagramNode, diagramOf } from "./diagram-graph.js";

const DRAWN_SYMBOLS = 3;
const CANDIDATES = 5;
const LONGEST_LINE = 32;

/**
 * Each sets its fill and its text, so it reads the same in GitHub's light and dark themes.
 * Distance is one hue that fades, so that it cannot be taken for a risk level.
 */
const STYLES = {
  changed: "fill:#ffd866,stroke:#8a6a00,stroke-width:2px,color:#1c2128",
  broken: "fill:#c4202c,stroke:#ff9a94,stroke-width:2px,color:#ffffff",
  hop1: "fill:#0a5fc7,stroke:#6cb2ff,color:#ffffff",
  hop2: "fill:#8fc4ff,stroke:#0a5fc7,color:#1c2128",
  hop3: "fill:#cfe6ff,stroke:#0a5fc7,color:#1c2128",
  hop4: "fill:#f2f7fd,stroke:#0a5fc7,color:#1c2128",
};

const SHAPES: Record<DiagramNode["role"], [string, string]> = {
  changed: ["{{", "}}"],
  caller: ["[", "]"],
  broken: ["[", "]"],
  route: ["([", "])"],
  group: ["[[", "]]"],
};

const LEGEND = "Yellow is the change. Its callers are blue, paler with each hop. Routes are rounded.";

/** A Mermaid picture of the riskiest symbols and their callers, or nothing when they have none. */
export function renderDiagram(report: Report): string {
  const changed = report.symbols.filter(({ change }) => change !== "cosmetic");
  const { nodes, edges } = diagramOf(origins(report), new Set(changed.map(({ id }) => id)));
  if (edges.length === 0) return "";
  const used = new Set<string>(nodes.map(styleOf));
  return [
    "```mermaid",
    '%%{init: {"flowchart": {"nodeSpacing": 12, "rankSpacing": 36, "padding": 8, "wrappingWidth": 280}}}%%',
    "flowchart LR",
    ...nodes.map((node, index) => `  n${index}${shapeOf(node)}:::${styleOf(node)}`),
    ...edges.map(([used, user]) => `  n${used} --- n${user}`),
    ...Object.entries(STYLES).flatMap(([name, style]) => (used.has(name) ? [`  classDef ${name} ${style}`] : [])),
    "```",
    "",
    `<sub>${LEGEND}</sub>`,
  ].join("\n");
}

/** The riskiest symbols whose callers do not overlap, since shared callers tangle the lines. A break is always drawn. */
function origins(report: Report): ChangedSymbol[] {
  const reaching = report.symbols.filter((symbol) => symbol.callers.length + symbol.brokenCallers.length > 0);
  const drawn = new Set<string>();
  const separate = leadingSymbols({ ...report, symbols: reaching }, CANDIDATES).filter((symbol) => {
    const ids = [symbol, ...symbol.callers].map(({ id }) => id);
    if (symbol.brokenCallers.length === 0 && ids.some((id) => drawn.has(id))) return false;
    for (const id of ids) drawn.add(id);
    return true;
  });
  return leadingSymbols({ ...report, symbols: separate }, DRAWN_SYMBOLS);
}

function styleOf({ role, hop }: DiagramNode): string {
  return role === "changed" || role === "broken" ? role : `hop${Math.min(4, Math.max(1, hop))}`;
}

function shapeOf({ role, title, subtitle }: DiagramNode): string {
  const [open, close] = SHAPES[role];
  const lines = [title, subtitle].filter(Boolean).map((line) => encoded(shortened(oneLine(line))));
  return `${open}"${role === "broken" ? "✕ " : ""}${lines.join("<br>") || "?"}"${close}`;
}

/** Gives up an overload's parameters before its name, and cuts at a folder or a class where it can. */
function shortened(whole: string): string {
  const line = whole.length > LONGEST_LINE ? whole.replace(/(?<=[^\s/])\([^()]{2,}\)$/, "(…)") : whole;
  const clipped = clipStart(line, LONGEST_LINE);
  return clipped === line ? line : clipped.replace(/^…[^/.]*(?=[/.]\S{6,}$)/, "…");
}

/** Mermaid reads Markdown, HTML, icons, maths and even `direction TB` in a label. Entity codes stay text. */
function encoded(text: string): string {
  return text.replace(/[^\p{L}\p{N} ,./…]|(?<=direction) /gu, (character) => `#${character.codePointAt(0)};`);
}
