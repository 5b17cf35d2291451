import { ANY_MEMBER, DEFAULT_EXPORT, isMadeUp } from "../../languages/expression.js";
import type { Entity } from "../../source/entity.js";
import { isPrelude } from "../../source/prelude.js";
import type { Resolver } from "./resolver.js";
import {
  type Frame,
  type Instance,
  isKnown,
  MISSING,
  mapOptions,
  type Named,
  namedIn,
  OUTSIDE,
  optionsOf,
  UNKNOWN,
  unite,
  type Value,
} from "./value.js";

/** Which definitions of a name will do. The search goes on to the bases when none does. */
export type Accept = (entity: Entity) => boolean;

export const ANY: Accept = () => true;

interface Search {
  name: string;
  accept: Accept;
  depth: number;
  /** Undefined when the member is taken from the class rather than from an instance. */
  receiver: Instance | undefined;
  /** What `self` means in the member. */
  self: Value;
  seen: Set<unknown>;
}

/** Finds a member on any kind of value. */
export class Members {
  constructor(private readonly resolver: Resolver) {}

  of(owner: Value, name: string, depth: number, accept: Accept = ANY): Value {
    return this.on(owner, { name, accept, depth, receiver: undefined, self: owner, seen: new Set() });
  }

  /** A member named without a receiver, from inside its type. */
  ofEnclosing(scope: Entity, name: string, frame: Frame, accept: Accept): Value {
    const { hierarchy } = this.resolver;
    const type = hierarchy.wholeOf(scope);
    const declared: Instance = { is: "instance", type, typeArguments: [] };
    return scope.isCallable ? MISSING : this.of(declared, name, frame.depth, accept);
  }

  private on(owner: Value, search: Search): Value {
    switch (owner.is) {
      case "union":
        return mapOptions(owner, (option) => this.on(option, { ...search, seen: new Set(search.seen) }));
      case "instance": {
        const self = owner.isSuper ? { ...owner, isSuper: false } : owner;
        return this.onInstance(owner, { ...search, receiver: owner, self });
      }
      case "class":
        return mapOptions(owner.of, (self) => this.inherited(self, { ...search, receiver: undefined, self }));
      case "named":
        return this.onDefinition(owner, search);
      case "record":
        return this.onRecord(owner, search);
      case "module":
        return this.onModule(owner, search);
      case "prelude": {
        // The standard library's own nesting is not modelled: any unknown name is one more of its modules.
        const found = this.resolver.names.inPrelude(search.name);
        return isKnown(found) ? found : owner;
      }
      case "missing":
      case "unknown":
        return owner;
      default:
        return OUTSIDE;
    }
  }

  private onModule(owner: Extract<Value, { is: "module" }>, search: Search): Value {
    const { names, project } = this.resolver;
    const found = names.inModule(owner.module, search.name);
    if (isKnown(found) || !project.platform.defaultExports || search.seen.has(owner.module.id)) return found;
    // `module.exports = service` makes the service's members the module's.
    search.seen.add(owner.module.id);
    const whole = search.name === DEFAULT_EXPORT ? MISSING : names.defaultOf(owner.module);
    const inWhole = isKnown(whole) ? this.on(whole, search) : MISSING;
    return isKnown(inWhole) ? inWhole : found;
  }

  private onDefinition(owner: Named, search: Search): Value {
    const { entity } = owner;
    if (search.seen.has(owner.entity)) return MISSING;
    if (entity.kind === "namespace") return this.resolver.names.inScope(entity, search.name, "outside");
    if (entity.isType || entity.kind === "extension") {
      return this.on({ is: "class", of: this.resolver.instanceOf(owner, []) }, search);
    }
    const content = this.resolver.contentOf(owner);
    if (content.is !== "named" || content.entity !== entity) {
      if (content.is !== "instance" || content.type !== entity) search.seen.add(entity);
      return this.on(content.is === "missing" ? OUTSIDE : content, search);
    }
    const own = this.onInstance({ is: "instance", type: entity, typeArguments: [] }, search);
    return isKnown(own) ? own : OUTSIDE;
  }

  private onRecord(owner: Extract<Value, { is: "record" }>, search: Search): Value {
    const { fields, rest = [] } = owner.expr;
    const field = fields.get(search.name);
    if (field) return heldAs(search.name, this.resolver.evaluate(field, owner.frame));
    if (search.seen.has(owner.expr)) return MISSING;
    search.seen.add(owner.expr);
    const found = rest.map((part) => this.on(this.resolver.read(part, owner.frame), search));
    const any = !isMadeUp(search.name) && fields.get(ANY_MEMBER);
    return found.find(isKnown) ?? (any ? this.resolver.read(any, owner.frame) : UNKNOWN);
  }

  private inherited(base: Value, search: Search): Value {
    if (base.is === "instance") return this.onInstance(base, search);
    return base.is === "missing" ? OUTSIDE : this.on(base, search);
  }

  private onInstance(instance: Instance, search: Search): Value {
    const { type } = instance;
    if (search.seen.has(type)) return MISSING;
    search.seen.add(type);
    const shared = this.inCompanion(type, search);
    if (isKnown(shared) && !search.receiver) return shared;
    const own = instance.isSuper ? [] : this.declared(instance, search);
    if (own.length > 0) return unite(own);
    const inBases = this.resolver.hierarchy.basesOf(instance, search.depth).map((base) => this.inherited(base, search));
    const found = search.receiver ? inBases : [...this.inStaticBases(type, search), ...inBases];
    if (shared.is !== "missing") found.push(shared);
    const known = found.filter(isKnown);
    if (known.length > 0) return this.mostDerived(known);
    if (type.membersNamed(ANY_MEMBER).length > 0 && !isMadeUp(search.name))
      return unite(this.declared(instance, { ...search, name: ANY_MEMBER }));
    if (this.resolver.hierarchy.partsOf(type).some((part) => part.definition.open)) return UNKNOWN;
    return isPrelude(type.file) ? OUTSIDE : unite(found);
  }

  private inStaticBases(type: Entity, search: Search): Value[] {
    const { resolver } = this;
    if (!resolver.project.platform.separateStatics) return [];
    return resolver.hierarchy.partsOf(type).flatMap(({ definition: { staticBases = [] }, file }) => {
      const bases = staticBases.flatMap((base) => optionsOf(resolver.read(base, resolver.frameOf(file))));
      return bases.map((base) => (base.is === "instance" ? this.on(base, { ...search, seen: new Set() }) : OUTSIDE));
    });
  }

  private inCompanion({ file, definition }: Entity, search: Search): Value {
    const type = definition.companion === undefined ? undefined : file.entities[definition.companion];
    if (!type) return MISSING;
    return this.onInstance({ is: "instance", type, typeArguments: [] }, { ...search, seen: new Set(search.seen) });
  }

  private declared(instance: Instance, search: Search): Named[] {
    const { hierarchy } = this.resolver;
    const { name, receiver } = search;
    const { separateStatics } = this.resolver.project.platform;
    const isOnSide = ({ definition }: Entity): boolean => Boolean(definition.static) === !receiver;
    const accept: Accept = separateStatics ? (entity) => isOnSide(entity) && search.accept(entity) : search.accept;
    const from = (part: Entity): Named[] => {
      const standsAlone = part !== instance.type && part.kind === "method";
      const entities = standsAlone ? (part.name === name ? [part] : []) : part.membersKnownAs(name);
      return entities.filter(accept).map((entity) => {
        const generics = hierarchy.genericsOf(part, instance.typeArguments);
        const isDeclaredSelf = search.self.is === "instance" && search.self.type === instance.type && !generics;
        const frame = this.resolver.frameOf(
          part.file,
          search.depth,
          generics,
          isDeclaredSelf ? undefined : search.self,
        );
        return { is: "named", entity, frame, receiver };
      });
    };
    // The other parts cost a search, and only overloads can add to what the type itself declares.
    const inType = this.resolver.project.platform.overloads ? [] : from(instance.type);
    const all = inType.length > 0 ? inType : hierarchy.partsOf(instance.type).flatMap(from);
    if (this.resolver.project.platform.overloads) return all;
    if (all.some(({ entity }) => entity.isInherent)) return all.filter(({ entity }) => entity.isInherent);
    const sameSide = all.filter(({ entity }) => isOnSide(entity));
    return sameSide.length > 0 ? sameSide : all;
  }

  /** In a diamond, an override on a later branch wins over the shared base found through an earlier one. */
  private mostDerived(found: Value[]): Value {
    const { hierarchy } = this.resolver;
    const ownerOf = (value: Value): Entity | undefined => {
      const entity = namedIn(value)[0]?.entity;
      return entity && hierarchy.ownerOf(entity);
    };
    return found.reduce((best, next) => {
      const [bestOwner, nextOwner] = [ownerOf(best), ownerOf(next)];
      return bestOwner && nextOwner && hierarchy.ancestorsOf(nextOwner).has(bestOwner) ? next : best;
    });
  }
}

/** A definition kept in a field still counts as called through it when the field has its name: `{ save }`. */
export function heldAs(name: string, value: Value): Value {
  return mapOptions(value, (option) => {
    if (option.is === "missing") return OUTSIDE;
    return option.is === "named" ? { ...option, indirect: option.entity.name !== name } : option;
  });
}
