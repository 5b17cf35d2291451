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
  private sourceFiles: number | undefined;

  constructor(
    private readonly files: ReadonlyMap<string, string>,
    private readonly kinds: FileKinds,
  ) {}

  has(record: DecisionRecord): boolean {
    const insists = record.always || record.severity === "critical" || record.rules !== undefined;
    return !insists && remember(this.known, record, () => this.isWide(record));
  }

  private isWide({ scope }: DecisionRecord): boolean {
    const [covers, excludes] = [globMatcher(scope.paths), globMatcher(scope.exclude)];
    const folders = scope.paths.map(fixedPart);
    const paths = [...this.files.keys()];
    const covered = paths.filter(
      (path) => folders.some((folder) => path.startsWith(folder)) && covers(path) && !excludes(path),
    );
    if (covered.length < LEAST_FILES) return false;
    const sourceAmong = (some: string[]): number => some.filter((path) => isScored(this.kinds.of(path))).length;
    this.sourceFiles ??= sourceAmong(paths);
    return (
      sourceAmong(covered) > this.sourceFiles * SHARE_OF_SOURCE || covered.length > paths.length * SHARE_OF_ALL_FILES
    );
  }
}
