import type { Codebase } from "../../../graph/codebase.js";
import type { Route } from "../../../graph/routes/route.js";
import { routeTableOf } from "../../../graph/routes/route-table.js";
import type { Entity } from "../../../source/entity.js";
import { declarationOf, declaredFields, serialisationOf } from "./declared.js";
import { listsFields } from "./listed.js";

/** A route that takes or returns a type. */
export interface Exposure {
  route: Route;
  takes: boolean;
  /** The type as the route meets it: the one asked about, or a subclass of it. */
  type: Entity;
}

const MAX_HOPS = 3;
const MAX_SYMBOLS = 200;

const READS_REQUEST = /parse|decode|bind|valid|\bbody\b|\breq(?:uest)?\b|payload|serializer_class|\bdata=/i;
const WRITES_RESPONSE = /\bres(?:ponse)?\b|Response\b|json|\bOk\(|Serializer\(|\.dump\(/i;
const DECLARES_RESPONSE = /response_model|marshal_with|\bresponses?\s*[=:(]|ResponseType|Produces\b|\.output\(/;
const INJECTED = /^[^,\n]*\bDepends\(\s*\w/;

/** Follows a type through those that hold or extend it, to the handlers that name one of them. */
export function exposuresOf(start: Entity, codebase: Codebase): Exposure[] {
  const search = codebase.searchFor(start.file);
  const found = routesOf(start, codebase).map((route) => ({ route, takes: true, type: start }));
  const queue = new Map([[start, { type: start, hops: 0 }]]);
  for (const [symbol, { type, hops }] of queue) {
    if (queue.size > MAX_SYMBOLS || symbol.kind === "route" || (symbol === start && symbol.isCallable)) continue;
    for (const { file, reference } of search.usesOf(symbol, "production").uses) {
      if (reference.kind === "import") continue;
      const user = file.symbolAt(reference.offset);
      const routes = routesOf(user, codebase);
      const role = routes.length > 0 ? roleIn(user, reference.offset, symbol) : undefined;
      if (role) found.push(...routes.map((route) => ({ route, takes: role === "takes", type })));
      const holder =
        routes.length === 0 && hops < MAX_HOPS ? holderOf(user, reference.offset, symbol, codebase) : undefined;
      const isHeir = reference.kind === "inherit" && symbol === type;
      if (holder && !queue.has(holder)) queue.set(holder, { type: isHeir ? holder : type, hops: hops + 1 });
    }
  }
  return found;
}

function routesOf(symbol: Entity, codebase: Codebase): Route[] {
  if (/\.(?:[jt]sx|vue|svelte)$/.test(symbol.file.path) || symbol.kind === "module") return [];
  const search = codebase.searchFor(symbol.file);
  const table = routeTableOf(search);
  const owner = symbol.parent?.isType ? symbol.parent : symbol;
  const naming = table.files.declaring.filter(
    (file) => file === symbol.file || search.project.mentions(file.path, owner.name),
  );
  const serves = (route: Route): boolean =>
    route.symbol === symbol ||
    route.handler === symbol ||
    route.view === symbol ||
    (route.view === owner && /serializer/.test(symbol.name));
  return naming.flatMap((file) => table.declaredIn(file)).filter(serves);
}

/** The type or schema that holds a value of it. Where handlers name no types, also a function that returns one. */
function holderOf(user: Entity, offset: number, held: Entity, codebase: Codebase): Entity | undefined {
  if (held.isCallable) return undefined;
  if (user.kind === "variable") return listsFields(user) ? user : undefined;
  const isProperty = user.kind === "method" && !user.definition.signature;
  const type = isProperty ? user.parent : user;
  if (type?.isType) {
    const member = type.file.entities.findLast(
      ({ parent, definition }) => parent === type && definition.start <= offset && offset < definition.end,
    );
    const isLeftOut = member && !serialisationOf(type).nameOf(declarationOf(member), member.name);
    return !isLeftOut && declaredFields(type, codebase) ? type : undefined;
  }
  return serialisationOf(user).isReturnedByHelpers && placeInSignature(user, offset) === "returns" ? user : undefined;
}

function roleIn(handler: Entity, offset: number, named: Entity): "takes" | "returns" | undefined {
  const { text } = handler.file.source;
  if (INJECTED.test(text.slice(offset, offset + 200))) return undefined;
  const place = placeInSignature(handler, offset);
  if (place) return place;
  const line = text.slice(text.lastIndexOf("\n", offset) + 1, text.indexOf("\n", offset));
  if (named.isCallable) return returnsResult(line, declarationOf(handler)) ? "returns" : undefined;
  if (DECLARES_RESPONSE.test(line)) return "returns";
  if (named.kind === "variable" || READS_REQUEST.test(line)) return "takes";
  if (serialisationOf(named).isMarked) return /Request|Input|Params/.test(named.name) ? "takes" : "returns";
  return WRITES_RESPONSE.test(line) ? "returns" : undefined;
}

/** `user, err := store.User(id)`, and later `json.OK(w, user)`. */
function returnsResult(line: string, handler: string): boolean {
  const variable = /^\s*(\w+)[\w, ]*:?=/.exec(line)?.[1];
  return (
    variable !== undefined &&
    new RegExp(`(?:json|encode|respond|render)[\\w.()]*\\(.*\\b${variable}[,)}]`, "i").test(handler)
  );
}

/** Its parameters are what it takes. Its result, and the types in its annotations, are what it returns. */
function placeInSignature(
  { file, definition, name, isCallable }: Entity,
  offset: number,
): "takes" | "returns" | undefined {
  if (!isCallable || offset >= (definition.bodyStart ?? definition.end)) return undefined;
  const before = file.source.text.slice(definition.start, offset);
  const opening = before.lastIndexOf(`${name}(`);
  if (opening < 0) return "returns";
  let depth = 0;
  for (const character of before.slice(opening)) {
    if (character === "(") depth++;
    if (character === ")" && --depth === 0) return "returns";
  }
  return "takes";
}
