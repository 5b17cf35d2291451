import { type Commit, type FileEdit, readCommits, readFileEdits } from "../../git/log/commits.js";
import type { Repository } from "../../git/repository.js";
import { groupBy, remember } from "../../model/collections.js";
import type { PastIssue } from "../../model/report.js";
import { recogniseFix } from "../fixes/fix-recogniser.js";
import { ancestry, findLandings, type Landing } from "./landings.js";

export const SECONDS_PER_DAY = 86_400;

/** A landing compared with one parent: the first, or each in turn when it only joins branches. */
export class PastChange {
  private recognised: { fix: PastIssue | undefined } | undefined;

  constructor(
    readonly landing: Landing,
    readonly parent: string,
    readonly edits: readonly FileEdit[],
  ) {}

  get fix(): PastIssue | undefined {
    this.recognised ??= { fix: recogniseFix(this.landing, this.edits) };
    return this.recognised.fix;
  }
}

/** How one version of a file came about. */
export interface Step {
  change: PastChange;
  edit: FileEdit;
}

/** The part of a log that lies behind one commit. */
export interface Past {
  /** More than one when the file had these contents twice, and none when it had them all along. */
  stepsTo(path: string, blob: string): Step[];
  /** A shallow clone lacks part of it. */
  cutShort: boolean;
}

/** Every change behind a commit, read once without any file's contents. */
export class ChangeLog {
  private readonly steps: ReadonlyMap<string, Step[]>;
  private readonly landed: ReadonlySet<string>;

  private constructor(
    private readonly commits: ReadonlyMap<string, Commit>,
    /** The tip's own line comes first, newest first. A commit without a parent is left out. */
    readonly changes: readonly PastChange[],
    private readonly since: number,
    private readonly shallow: ReadonlySet<string>,
  ) {
    this.steps = indexSteps(changes);
    this.landed = new Set(changes.flatMap(({ landing, parent }) => [landing.commit.id, parent]));
  }

  /** Reads back to `days` before the commit date of `oldest`, the earliest commit whose past will be asked for. */
  static async read(repository: Repository, tip: string, days: number, oldest = tip): Promise<ChangeLog> {
    const since = Date.parse(await repository.commitDate(oldest)) / 1000 - days * SECONDS_PER_DAY;
    const commits = await readCommits(repository.git, tip, since);
    const pairs = findLandings(commits, tip).flatMap((landing) => {
      const { id, parents } = landing.commit;
      return parents.slice(0, landing.joinsBranches ? undefined : 1).map((parent) => ({ landing, commit: id, parent }));
    });
    const edits = await readFileEdits(repository.git, pairs);
    const changes = pairs.map(({ landing, parent }, index) => new PastChange(landing, parent, edits[index] ?? []));
    return new ChangeLog(commits, changes, since, repository.shallowCommits());
  }

  /** Whether `pastOf` can answer: the log reaches far enough, and the commit is not inside a merged pull request. */
  covers(commit: string, days: number): boolean {
    return this.landed.has(commit) && this.windowStart(commit, days) >= this.since;
  }

  /** The commit itself and its ancestors of the `days` before it. */
  pastOf(commit: string, days: number): Past {
    const start = this.windowStart(commit, days);
    const ancestors = ancestry(this.commits, [commit]);
    const isPast = (id: string): boolean => (ancestors.get(id)?.time ?? Number.NEGATIVE_INFINITY) >= start;
    return {
      stepsTo: (path, blob) =>
        (this.steps.get(blob + path) ?? []).filter(({ change }) => isPast(change.landing.commit.id)),
      cutShort: [...this.shallow].some(isPast),
    };
  }

  private windowStart(commit: string, days: number): number {
    return (this.commits.get(commit)?.time ?? 0) - days * SECONDS_PER_DAY;
  }
}

/**
 * A merge that takes a file whole from one side did not make that version, and the side's own commits
 * lead on from it. Only a file that differs from every parent is a step of the merge.
 */
function indexSteps(changes: readonly PastChange[]): Map<string, Step[]> {
  const steps = new Map<string, Step[]>();
  for (const sides of groupBy(changes, ({ landing }) => landing).values()) {
    const paths = sides.length > 1 ? sides.map(({ edits }) => new Set(edits.map(({ path }) => path))) : [];
    for (const change of sides) {
      for (const edit of change.edits) {
        if (edit.after === undefined || !paths.every((side) => side.has(edit.path))) continue;
        remember(steps, edit.after + edit.path, () => []).push({ change, edit });
      }
    }
  }
  return steps;
}
