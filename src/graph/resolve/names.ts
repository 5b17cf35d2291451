import { DEFAULT_EXPORT } from "../../languages/expression.js";
import type { Binding, Wildcard } from "../../languages/facts.js";
import type { Module, Offer } from "../../languages/modules.js";
import { groupBy, remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Accept } from "./members.js";
import type { Memo } from "./recursion.js";
import type { Resolver } from "./resolver.js";
import { type Frame, isKnown, MISSING, mapOptions, OUTSIDE, UNKNOWN, unite, type Value } from "./value.js";

/** Who asks: code in the file or namespace itself, or code that imports it. */
type Side = "inside" | "outside";

const bindingsByName = new WeakMap<readonly Binding[], Map<string, Binding[]>>();

export function bindingsNamed(file: SourceFile, name: string): readonly Binding[] {
  const { bindings } = file.facts;
  return remember(bindingsByName, bindings, () => groupBy(bindings, (binding) => binding.name)).get(name) ?? [];
}

export function hasArity(entity: Entity, arity: number | undefined): boolean {
  return arity === undefined || !entity.isType || (entity.definition.typeParameters?.length ?? 0) === arity;
}

export function withArity(found: Value, arity: number | undefined): Value {
  if (arity === undefined) return found;
  return mapOptions(found, (option) => (option.is !== "named" || hasArity(option.entity, arity) ? option : MISSING));
}

/** Finds what a name means in a file, a namespace or a module. */
export class Names {
  private readonly inScopes = new Map<Entity, Record<Side, Memo<string, Value>>>();
  private readonly inModules = new Map<string, Memo<string, Value>>();

  constructor(private readonly resolver: Resolver) {}

  /** An unqualified name, searched from the innermost definition outwards. */
  lookUp(name: string, within: Entity | undefined, frame: Frame, accept: Accept, arity?: number): Value {
    let inheritsFromOutside = false;
    for (let scope = within; scope?.parent; scope = scope.parent) {
      const found =
        scope.kind === "namespace"
          ? this.inScope(scope, name, "inside")
          : this.resolver.members.ofEnclosing(scope, name, frame, accept);
      if (scope.kind === "namespace" ? found.is !== "missing" : isKnown(found)) return found;
      inheritsFromOutside ||= found.is !== "missing";
    }
    const inFile = this.inScope(frame.file.module, name, "inside", arity);
    if (inFile.is !== "missing") return inFile;
    const inPrelude = withArity(this.inPrelude(name), arity);
    if (isKnown(inPrelude)) return inPrelude;
    const { modules } = this.resolver.project;
    if (inheritsFromOutside || frame.file.frontend?.globals.has(name)) return OUTSIDE;
    return modules.autoImportsInto?.(frame.file.path) ? this.inOffers(name, frame.file) : MISSING;
  }

  /** All that the name means at a file's top level, nearest first, for where a nearer overload hides no other. */
  allInFile(name: string, file: SourceFile): Value[] {
    const frame = this.resolver.frameOf(file);
    const inWildcards = file.facts.wildcards.map(({ value }) =>
      mapOptions(this.resolver.evaluate(value, frame), (from) => this.inWildcard(from, name)),
    );
    return [this.inScope(file.module, name, "inside"), ...inWildcards.filter(isKnown), this.inPrelude(name)];
  }

  /** Never missing, since libraries offer names in the same way. */
  inOffers(name: string, from: SourceFile): Value {
    const offers = this.resolver.project.offers.named(name, from.path);
    return unite([OUTSIDE, ...offers.map((offer) => this.offeredBy(offer))]);
  }

  offeredBy({ path, target }: Offer): Value {
    const file = this.resolver.project.file(path);
    if (!file) return OUTSIDE;
    const exported = this.inScope(file.module, target, "outside");
    return isKnown(exported) ? exported : this.inScope(file.module, target, "inside");
  }

  inPrelude(name: string): Value {
    const inEach = this.resolver.project.preludes.map(({ module }) => module.membersNamed(name));
    // The others' types of that name are parts of the first.
    const found = inEach.find((entities) => entities.length > 0) ?? [];
    return unite(found.map((entity) => this.resolver.named(entity)));
  }

  inModule(module: Module, name: string): Value {
    const memo = remember(this.inModules, module.id, (): Memo<string, Value> => new Map());
    return this.resolver.recursion.answer(memo, name, MISSING, () => this.searchModule(module, name), UNKNOWN);
  }

  /** What the module stands for when it is used as a value. */
  defaultOf(module: Module): Value {
    return this.isDefaultExport(DEFAULT_EXPORT) ? this.inModule(module, DEFAULT_EXPORT) : MISSING;
  }

  /** Whether a module's member of this name is its default export. */
  isDefaultExport(name: string): boolean {
    return name === DEFAULT_EXPORT && this.resolver.project.platform.defaultExports === true;
  }

  /** In a file's top level or in a namespace definition. */
  inScope(scope: Entity, name: string, side: Side, arity?: number): Value {
    const memos = remember(this.inScopes, scope, () => ({ inside: new Map(), outside: new Map() }));
    return this.resolver.recursion.answer(
      memos[side],
      arity === undefined ? name : `${name} ${arity}`,
      MISSING,
      () => this.searchScope(scope, name, side, arity),
      UNKNOWN,
    );
  }

  private searchModule(module: Module, name: string): Value {
    if (module.types) {
      const { project, members } = this.resolver;
      const types = module.types(name).flatMap(({ path, index }) => project.file(path)?.entities[index] ?? []);
      const found = types.map((type) => members.of({ is: "instance", type, typeArguments: [] }, name, 0));
      return unite(found.filter(isKnown));
    }
    const found = unite(
      module.files(name).map((path) => {
        const file = this.resolver.project.file(path);
        if (!file) return OUTSIDE;
        if (!this.isDefaultExport(name) && file.source.exportsInSight && !this.resolver.project.mentions(path, name))
          return MISSING;
        if (module.namespace === undefined) return this.inScope(file.module, name, "outside");
        const declared = file.module
          .membersKnownAs(name)
          .filter(({ definition }) => (definition.namespace ?? "") === module.namespace && !definition.confined);
        return declared.length > 0
          ? unite(declared.map((entity) => this.resolver.named(entity)))
          : absentFrom(file, name);
      }),
    );
    const child = isKnown(found) ? undefined : module.child?.(name);
    return child ? { is: "module", module: child } : found;
  }

  private searchScope(scope: Entity, name: string, side: Side, arity: number | undefined): Value {
    const { file } = scope;
    const frame = this.resolver.frameOf(file);
    const shows = (binding: Wildcard): boolean =>
      binding.within === scope.index && (binding.visible === "both" || binding.visible === side);
    const isSeen = ({ definition }: Entity): boolean | undefined =>
      side === "inside" ? !definition.exportOnly : definition.exported || scope.kind === "namespace";
    const declared = [
      ...scope
        .membersNamed(name)
        .filter((entity) => isSeen(entity) && hasArity(entity, arity))
        .map((entity) => this.resolver.named(entity)),
      ...bindingsNamed(file, name)
        .filter(shows)
        .map((binding) => this.resolver.evaluateBinding(binding.value, frame)),
    ];
    if (declared.length > 0) return unite(declared);
    let absent = absentFrom(file, name);
    if (this.isDefaultExport(name)) return absent;
    for (const wildcard of file.facts.wildcards) {
      if (!shows(wildcard)) continue;
      const source = this.resolver.evaluate(wildcard.value, frame);
      const found = mapOptions(source, (from) => withArity(this.inWildcard(from, name), arity));
      if (isKnown(found)) return found;
      // Nearly every Java, C and C# file takes in a library whole, so only a re-export excuses a missing name.
      if (found.is !== "missing" && wildcard.visible !== "inside") absent = OUTSIDE;
    }
    return absent;
  }

  private inWildcard(from: Value, name: string): Value {
    if (from.is === "module") return this.inModule(from.module, name);
    return from.is === "prelude" ? OUTSIDE : this.resolver.members.of(from, name, 0);
  }
}

/** A name that is not among a file's facts may still hide in what could not be read. */
function absentFrom(file: SourceFile, name: string): Value {
  return file.facts.open || mentionsInUnparsed(file, name) ? UNKNOWN : MISSING;
}

export function mentionsInUnparsed(file: SourceFile, name: string): boolean {
  return file.facts.unparsed?.some(({ start, end }) => file.source.text.slice(start, end).includes(name)) ?? false;
}
