import type { Entity } from "../../source/entity.js";

/** A route as its framework serves it: one method, one full path. */
export interface Route {
  /** `POST /api/send`. */
  name: string;
  /** In upper case, or `ANY`. */
  method: string;
  /** In the framework's own syntax. A part that could not be worked out stands in angle brackets. */
  path: string;
  /** The path has such a part, or its router was not seen to be mounted on an application. */
  partial: boolean;
  /** What stands for it in the graph: a symbol of kind `route`, or the handler where its file's place makes the route. */
  symbol: Entity;
  /** Undefined for a function written in place, whose code belongs to `symbol`, and for a library's. */
  handler: Entity | undefined;
  /** The class-based view that it names, which may inherit the handler. */
  view?: Entity | undefined;
  file: string;
  line: number;
  /** In effect for this route, outermost first. */
  middleware: Middleware[];
}

/** One place that adds middleware. The routes that it wraps share the object. */
export interface Middleware {
  /** As written, without arguments. Empty for a function written in place. */
  name: string;
  /** As written, without the brackets. */
  arguments: string | undefined;
  file: string;
  line: number;
  /** Its offsets in the file. */
  start: number;
  end: number;
  /** The function or class that it is, or that makes it. */
  entity: Entity | undefined;
  /** It takes its namesakes off a route, and so is never among a finished route's middleware. */
  cancels?: boolean;
}
