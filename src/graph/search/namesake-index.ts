import { remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Hierarchy } from "../resolve/hierarchy.js";

// By then, ruling the same files out once more for each symbol costs more than parsing them.
const SEARCHES_BEFORE_READING_ALL = 100;

/** What one name comes to in one file. */
export interface Meaning {
  /** What it leads to, or is exported as. */
  entities: Entity[];
  /** The types on which it is called, where a subtype's method may run instead. */
  receivers: Entity[];
  /** The file may matter to any symbol of the name, as one that could not be parsed does. */
  concernsAll: boolean;
  /** Somewhere it leads to nothing that is known. */
  isUnresolved: boolean;
}

/** Drops the files that cannot reach the symbol, without parsing any. */
export type FileFilter = (files: readonly SourceFile[]) => readonly SourceFile[];

/**
 * The files that hold one name, by what it means in each. Without it, a thousand methods that share a name
 * would each look through the thousand files that hold it. A file is read when a search first reaches it.
 */
export class NamesakeIndex {
  private searches = 0;
  private unread: readonly SourceFile[];
  private positions: Map<SourceFile, number> | undefined;
  private readonly byEntity = new Map<Entity, Set<SourceFile>>();
  private readonly byReceiver = new Map<Entity, Set<SourceFile>>();
  private readonly concerningAll = new Set<SourceFile>();
  private readonly unresolved: SourceFile[] = [];

  constructor(
    readonly files: readonly SourceFile[],
    private readonly hierarchy: Hierarchy,
    private readonly meaningIn: (file: SourceFile) => Meaning,
  ) {
    this.unread = files;
  }

  /** In their order, the files in which the name may stand for the symbol, or for the class that carries its name. */
  filesFor(symbol: Entity, carrier = symbol, keep: FileFilter = (files) => files): readonly SourceFile[] {
    // Most names are searched for once.
    if (this.searches++ === 0) return keep(this.files);
    this.read(this.searches > SEARCHES_BEFORE_READING_ALL ? this.unread : keep(this.unread));
    const owner = this.byReceiver.size > 0 ? this.hierarchy.ownerOf(symbol) : undefined;
    const groups = [
      this.concerningAll,
      this.byEntity.get(symbol),
      this.byEntity.get(carrier),
      ...[...(owner ? this.hierarchy.ancestorsOf(owner) : [])].map((type) => this.byReceiver.get(type)),
    ];
    return keep(this.inOrder(new Set(groups.flatMap((files) => [...(files ?? [])]))));
  }

  /** The files in which the name may lead to nothing that is known. */
  unresolvedFiles(): SourceFile[] {
    if (this.searches++ > SEARCHES_BEFORE_READING_ALL) this.read(this.unread);
    return [...this.unresolved, ...this.unread];
  }

  private read(files: readonly SourceFile[]): void {
    const reached = new Set(files);
    for (const file of reached) this.add(file, this.meaningIn(file));
    this.unread = this.unread.filter((file) => !reached.has(file));
  }

  private add(file: SourceFile, { entities, receivers, concernsAll, isUnresolved }: Meaning): void {
    for (const entity of entities) remember(this.byEntity, entity, () => new Set()).add(file);
    for (const type of receivers) remember(this.byReceiver, type, () => new Set()).add(file);
    // A type implements a structural interface without naming it.
    if (concernsAll || receivers.some(({ definition }) => definition.structural)) this.concerningAll.add(file);
    if (isUnresolved) this.unresolved.push(file);
  }

  private inOrder(files: ReadonlySet<SourceFile>): SourceFile[] {
    this.positions ??= new Map(this.files.map((file, position) => [file, position]));
    const { positions } = this;
    return [...files].sort((a, b) => (positions.get(a) as number) - (positions.get(b) as number));
  }
}
