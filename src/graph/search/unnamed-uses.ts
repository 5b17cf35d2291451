import { DEFAULT_EXPORT, type Expr, GLOB_IMPORT, lastName } from "../../languages/expression.js";
import type { Reference } from "../../languages/facts.js";
import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import { isPrelude } from "../../source/prelude.js";
import type { SourceFile } from "../../source/source-file.js";
import { canOverride, type Resolution } from "../resolve/resolution.js";
import type { Resolver } from "../resolve/resolver.js";
import { namedIn, optionsOf } from "../resolve/value.js";

/** A symbol that a reference runs without resolving to it. */
export interface UnnamedUse {
  to: Entity;
  /** What leads there: a message's type, a receiver's type, or the module that is loaded. */
  through: Entity;
}

/** Finds the handlers of a message, the files of a glob import, and the methods that only subclasses have. */
export class UnnamedUses {
  private readonly handlers = new Map<Entity, Entity[]>();
  private readonly besideMixins = new Map<Entity, ReadonlySet<Entity>>();
  private readonly known = new Map<Reference, Map<SourceFile, UnnamedUse[]>>();

  constructor(private readonly resolver: Resolver) {}

  of(file: SourceFile, reference: Reference, { missing }: Resolution): UnnamedUse[] {
    const name = lastName(reference.target, file.facts.definitions) ?? "";
    const { messages, duckTyped } = this.resolver.project.platform;
    const message = messages?.senders.includes(name) ? reference.arguments?.positional[0] : undefined;
    if (!message && !reference.loads && !(missing && duckTyped)) return [];
    const byFile = remember(this.known, reference, () => new Map<SourceFile, UnnamedUse[]>());
    return remember(byFile, file, () => {
      if (message) return this.delivered(message, file);
      return reference.loads ? this.loaded(reference.loads, file) : this.leftToSubclasses(reference.target, file);
    });
  }

  /** The names of the references that may run the symbol in one of these ways, and the words to find each by. */
  namesFor({ definition, isTopLevel }: Entity): { name: string; words: string[] }[] {
    const { platform, modules } = this.resolver.project;
    if (definition.handles) return platform.messages?.senders.map((name) => ({ name, words: [name] })) ?? [];
    return isTopLevel && modules.matching ? [{ name: GLOB_IMPORT.name, words: [GLOB_IMPORT.word] }] : [];
  }

  private delivered(message: Expr, file: SourceFile): UnnamedUse[] {
    const types = this.typesOf(message, file).flatMap((type) => [...this.resolver.hierarchy.ancestorsOf(type)]);
    return types.flatMap((through) => this.handlersOf(through).map((to) => ({ to, through })));
  }

  private handlersOf(type: Entity): Entity[] {
    const { project } = this.resolver;
    const hasHandlers = ({ path }: SourceFile): boolean =>
      project.platform.messages?.handlerWords.some((word) => project.mentions(path, word)) ?? false;
    const handlesIt = ({ definition, file }: Entity): boolean =>
      definition.handles?.some((message) => this.typesOf(message, file).includes(type)) ?? false;
    return remember(this.handlers, type, () => {
      const files = project.filesMentioning(type.name).filter(hasHandlers);
      return files.flatMap((file) => file.entities.filter(handlesIt));
    });
  }

  private loaded({ patterns, exported }: NonNullable<Reference["loads"]>, from: SourceFile): UnnamedUse[] {
    const { project, names } = this.resolver;
    const files = project.modules.matching?.(patterns, from.path).flatMap((path) => project.file(path) ?? []) ?? [];
    return files.flatMap(({ module, facts }) => {
      const all = [DEFAULT_EXPORT, ...module.memberNames, ...facts.bindings.map(({ name }) => name)];
      const values = (exported === undefined ? all : [exported]).map((name) => names.inScope(module, name, "outside"));
      const symbols = values.flatMap(namedIn).map(({ entity }) => entity);
      return symbols
        .filter((to) => to.isSymbol && to.isTopLevel && to.kind !== "type")
        .map((to) => ({ to, through: module }));
    });
  }

  /** Where no compiler objects, code may use a member that the declared type lacks and its subclasses have. */
  private leftToSubclasses(target: Expr, file: SourceFile): UnnamedUse[] {
    if (target.op !== "member") return [];
    return this.typesOf(target.of, file).flatMap((through) => {
      const beside = [...this.besideMixin(through)].flatMap((type) => type.membersNamed(target.name));
      const members = new Set([...this.resolver.hierarchy.membersBelow(through, target.name), ...beside]);
      return [...members].filter(canOverride).map((to) => ({ to, through }));
    });
  }

  /** The bases and other mixins of the classes that include this one. */
  private besideMixin(type: Entity): ReadonlySet<Entity> {
    const { project, hierarchy } = this.resolver;
    return remember(this.besideMixins, type, () => {
      const files = type.definition.mixin ? project.filesMentioning(type.name, "production") : [];
      const classes = files.flatMap(({ entities }) => entities.filter(({ isType }) => isType));
      const lineages = classes.map((host) => hierarchy.ancestorsOf(hierarchy.wholeOf(host)));
      return new Set(lineages.filter((lineage) => lineage.has(type)).flatMap((lineage) => [...lineage]));
    });
  }

  /** The repository's own types that the value may have. */
  private typesOf(value: Expr, file: SourceFile): Entity[] {
    const options = optionsOf(this.resolver.read(value, this.resolver.frameOf(file)));
    const types = options.flatMap((option) => (option.is === "instance" ? [option.type] : []));
    return types.filter((type) => !isPrelude(type.file));
  }
}
