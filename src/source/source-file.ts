import type { Facts, Reference } from "../languages/facts.js";
import type { Frontend } from "../languages/frontend.js";
import type { Language } from "../languages/language.js";
import { languageOf } from "../languages/registry.js";
import { groupBy } from "../model/collections.js";
import { countUpTo } from "../model/text.js";
import { type Entity, placeDefinitions } from "./entity.js";
import type { SourceText } from "./source-text.js";

/** From each of `starts` to the next, the text belongs to the owner at the same position. */
export interface Partition {
  starts: number[];
  owners: Entity[];
}

/** A blob at a path. Snapshots that hold the same bytes there share the object. */
export class SourceFile {
  private placed: { module: Entity; entities: Entity[] } | undefined;
  private partition: Partition | undefined;
  private bySymbol: Map<Entity, Reference[]> | undefined;
  private byName: Map<string, Entity[]> | undefined;

  constructor(
    readonly path: string,
    readonly source: SourceText,
    /** For a template, the language that reads it. */
    readonly templateOf?: Language,
  ) {}

  get language(): Language | undefined {
    return this.templateOf ?? languageOf(this.path);
  }

  get frontend(): Frontend | undefined {
    return this.source.frontend;
  }

  get facts(): Facts {
    return this.source.facts;
  }

  get module(): Entity {
    this.placed ??= placeDefinitions(this);
    return this.placed.module;
  }

  /** In the order of `facts.definitions`. */
  get entities(): readonly Entity[] {
    this.placed ??= placeDefinitions(this);
    return this.placed.entities;
  }

  /** The module first. */
  get symbols(): Entity[] {
    return [this.module, ...this.entities.filter((entity) => entity.isSymbol)];
  }

  /** At any depth. */
  entitiesNamed(name: string): readonly Entity[] {
    this.byName ??= groupBy(this.entities, (entity) => entity.name);
    return this.byName.get(name) ?? [];
  }

  /** A symbol's references in order, without those of the symbols nested in it. */
  referencesIn(symbol: Entity): readonly Reference[] {
    this.bySymbol ??= groupBy(this.source.references, ({ offset }) => this.symbolAt(offset));
    return this.bySymbol.get(symbol) ?? [];
  }

  /** The innermost symbol around the offset. */
  symbolAt(offset: number): Entity {
    this.partition ??= partitionBySymbol(this, (entity) => entity.definition.start);
    return this.partition.owners[countUpTo(this.partition.starts, offset) - 1] ?? this.module;
  }
}

/** Gives every part of the text to the innermost symbol around it. */
export function partitionBySymbol(file: SourceFile, startOf: (entity: Entity) => number): Partition {
  const partition: Partition = { starts: [0], owners: [file.module] };
  const begin = (offset: number, owner: Entity): void => {
    partition.starts.push(Math.max(offset, partition.starts.at(-1) as number));
    partition.owners.push(owner);
  };
  const open: Entity[] = [];
  const closeUpTo = (offset: number): void => {
    for (let top = open.at(-1); top && top.definition.end <= offset; top = open.at(-1)) {
      open.pop();
      begin(top.definition.end, open.at(-1) ?? file.module);
    }
  };
  const outerFirst = (a: Entity, b: Entity): number =>
    a.definition.start - b.definition.start || b.definition.end - a.definition.end;
  for (const entity of file.symbols.slice(1).sort(outerFirst)) {
    closeUpTo(entity.definition.start);
    begin(startOf(entity), entity);
    open.push(entity);
  }
  closeUpTo(Number.POSITIVE_INFINITY);
  return partition;
}
