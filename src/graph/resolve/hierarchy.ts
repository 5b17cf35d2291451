import { lastName } from "../../languages/expression.js";
import { remember } from "../../model/collections.js";
import { CONSTRUCTOR, type Entity } from "../../source/entity.js";
import { isPrelude } from "../../source/prelude.js";
import type { Memo } from "./recursion.js";
import type { Resolver } from "./resolver.js";
import { type Generics, type Instance, namedIn, optionsOf, type TypeArgument, type Value } from "./value.js";

/** What a type is made of, what it inherits, and what it implements. */
export class Hierarchy {
  private readonly parts: Memo<Entity, readonly Entity[]> = new Map();
  private readonly wholes: Memo<Entity, Entity> = new Map();
  private readonly ancestors: Memo<Entity, ReadonlySet<Entity>> = new Map();
  private readonly namesakes = new Map<string, Map<Entity, Entity[]>>();

  constructor(private readonly resolver: Resolver) {}

  /** The one entity that stands for a type which is declared in parts. */
  wholeOf(part: Entity): Entity {
    const target = part.definition.extends;
    if (!target) return part;
    return this.resolver.recursion.answer(this.wholes, part, part, () => {
      const found = namedIn(this.resolver.lookUpType(target, this.resolver.frameOf(part.file)))[0]?.entity;
      if (!found?.definition.value) return found ?? part;
      const aliased = this.resolver.instanceOf(this.resolver.named(found), []);
      return aliased.is === "instance" ? aliased.type : found;
    });
  }

  /** The type that a member belongs to. */
  ownerOf(member: Entity): Entity | undefined {
    if (member.definition.extends) return this.wholeOf(member);
    return member.parent?.parent ? this.wholeOf(member.parent) : undefined;
  }

  /** The type, then whatever extends it: other declarations, `impl` blocks, and methods that stand alone. */
  partsOf(type: Entity): readonly Entity[] {
    return this.resolver.recursion.answer(this.parts, type, [type], () => {
      const { project } = this.resolver;
      const isBuiltIn = isPrelude(type.file);
      const elsewhere = isBuiltIn ? [] : project.modules.extenders?.(type.file.path, type.definition);
      const files = new Set([type.file, ...(elsewhere ?? []).flatMap((path) => project.file(path) ?? [])]);
      const extendsType = (entity: Entity): boolean => {
        const target = entity.definition.extends;
        if (!target || entity === type || lastName(target, entity.file.facts.definitions) !== type.name) return false;
        return this.wholeOf(entity) === type;
      };
      const preludes = isBuiltIn && type.isTopLevel ? project.preludes.filter((other) => other !== type.file) : [];
      const namesakes = preludes.flatMap(({ module }) => module.membersNamed(type.name));
      return [type, ...[...files].flatMap((file) => file.entities.filter(extendsType)), ...namesakes];
    });
  }

  genericsOf(part: Entity, typeArguments: readonly TypeArgument[]): Generics | undefined {
    const names = part.definition.typeParameters?.slice(0, typeArguments.length);
    return names?.length ? new Map(names.map((name, at) => [name, typeArguments[at] as TypeArgument])) : undefined;
  }

  /** The values whose members an instance inherits. An object with members of its own inherits from its value. */
  basesOf(instance: Instance, depth: number): Value[] {
    return this.partsOf(instance.type).flatMap((part) => {
      const { bases = [], value } = part.definition;
      if (part.isCallable || (bases.length === 0 && !value)) return [];
      const frame = this.resolver.frameOf(part.file, depth, this.genericsOf(part, instance.typeArguments));
      return [...bases, ...(value ? [value] : [])].flatMap((base) => optionsOf(this.resolver.read(base, frame)));
    });
  }

  /** The type itself and all that it names as bases, at any distance. */
  ancestorsOf(type: Entity): ReadonlySet<Entity> {
    return this.resolver.recursion.answer(this.ancestors, type, new Set([type]), () => {
      const bases = this.basesOf({ is: "instance", type, typeArguments: [] }, 0);
      return new Set([
        type,
        ...bases.flatMap((base) => (base.is === "instance" ? [...this.ancestorsOf(base.type)] : [])),
      ]);
    });
  }

  isSubtype(type: Entity, of: Entity): boolean {
    if (this.ancestorsOf(type).has(of)) return true;
    return Boolean(of.definition.structural) && this.resolver.conformance.conforms(type, of);
  }

  /** The members of this name in the type and in all that name it as a base. It parses every file with the name. */
  membersBelow(type: Entity, name: string): readonly Entity[] {
    const byAncestor = remember(this.namesakes, name, () => {
      const members = new Map<Entity, Entity[]>();
      for (const member of this.resolver.project.entitiesNamed(name)) {
        const owner = this.ownerOf(member);
        for (const ancestor of owner ? this.ancestorsOf(owner) : []) remember(members, ancestor, () => []).push(member);
      }
      return members;
    });
    return byAncestor.get(type) ?? [];
  }

  /** Its own, or those of the nearest base that it names directly. */
  constructorsOf(type: Entity, seen = new Set<Entity>()): readonly Entity[] {
    if (seen.has(type)) return [];
    seen.add(type);
    const own = this.partsOf(this.wholeOf(type)).flatMap((part) => part.membersNamed(CONSTRUCTOR));
    if (own.length > 0) return own;
    for (const base of type.definition.bases ?? []) {
      if (base.op !== "instance") continue;
      for (const { entity, indirect } of namedIn(
        this.resolver.lookUpType(base.type, this.resolver.frameOf(type.file)),
      )) {
        const inherited = entity.kind === "class" && !indirect ? this.constructorsOf(entity, seen) : [];
        if (inherited.length > 0) return inherited;
      }
    }
    return [];
  }
}

export function sameArity(a: Entity, b: Entity): boolean {
  return a.definition.signature?.parameters.length === b.definition.signature?.parameters.length;
}
