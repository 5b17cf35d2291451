import { hiddenCallersNotice } from "../../graph/blind-spots.js";
import type { CallGraph, Reached } from "../../graph/walk/call-graph.js";
import { walkCallees } from "../../graph/walk/callees.js";
import { compareText } from "../../model/collections.js";
import type { Notice } from "../../model/report.js";
import { type CodeSymbol, fileSymbol } from "../../model/symbol.js";
import type { Entity } from "../../source/entity.js";
import { routeOf } from "../blast-radius.js";
import { findSymbol, symbolsCalled } from "./lookup.js";
import type { View } from "./view.js";

export type Direction = "inbound" | "outbound" | "both";

export interface TraceStep {
  symbol: CodeSymbol;
  /** For a route, or a handler that stands for one: its method and full path. */
  route?: string;
  hop: number;
  /** The start has the direction that was asked for. */
  direction: Direction;
  /** The id of the symbol one hop nearer to the start. */
  via?: string;
}

export interface Trace {
  steps: TraceStep[];
  notices: Notice[];
}

/** Takes every id that a report can hold, so a removed symbol is traced at the merge base. */
export async function trace(view: View, name: string, direction: Direction, depth: number): Promise<Trace> {
  const wholeFile = view.change.files.map(({ path }) => fileSymbol(path, 1)).find(({ id }) => id === name);
  if (wholeFile) {
    const message = `\`${wholeFile.file}\` is not read as symbols, so its callers and callees are unknown.`;
    return { steps: [{ symbol: wholeFile, hop: 0, direction }], notices: [{ code: "not-parsed", message }] };
  }
  const graph = await view.graph();
  if (name.includes("#") && symbolsCalled(graph.codebase, name).length === 0) {
    const base = await view.baseGraph();
    const removed = symbolsCalled(base.codebase, name).find(({ id }) => id === name);
    const notice = { code: "removed", message: `\`${name}\` is removed, so this is its trace at the merge base.` };
    if (removed) return traceIn(base, removed, direction, depth, [notice]);
  }
  return traceIn(graph, findSymbol(graph.codebase, name), direction, depth, []);
}

function traceIn(graph: CallGraph, start: Entity, direction: Direction, depth: number, notices: Notice[]): Trace {
  const inbound = direction === "outbound" ? undefined : graph.walk([start], { depth });
  const outbound = direction === "inbound" ? [] : walkCallees(graph.codebase, start, depth);
  const stepsOf = (reached: readonly Reached[], towards: Direction): TraceStep[] =>
    reached.map(({ symbol, hop, via }) => ({
      symbol: symbol.symbol,
      ...routeOf(graph.codebase, symbol),
      hop,
      direction: towards,
      via: via.id,
    }));
  const steps = [...stepsOf(inbound?.callers ?? [], "inbound"), ...stepsOf(outbound, "outbound")].sort(
    (a, b) => a.hop - b.hop || compareText(a.direction, b.direction) || compareText(a.symbol.id, b.symbol.id),
  );
  return {
    steps: [{ symbol: start.symbol, ...routeOf(graph.codebase, start), hop: 0, direction }, ...steps],
    notices: [...notices, ...[...(inbound?.blind ?? [])].map(hiddenCallersNotice)],
  };
}
