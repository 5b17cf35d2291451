import type { MiddlewareFact, RouteFact, ViewTraits } from "../../languages/routing.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Resolver } from "../resolve/resolver.js";
import { namedIn } from "../resolve/value.js";
import type { MiddlewareReader } from "./middleware.js";
import { joinPaths, type Path, readPath } from "./paths.js";

/** One method and path of a route's fact, below its router. */
export interface Endpoint {
  method: string;
  path: Path;
  handler: Entity | undefined;
  /** The class that the route names, which may inherit the handler. */
  owner?: Entity | undefined;
  /** The class that the route takes its one handler from, which may inherit it. */
  namedOn?: Entity | undefined;
  /** The variable that the route names in place of its view. */
  holder?: Entity | undefined;
  /** The method of a controller that declares the route, which the handler may override. */
  declared?: Entity | undefined;
  /** The one member that the route asks for, where the class lacks it and stands for the handler. */
  action?: string | undefined;
  /** What the route puts around this member alone. */
  middleware?: readonly MiddlewareFact[] | undefined;
}

export function endpointsOf(
  fact: RouteFact,
  file: SourceFile,
  resolver: Resolver,
  reader: MiddlewareReader,
): Endpoint[] {
  const path = joinPaths(readPath(resolver, fact.path, file));
  const named = fact.handler && reader.entityOf(fact.handler, file);
  const held = named?.definition.view?.standsFor;
  const [handler, holder] = named && held ? [reader.entityOf(held, named.file), named] : [named];
  const members = handler?.isType ? membersOf(handler, fact, resolver) : [];
  if (members.length > 0) return members.map((it) => ({ ...it, path: joinPaths(path, it.path), holder }));
  const methods = (fact.methods.includes("ANY") && handler?.definition.view?.methods) || fact.methods;
  const [action, ...others] = new Set(fact.members?.map(({ name }) => name));
  const receiver = fact.handler?.op === "member" ? fact.handler.of : undefined;
  const namedOn = receiver?.op === "classOf" ? reader.entityOf(receiver, file) : undefined;
  const shared = { path, handler, holder, namedOn, action: others.length > 0 ? undefined : action };
  return methods.map((method) => ({ ...shared, method }));
}

/** The class stands for a handler that it has from a library. */
function membersOf(owner: Entity, fact: RouteFact, resolver: Resolver): Endpoint[] {
  if (!fact.members) return [];
  const lineage = [...resolver.hierarchy.ancestorsOf(owner)];
  const traits = lineage.flatMap(({ definition }) => definition.view ?? []);
  const allowed = traits.find(({ methods }) => methods)?.methods;
  const lookup = traits.find((it) => it.lookup)?.lookup ?? "pk";
  const memberNamed = (name: string): Entity | undefined =>
    namedIn(resolver.members.of({ is: "instance", type: owner, typeArguments: [] }, name, 0))[0]?.entity;
  const actionsOf = (name: string): NonNullable<ViewTraits["actions"]> =>
    memberNamed(name)?.definition.view?.actions ?? [];
  const actions = fact.withActions ? [...new Set(lineage.flatMap((type) => type.memberNames))].flatMap(actionsOf) : [];
  return [...fact.members, ...actions].flatMap(({ name, method, path = "", middleware }) => {
    const handler =
      memberNamed(name) ?? (traits.some(({ inherited }) => inherited?.includes(name)) ? owner : undefined);
    if (!handler || (allowed && !allowed.includes(method))) return [];
    return { method, path: { text: path.replace("{pk}", `{${lookup}}`), partial: false }, handler, owner, middleware };
  });
}
