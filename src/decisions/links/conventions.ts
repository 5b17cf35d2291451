import { remember } from "../../model/collections.js";
import { globMatcher } from "../../model/globs.js";
import { type FileKinds, isScored } from "../../source/file-kinds.js";
import type { DecisionRecord } from "../records/record.js";
import { fixedPart } from "./scopes.js";

// In a small repository, any scope covers much of it.
const LEAST_FILES = 20;
const SHARE_OF_SOURCE = 1 / 3;
const SHARE_OF_ALL_FILES = 1 / 4;

/** Tells which scopes cover so much that they single nothing out. Such a record is a standing convention. */
export class Conventions {
  private readonly known = new Map<DecisionRecord, boolean>();
  private readonly covered = new Map<DecisionRecord, string[]>();
  private sourceFiles: number | undefined;

  constructor(
    private readonly files: ReadonlyMap<string, string>,
    private readonly kinds: FileKinds,
  ) {}

  has(record: DecisionRecord): boolean {
    return this.isBroad(record) && remember(this.known, record, () => this.isWide(record));
  }

  /** Whether its scope has so many files that most changes in it are about something else. A convention always has. */
  isBroad(record: DecisionRecord): boolean {
    const insists = record.always || record.severity === "critical" || record.rules !== undefined;
    return !insists && this.filesOf(record).length >= LEAST_FILES;
  }

  private filesOf(record: DecisionRecord): string[] {
    return remember(this.covered, record, () => {
      const { paths, exclude } = record.scope;
      const [covers, excludes] = [globMatcher(paths), globMatcher(exclude)];
      const folders = paths.map(fixedPart);
      return [...this.files.keys()].filter(
        (path) => folders.some((folder) => path.startsWith(folder)) && covers(path) && !excludes(path),
      );
    });
  }

  private isWide(record: DecisionRecord): boolean {
    const paths = [...this.files.keys()];
    const covered = this.filesOf(record);
    const sourceAmong = (some: string[]): number => some.filter((path) => isScored(this.kinds.of(path))).length;
    this.sourceFiles ??= sourceAmong(paths);
    return (
      sourceAmong(covered) > this.sourceFiles * SHARE_OF_SOURCE || covered.length > paths.length * SHARE_OF_ALL_FILES
    );
  }
}
