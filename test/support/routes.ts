import type { Route } from "../../src/graph/routes/route.js";
import { listRoutes } from "../../src/graph/routes/routes.js";
import { CallGraph } from "../../src/graph/walk/call-graph.js";
import { storeWholeGraph } from "../../src/graph/walk/whole-graph.js";
import { GraphStore } from "../../src/store/graph-store.js";
import { commitCodebase } from "./codebase.js";
import type { Files } from "./repository.js";

/** `POST /api/send [auth, limit(5)] -> send`. A path that is known only in part is followed by `(part)`. */
export function describeRoute({ name, partial, middleware, handler }: Route) {
  const around = middleware.map((one) => (one.name || "<inline>") + (one.arguments ? `(${one.arguments})` : ""));
  const parts = [
    name,
    partial && "(part)",
    around.length > 0 && `[${around.join(", ")}]`,
    handler && `-> ${handler.qualifiedName}`,
  ];
  return parts.filter(Boolean).join(" ");
}

/** The joined routes of the files, described and sorted. */
export async function routesIn(files: Files) {
  const open = await commitCodebase(files);
  return listRoutes(await open())
    .map(describeRoute)
    .sort();
}

/** The ids of a symbol's direct callers, found on demand and in the whole graph. */
export async function callersIn(files: Files, id: string) {
  const open = await commitCodebase(files);
  const [codebase, partial, whole] = await Promise.all([open(), GraphStore.open(), GraphStore.open()]);
  const symbols = codebase.file(id.slice(0, id.indexOf("#")))?.symbols.filter((symbol) => symbol.id === id) ?? [];
  const { callers } = new CallGraph(codebase, partial).walk(symbols, { depth: 1 });
  storeWholeGraph(await open(), whole);
  const inWholeGraph = whole.callersOf([id], { typeUses: true }).map((caller) => caller.id);
  partial.close();
  whole.close();
  return { onDemand: callers.map(({ symbol }) => symbol.id), inWholeGraph };
}
