export type SymbolKind = "function" | "method" | "class" | "type" | "variable" | "route" | "module" | "file";

export interface CodeSymbol {
  /** `src/search.ts#Index.hybridSearch`. Overloads add their parameters: `Gson.java#Gson.toJson(Object)`. */
  id: string;
  name: string;
  kind: SymbolKind;
  file: string;
  startLine: number;
  endLine: number;
}

/** `Index.hybridSearch`: the id without its file. */
export function qualifiedName(symbol: Pick<CodeSymbol, "id" | "file">): string {
  return symbol.id.slice(symbol.file.length + 1);
}

/** Stands for a whole file whose symbols cannot be told apart. */
export function fileSymbol(path: string, endLine: number): CodeSymbol {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return { id: `${path}#<file>`, name, kind: "file", file: path, startLine: 1, endLine };
}

export type EdgeKind = "call" | "reference" | "inherit" | "dispatch";

export interface Edge {
  from: string;
  to: string;
  kind: EdgeKind;
  line: number;
  /** Set on a `reference` that only names a type. A walk follows it from that type alone. */
  typeOnly?: true;
}

export type Proximity = "CRITICAL" | "HIGH" | "MEDIUM" | "LOW";

/** How close a caller is to a change. It orders and colours callers, and is not a risk level. */
export function proximityOf(hop: number): Proximity {
  if (hop <= 1) return "CRITICAL";
  if (hop === 2) return "HIGH";
  return hop === 3 ? "MEDIUM" : "LOW";
}
