import type { Snapshot } from "../../../git/snapshot.js";
import { loadFiles } from "../../../graph/codebase.js";
import { groupBy, remember } from "../../../model/collections.js";
import type { SourceFile } from "../../../source/source-file.js";
import type { CheckContext } from "../../check.js";
import { textOf, Unreadable } from "../../input/text.js";
import { attempt, unreadable } from "../drafts.js";
import { isOwn } from "../paths.js";
import type { ContractDraft } from "../rules.js";

/** A named part of a contract. */
export interface Part {
  /** The same wherever it is declared. */
  id: string;
  file: string;
  line: number;
}

/** The whole contract before and after a change, so that a part which moves between files is found again. */
export class Sides<T extends Part> {
  private readonly before: Map<string, T[]>;
  private readonly after: Map<string, T[]>;
  private readonly newPaths: Map<string, string>;

  constructor(
    private readonly context: CheckContext,
    readonly old: readonly T[],
    readonly now: readonly T[],
    readonly unreadable: ContractDraft[],
  ) {
    this.before = groupBy(old, ({ id }) => id);
    this.after = groupBy(now, ({ id }) => id);
    this.newPaths = new Map(context.files.all.map(({ path, previousPath = path }) => [previousPath, path]));
  }

  had(id: string): boolean {
    return this.before.has(id);
  }

  has(id: string): boolean {
    return this.after.has(id);
  }

  isChanged({ file }: T): boolean {
    return this.newPaths.has(file) && this.context.files.isInside(file);
  }

  /**
   * Two services may each have a part of one name. So a namesake that another file already had counts only when
   * the part's own file is gone, as when a copy is dropped for the original.
   */
  successorOf(part: T): T | undefined {
    const namesakes = this.after.get(part.id) ?? [];
    const home = this.homeOf(part);
    const formerHomes = new Set(this.before.get(part.id)?.map((former) => this.homeOf(former)));
    const isFileGone = !this.context.change.head.files.has(home);
    return (
      namesakes.find(({ file }) => file === home) ??
      namesakes.find(({ file }) => !formerHomes.has(file)) ??
      (isFileGone ? namesakes[0] : undefined)
    );
  }

  private homeOf({ file }: T): string {
    return this.newPaths.get(file) ?? file;
  }
}

/** A changed file that cannot be read on one side is left out of both, so that its parts do not seem removed. */
export async function readSides<T extends Part>(
  context: CheckContext,
  isOfFormat: (path: string) => boolean,
  read: (text: string, file: string) => T[],
): Promise<Sides<T>> {
  const { change, files, sources } = context;
  const results = new Map<SourceFile, T[] | Unreadable>();
  const readAll = async (snapshot: Snapshot): Promise<Map<string, T[] | Unreadable>> => {
    const paths = [...snapshot.files.keys()].filter((path) => isOfFormat(path) && isOwn(files.kinds.of(path)));
    const loaded = await loadFiles(sources, snapshot, paths.sort());
    return new Map(
      loaded.map((file) => [file.path, remember(results, file, () => attempt(() => read(textOf(file), file.path)))]),
    );
  };
  const [before, after] = [await readAll(change.mergeBase), await readAll(change.head)];
  const drafts = files.inside.flatMap(({ path, previousPath = path }) => {
    const [old, now] = [before.get(previousPath), after.get(path)];
    if (!(old instanceof Unreadable || now instanceof Unreadable)) return [];
    before.delete(previousPath);
    if (now instanceof Unreadable) return unreadable({ file: path }, now);
    return unreadable({ file: previousPath, at: "mergeBase" }, old as Unreadable);
  });
  const partsOf = (side: typeof before): T[] =>
    [...side.values()].flatMap((parts) => (parts instanceof Unreadable ? [] : parts));
  return new Sides(context, partsOf(before), partsOf(after), drafts);
}
