import type { RouteFact } from "../../languages/routing.js";
import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import { sameArity } from "../resolve/hierarchy.js";
import type { Resolver } from "../resolve/resolver.js";
import type { UseSearch } from "../search/use-search.js";
import type { Endpoint } from "./endpoints.js";
import { joinPaths, NO_PATH, type Path, readPath } from "./paths.js";
import type { RoutingFiles } from "./routing-files.js";

/** The type and its bases, bases first, each with all its parts. */
export function lineageOf({ hierarchy }: Resolver, type: Entity | undefined): Entity[] {
  const ancestors = type?.isType ? [...hierarchy.ancestorsOf(hierarchy.wholeOf(type))].reverse() : [];
  return ancestors.flatMap((ancestor) => hierarchy.partsOf(ancestor)).filter(({ isType }) => isType);
}

/** Gives a route that a method declares to each class that serves it: its own, or those that inherit it. */
export class Controllers {
  private readonly heirs = new Map<Entity, Entity[]>();

  constructor(
    private readonly search: UseSearch,
    private readonly files: RoutingFiles,
  ) {}

  endpointsOf(endpoint: Endpoint, fact: RouteFact): Endpoint[] {
    const { handler: declared } = endpoint;
    if (!fact.controller || !declared?.parent) return [endpoint];
    return this.classesServing(declared.parent).flatMap((owner) => {
      const overrides = this.overridesOf(declared, owner);
      if (overrides.some((override) => this.hasOwnRoute(override))) return [];
      const handler = overrides.at(-1) ?? declared;
      return this.prefixesOf(owner, declared, fact).map((prefix) => {
        const path = this.withTokens(joinPaths(prefix, endpoint.path), owner);
        return { ...endpoint, path, owner, handler, declared };
      });
    });
  }

  /** The type and all that inherit from it. */
  familyOf(type: Entity): Entity[] {
    const family = new Set([type]);
    for (const member of family) for (const heir of this.heirsOf(member)) family.add(heir);
    return [...family];
  }

  /** With no class in sight to serve its routes, the type that declares them stands in. */
  private classesServing(type: Entity): Entity[] {
    const classes = this.familyOf(type).filter(({ kind }) => kind === "class");
    const marked = classes.filter(({ definition: { controller } }) => controller && !controller.abstract);
    const plain = classes.filter((entity) => !entity.definition.controller && this.heirsOf(entity).length === 0);
    return [marked, plain].find((found) => found.length > 0) ?? [type];
  }

  /** Those of the nearest class that has any. */
  private prefixesOf(owner: Entity, declared: Entity, { controller, absolute }: RouteFact): Path[] {
    const { resolver } = this.search;
    const giver = lineageOf(resolver, owner).findLast(({ definition }) => definition.controller?.prefixes.length);
    if (absolute) return [NO_PATH];
    if (!giver) return [{ ...NO_PATH, text: controller?.defaultPath ?? "" }];
    const prefixes = (giver.definition.controller?.prefixes ?? []).map((it) => readPath(resolver, it, giver.file));
    const position = controller?.prefix ?? 0;
    if (giver === declared.parent) return prefixes.slice(position, position + 1);
    return position === 0 ? prefixes : [];
  }

  private withTokens(path: Path, owner: Entity): Path {
    const { resolver } = this.search;
    const lineage = lineageOf(resolver, owner);
    const text = path.text.replace(/\[\w+\]/g, (written) => {
      const tokenIn = ({ definition }: Entity) => definition.controller?.tokens?.[written.toLowerCase()];
      const giver = lineage.findLast((type) => tokenIn(type)?.length) ?? lineage.find(tokenIn);
      return giver ? readPath(resolver, tokenIn(giver), giver.file).text : written;
    });
    return joinPaths({ ...path, text });
  }

  private overridesOf(declared: Entity, owner: Entity): Entity[] {
    const { resolver } = this.search;
    const above = lineageOf(resolver, declared.parent);
    return lineageOf(resolver, owner)
      .filter((type) => !above.includes(type))
      .flatMap((type) => type.membersNamed(declared.name))
      .filter((method) => sameArity(method, declared));
  }

  private hasOwnRoute({ file, index }: Entity): boolean {
    return this.files
      .factsOf(file)
      .some((fact) => fact.kind === "route" && fact.handler?.op === "definition" && fact.handler.index === index);
  }

  private heirsOf(type: Entity): Entity[] {
    const { search } = this;
    return remember(this.heirs, type, () =>
      search
        .usesOf(search.resolver.hierarchy.wholeOf(type), "production")
        .uses.filter(({ reference }) => reference.kind === "inherit")
        .map(({ file, reference }) => file.symbolAt(reference.offset))
        .filter((heir) => heir.isType && !heir.isTest),
    );
  }
}
