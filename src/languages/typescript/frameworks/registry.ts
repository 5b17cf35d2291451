import type * as t from "@babel/types";
import type { Expr } from "../../expression.js";
import type { Framework } from "../../routing.js";
import type { Extractor } from "../extract/extractor.js";
import type { Place } from "../extract/place.js";
import { notePathFields } from "../routes/path-constants.js";
import type { ReadCall } from "../routes/router-calls.js";
import { readWrappedExport } from "../routes/wrapped-exports.js";
import { express } from "./express.js";
import { nestjs, readNestCall, readNestProvider } from "./nestjs.js";
import { next } from "./next.js";
import { nuxt } from "./nuxt.js";
import { reactRouter } from "./react-router.js";
import { remix } from "./remix.js";
import { sveltekit } from "./sveltekit.js";
import { readLoneProcedure, readProcedures, readRouterCall, trpc } from "./trpc.js";

export const FRAMEWORKS: readonly Framework[] = [express, nestjs, next, nuxt, reactRouter, remix, sveltekit, trpc];

/** Shows the frameworks a call whose arguments have been read. */
export function noteCall(x: Extractor, call: ReadCall): void {
  x.routes.read(call);
  readNestCall(x, call);
  readRouterCall(x, call);
}

/** Shows them an object literal that has been read. */
export function noteObject(x: Extractor, node: t.ObjectExpression, record: Expr, place: Place): void {
  notePathFields(node, record);
  readNestProvider(x, node, place);
  readProcedures(x, node, record, place);
}

/** Shows them a top-level variable that has been read. */
export function noteVariable(x: Extractor, index: number, value: t.Node, place: Place): void {
  readWrappedExport(x, index, value, place);
  readLoneProcedure(x, index, value, place);
}
