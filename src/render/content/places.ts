import type { Location } from "../../model/finding.js";
import type { ChangedSymbol, Report } from "../../model/report.js";

/** Addresses on the site that hosts the repository. */
export interface Links {
  file(commit: string, path: string, line?: number): string;
  commit(id: string): string;
  /** For a pull request, issue or ticket: `#12`, `PAY-7`. */
  reference?(reference: string): string | undefined;
}

/** Knows at which commit each location in a report stands. Without links, or in the working tree, it has no address. */
export class Places {
  private readonly removedFiles: Set<string>;
  private readonly addedRecords: Set<string>;

  constructor(
    readonly report: Report,
    private readonly links?: Links,
  ) {
    this.removedFiles = new Set(report.files.filter((file) => file.status === "removed").map((file) => file.path));
    this.addedRecords = new Set(report.records.filter((record) => record.change === "added").map(({ path }) => path));
  }

  file(path: string, line?: number): string | undefined {
    return this.at(this.removedFiles.has(path) ? this.report.mergeBase : this.report.head, path, line);
  }

  /** A finding's place, or that of its evidence. */
  location({ file, line, at }: Location): string | undefined {
    return at ? this.at(this.report[at], file, line) : this.file(file, line);
  }

  symbol(symbol: ChangedSymbol, line = symbol.startLine): string | undefined {
    return symbol.change === "removed"
      ? this.at(this.report.mergeBase, symbol.file, line)
      : this.file(symbol.file, line);
  }

  /** Decisions and configuration are read from the base branch, unless the change adds them. */
  policy(path: string, line?: number): string | undefined {
    return this.at(this.addedRecords.has(path) ? this.report.head : this.report.base, path, line);
  }

  commit(id: string): string | undefined {
    return this.links?.commit(id);
  }

  reference(reference: string): string | undefined {
    return this.links?.reference?.(reference);
  }

  private at(commit: string | null, path: string, line?: number): string | undefined {
    return commit === null ? undefined : this.links?.file(commit, path, line);
  }
}
