import type { Definition } from "../languages/facts.js";
import { groupBy, remember } from "../model/collections.js";
import type { CodeSymbol, SymbolKind } from "../model/symbol.js";
import type { SourceFile } from "./source-file.js";

/** The member name under which a class keeps its constructors. */
export const CONSTRUCTOR = "<constructor>";

const MODULE_NAME = "<module>";

const NO_ENTITIES: readonly Entity[] = [];

/** A definition in its place: in a file, among its parent's members, under an id. */
export class Entity {
  readonly name: string;
  /** `Index.hybridSearch`, without any overload's variant. */
  readonly qualifiedName: string;
  readonly isTest: boolean;
  id: string;
  private members: Map<string, Entity[]> | undefined;
  private foreignMembers: Map<string, Entity[]> | undefined;

  constructor(
    readonly file: SourceFile,
    /** Among the file's definitions; undefined for the module. */
    readonly index: number | undefined,
    readonly definition: Definition,
    /** The module, for a top-level definition. */
    readonly parent: Entity | undefined,
  ) {
    this.name = definition.name;
    const owner = definition.owner ?? (parent?.parent ? parent.qualifiedName : undefined);
    this.qualifiedName = owner === undefined ? this.name : `${owner}.${this.name}`;
    this.id = `${file.path}#${this.qualifiedName}`;
    this.isTest = Boolean(definition.test || parent?.isTest);
  }

  get kind(): Definition["kind"] {
    return this.definition.kind;
  }

  get isSymbol(): boolean {
    return this.kind !== "field" && this.kind !== "namespace" && this.kind !== "extension";
  }

  get isCallable(): boolean {
    return this.kind === "function" || this.kind === "method";
  }

  get isType(): boolean {
    return this.kind === "class" || this.kind === "type";
  }

  /** In an extension that implements nothing. It hides an implementation of its name, and no call dispatches to it. */
  get isInherent(): boolean {
    return this.parent?.kind === "extension" && this.parent.definition.bases === undefined;
  }

  /** Found by its bare name in its file, rather than as a member of something. */
  get isTopLevel(): boolean {
    return (
      this.parent?.kind === "module" && this.kind !== "method" && this.kind !== "route" && this.kind !== "extension"
    );
  }

  get symbol(): CodeSymbol {
    const { path, source } = this.file;
    const { start, end } = this.definition;
    return {
      id: this.id,
      name: this.kind === "module" ? path.slice(path.lastIndexOf("/") + 1) : this.name,
      kind: this.kind as SymbolKind,
      file: path,
      startLine: source.lineAt(start),
      endLine: source.lineAt(Math.max(start, end - 1)),
    };
  }

  get memberNames(): string[] {
    return [...(this.members?.keys() ?? [])];
  }

  membersNamed(name: string): readonly Entity[] {
    return this.members?.get(name) ?? NO_ENTITIES;
  }

  /** Also those that another language of the family knows by this name. */
  membersKnownAs(name: string): readonly Entity[] {
    const foreign = this.foreignMembers?.get(name);
    return foreign ? [...this.membersNamed(name), ...foreign] : this.membersNamed(name);
  }

  addMember(name: string, entity: Entity): void {
    this.members ??= new Map();
    remember(this.members, name, () => []).push(entity);
    for (const foreignName of entity.definition.foreignNames ?? []) {
      this.foreignMembers ??= new Map();
      if (foreignName !== name) remember(this.foreignMembers, foreignName, () => []).push(entity);
    }
  }
}

/** The file's module, and one entity for each of its definitions. */
export function placeDefinitions(file: SourceFile): { module: Entity; entities: Entity[] } {
  const whole = { name: MODULE_NAME, kind: "module", start: 0, end: file.source.text.length } as const;
  const module = new Entity(file, undefined, whole, undefined);
  const entities: Entity[] = [];
  for (const definition of file.facts.definitions) {
    const parent = entities[definition.parent ?? -1] ?? module;
    const entity = new Entity(file, entities.length, definition, parent);
    entities.push(entity);
    if (definition.constructs) parent.addMember(CONSTRUCTOR, entity);
    // A constructor named after its class must not hide the class.
    const hidesClass = definition.constructs && entity.name === parent.name;
    if (parent === module ? entity.isTopLevel : !hidesClass) parent.addMember(entity.name, entity);
  }
  tellApart(entities.filter((entity) => entity.isSymbol));
  return { module, entities };
}

function tellApart(symbols: Entity[]): void {
  for (const namesakes of groupBy(symbols, (entity) => entity.id).values()) {
    if (namesakes.length === 1) continue;
    for (const [variant, alike] of groupBy(namesakes, (entity) => entity.definition.variant ?? "")) {
      alike.forEach((entity, position) => {
        entity.id += position === 0 ? variant : `${variant}~${position + 1}`;
      });
    }
  }
}

/** Its definition as it is written. */
export function textOf({ file, definition }: Entity): string {
  return file.source.text.slice(definition.start, definition.end);
}
