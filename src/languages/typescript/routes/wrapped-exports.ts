import type * as t from "@babel/types";
import { definition } from "../../expression.js";
import { addRouting } from "../../toolkit/routes/routing-facts.js";
import type { Extractor } from "../extract/extractor.js";
import type { Place } from "../extract/place.js";
import { startOf } from "../syntax/nodes.js";
import { RouteArguments } from "./arguments.js";
import { HTTP_METHODS } from "./file-routes.js";

/** The names under which a file gives its handlers to a framework. */
const HANDLERS = new Set([...HTTP_METHODS, "default", "loader", "action", "load"]);

/** Calls that only give a handler its type. */
const DECLARES_HANDLER = /^(?:define[A-Z]\w*|eventHandler)$/;

/** In `export const POST = withAuth(handler)`, the call is middleware of whichever route the export serves. */
export function readWrappedExport(x: Extractor, index: number, value: t.Node, place: Place): void {
  const { name, exported } = x.definitionAt(index);
  if (!exported || !HANDLERS.has(name) || value.type !== "CallExpression") return;
  const { wrappers } = new RouteArguments(x, place).unwrap(value);
  const middleware = wrappers.filter((wrapper) => !DECLARES_HANDLER.test(wrapper.name));
  if (middleware.length > 0)
    addRouting(x.facts, { kind: "use", router: definition(index), offset: startOf(value), middleware });
}
