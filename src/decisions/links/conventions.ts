import { remember } from "../../model/collections.js";
import { globMatcher } from "../../model/globs.js";
import { type FileKinds, isScored } from "../../source/file-kinds.js";
import type { DecisionRecord } from "../records/record.js";
import { fixedPart } from "./scopes.js";

/** How much a scope covers. */
interface Extent {
  files: number;
  shareOfSource: number;
  shareOfAll: number;
}

// A number of files as well as a share, since in a small repository any scope covers much of it.
const BROAD: Extent = { files: 10, shareOfSource: 1 / 20, shareOfAll: 1 / 20 };
const CONVENTION: Extent = { files: 20, shareOfSource: 1 / 3, shareOfAll: 1 / 4 };

/** Whether every change in the record's scope counts in full. Content rules have checked the change already. */
export function insistsOnScope({ always, severity, rules }: DecisionRecord): boolean {
  return always || severity === "critical" || rules !== undefined;
}

/** Tells which scopes cover so much that they single nothing out. Such a record is a standing convention. */
export class Conventions {
  private readonly extents = new Map<DecisionRecord, Extent>();
  private sourceFiles: number | undefined;

  constructor(
    private readonly files: ReadonlyMap<string, string>,
    private readonly kinds: FileKinds,
  ) {}

  has(record: DecisionRecord): boolean {
    return this.reaches(record, CONVENTION);
  }

  /** Whether its scope has so many files that most changes in it are about something else. A convention always has. */
  isBroad(record: DecisionRecord): boolean {
    return this.reaches(record, BROAD);
  }

  private reaches(record: DecisionRecord, least: Extent): boolean {
    if (insistsOnScope(record) || record.scope.paths.length === 0) return false;
    const { files, shareOfSource, shareOfAll } = remember(this.extents, record, () => this.measure(record));
    return files >= least.files && (shareOfSource > least.shareOfSource || shareOfAll > least.shareOfAll);
  }

  private measure({ scope }: DecisionRecord): Extent {
    const [covers, excludes] = [globMatcher(scope.paths), globMatcher(scope.exclude)];
    const folders = scope.paths.map(fixedPart);
    const all = [...this.files.keys()];
    const covered = all.filter(
      (path) => folders.some((folder) => path.startsWith(folder)) && covers(path) && !excludes(path),
    );
    const files = covered.length;
    // Sorting every file of the repository by kind is spared when the count settles it.
    if (files < BROAD.files) return { files, shareOfSource: 0, shareOfAll: 0 };
    const sourceAmong = (paths: string[]): number => paths.filter((path) => isScored(this.kinds.of(path))).length;
    this.sourceFiles ??= sourceAmong(all);
    return {
      files,
      shareOfSource: sourceAmong(covered) / Math.max(1, this.sourceFiles),
      shareOfAll: files / all.length,
    };
  }
}
