import { ownTokens } from "../../diff/symbols/own-code.js";
import type { FilePair } from "../../diff/symbols/symbol-diff.js";
import { groupBy, remember } from "../../model/collections.js";
import type { Entity } from "../../source/entity.js";
import type { SourceFile } from "../../source/source-file.js";
import type { Past, PastChange, Step } from "../log/change-log.js";
import { type Mark, markOf, symbolOf } from "./mark.js";
import type { MoveSource } from "./moves.js";
import type { OldFiles } from "./old-files.js";
import { ParsedVersions } from "./parsed-versions.js";
import { originsOf, StepBack } from "./step-back.js";

/** Some symbols in one version of a file. */
export interface Position {
  file: SourceFile;
  blob: string;
  marks: readonly Mark[];
}

/** A symbol that a change brought into its file. */
interface Arrival {
  id: string;
  symbol: Entity;
}

// Each move to another file takes a few more batches of blobs, and this bounds them.
const MAX_MOVES = 12;

/** Follows symbols back through the versions of their files, and notes the fixes that changed them. */
export class Trail {
  /** By symbol id. */
  readonly fixes = new Map<string, Set<PastChange>>();
  /** The symbols that could not be followed to the end. */
  readonly lost = new Set<string>();
  private readonly taken = new Map<Step, Set<string>>();

  constructor(
    private readonly past: Past,
    private readonly files: OldFiles,
  ) {}

  async follow(start: Position, moves = 0): Promise<void> {
    if (start.marks.length === 0 || this.past.stepsTo(start.file.path, start.blob).length === 0) return;
    if (moves > MAX_MOVES) return this.lose(start.marks);
    const versions = await this.files.versions(this.past, start.file, start.blob);
    const detours: (() => Promise<void>)[] = [];
    const parsed = new ParsedVersions(start.marks);
    const positions = [start];
    for (let at = positions.pop(); at; at = positions.pop()) {
      const { file: after } = at;
      for (const step of this.past.stepsTo(after.path, at.blob)) {
        const { change, edit } = step;
        const marks = this.notYetTaken(step, at.marks);
        const before = versions.get(edit.before ?? "");
        if (marks.length === 0) continue;
        if (edit.before === undefined) detours.push(() => this.followRename(change, after, marks, moves));
        else if (!before) this.lose(marks);
        else {
          const { earlier, arrivals } = this.stepBack(change, before, after, marks, parsed);
          positions.push({ file: before, blob: edit.before, marks: earlier });
          if (arrivals.length > 0) detours.push(() => this.followMoves(change, { before, after }, arrivals, moves));
        }
      }
    }
    await Promise.all(detours.map((detour) => detour()));
  }

  /** Branches part and meet again, and a revert leads back to a version already seen. */
  private notYetTaken(step: Step, marks: readonly Mark[]): Mark[] {
    const taken = remember(this.taken, step, () => new Set<string>());
    const fresh = marks.filter(({ id }) => !taken.has(id));
    for (const { id } of fresh) taken.add(id);
    return fresh;
  }

  private stepBack(
    change: PastChange,
    before: SourceFile,
    after: SourceFile,
    marks: readonly Mark[],
    parsed: ParsedVersions,
  ) {
    const step = new StepBack(before, after, change.fix !== undefined, parsed);
    const earlier: Mark[] = [];
    const arrivals: Arrival[] = [];
    for (const mark of marks) {
      const outcome = step.take(mark);
      if (outcome.kind === "lost") this.lost.add(mark.id);
      else if (outcome.kind === "new") arrivals.push({ id: mark.id, symbol: outcome.symbol });
      else {
        earlier.push(outcome.earlier);
        if (outcome.changed) this.note(mark.id, change);
      }
    }
    // What a merge took from one side is missing on the other, and its trail goes on along the first.
    return { earlier, arrivals: change.landing.joinsBranches ? [] : arrivals };
  }

  /** For a file that the change added. */
  private async followRename(change: PastChange, after: SourceFile, marks: Mark[], moves: number): Promise<void> {
    const source = await this.files.renamedFrom(change, after.path);
    if (source?.before === undefined) {
      return change.landing.joinsBranches ? undefined : this.followIntoNewFile(change, after, marks, moves);
    }
    const before = await this.files.one({ path: source.path, blob: source.before });
    const { earlier, arrivals } = this.stepBack(change, before, after, marks, new ParsedVersions(marks));
    await Promise.all([
      this.follow({ file: before, blob: source.before, marks: earlier }, moves + 1),
      this.followMoves(change, { before, after }, arrivals, moves),
    ]);
  }

  private followIntoNewFile(change: PastChange, after: SourceFile, marks: Mark[], moves: number): Promise<void> {
    const arrivals: Arrival[] = [];
    for (const mark of marks) {
      const symbol = mark.form === "file" ? undefined : symbolOf(mark, after);
      if (symbol && symbol.kind !== "module") arrivals.push({ id: mark.id, symbol });
      else if (!symbol || ownTokens(symbol).length > 0) this.note(mark.id, change);
    }
    return this.followMoves(change, { after }, arrivals, moves);
  }

  /** Looks for the arrivals in the change's other files. One that is in none of them was written by this change. */
  private async followMoves(change: PastChange, own: FilePair, arrivals: Arrival[], moves: number): Promise<void> {
    const path = arrivals[0]?.symbol.file.path;
    if (path === undefined) return;
    const candidates = await this.files.moveSources(change, path);
    const likely = new Set(arrivals.flatMap(({ symbol }) => candidates.of(symbol)));
    const moveSources = [...likely].filter(({ before }) => before.path !== own.before?.path);
    const origins = moveSources.length > 0 ? originsOf([own, ...moveSources]) : undefined;

    const moved: { moveSource: MoveSource; mark: Mark }[] = [];
    for (const { id, symbol } of arrivals) {
      const was = origins?.earlier.get(symbol);
      const moveSource = moveSources.find(({ before }) => before === was?.file);
      if (was && moveSource) moved.push({ moveSource, mark: markOf(id, was) });
      if (!moveSource || origins?.modified.has(symbol)) this.note(id, change);
    }
    const onward = [...groupBy(moved, ({ moveSource }) => moveSource)].map(([{ before, edit }, group]) =>
      this.follow({ file: before, blob: edit.before as string, marks: group.map(({ mark }) => mark) }, moves + 1),
    );
    await Promise.all(onward);
  }

  private note(id: string, change: PastChange): void {
    if (change.fix) remember(this.fixes, id, () => new Set()).add(change);
  }

  private lose(marks: readonly Mark[]): void {
    for (const { id } of marks) this.lost.add(id);
  }
}
