import { UNKNOWN } from "../../languages/expression.js";
import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { Resolver } from "./resolver.js";
import { namedIn, type Value } from "./value.js";

/** Which types implement a structural interface, which none of them names. */
export class Conformance {
  private readonly known = new Map<Entity, Map<Entity, boolean>>();
  private readonly embedders = new Map<Entity, Entity[]>();

  constructor(private readonly resolver: Resolver) {}

  conforms(type: Entity, contract: Entity): boolean {
    const byType = remember(this.known, contract, () => new Map<Entity, boolean>());
    return remember(byType, type, () => {
      const parts = [...this.resolver.hierarchy.ancestorsOf(contract)];
      const wanted = parts.flatMap((part) => part.memberNames.flatMap((name) => part.membersNamed(name)));
      return wanted.every(
        (method) => !method.isCallable || this.methodsOf(type, method.name).some((own) => this.fulfils(own, method)),
      );
    });
  }

  /** Whether a type that embeds the method's owner implements the contract with this very method. */
  isPromotedInto(method: Entity, owner: Entity, contract: Entity): boolean {
    const family = new Set([owner]);
    for (const type of family) {
      for (const outer of this.embeddersOf(type)) {
        if (this.methodsOf(outer, method.name).includes(method)) family.add(outer);
      }
      if (type !== owner && this.conforms(type, contract)) return true;
    }
    return false;
  }

  /** False only when the two signatures certainly differ. */
  fulfils(method: Entity, wanted: Entity): boolean {
    const [given, asked] = [method.definition.signature, wanted.definition.signature];
    if (!given || given.parameters.length !== asked?.parameters.length) return false;
    if (method.definition.typeParameters?.length || wanted.parent?.definition.typeParameters?.length) return true;
    const [ownTypes, wantedTypes] = [given, asked].map(({ returns, parameters }) => [
      returns,
      ...parameters.map(({ value }) => value),
    ]);
    return (ownTypes ?? []).every((type, at) => {
      const own = identityOf(this.resolver.read(type, this.resolver.frameOf(method.file)));
      const other = identityOf(this.resolver.read(wantedTypes?.[at] ?? UNKNOWN, this.resolver.frameOf(wanted.file)));
      return own === undefined || other === undefined || own === other;
    });
  }

  private methodsOf(type: Entity, name: string): Entity[] {
    const found = this.resolver.members.of({ is: "instance", type, typeArguments: [] }, name, 0);
    return namedIn(found).map(({ entity }) => entity);
  }

  private embeddersOf(type: Entity): Entity[] {
    const { project, hierarchy } = this.resolver;
    return remember(this.embedders, type, () =>
      (project.modules.embedders?.(type.file.path, type.definition) ?? [])
        .flatMap((path) => project.file(path)?.entities ?? [])
        .filter((entity) => entity.kind === "class" && entity !== type && hierarchy.ancestorsOf(entity).has(type)),
    );
  }
}

/** Equal for values of one type, though also for some others. Undefined when nothing is known. */
function identityOf(value: Value): Entity | string | undefined {
  if (value.is === "instance") return value.type;
  if (value.is === "record") return `${value.expr.fields.size} fields`;
  if (value.is === "function") return `${value.expr.parameters.length} parameters`;
  return value.is === "outside" ? value.type : undefined;
}
