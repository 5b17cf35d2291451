import type { Repository } from "../git/repository.js";
import { groupBy, sortedUnique } from "../model/collections.js";
import type { Notice, PastIssue } from "../model/report.js";
import type { CodeSymbol } from "../model/symbol.js";
import { counted } from "../model/text.js";
import type { SourceCache } from "../source/source-cache.js";
import type { SourceFile } from "../source/source-file.js";
import { codelessFixes } from "./fixes/codeless-fixes.js";
import { distinctFixes } from "./fixes/distinct-fixes.js";
import { ChangeLog, type Past } from "./log/change-log.js";
import { type Mark, markOf } from "./trace/mark.js";
import { OldFiles } from "./trace/old-files.js";
import { Trail } from "./trace/trail.js";

export interface SymbolFixes {
  /** By symbol id, newest first. */
  fixes: Map<string, PastIssue[]>;
  /** The symbols that may have had more fixes than could be seen. */
  unknown: Set<string>;
  notices: Notice[];
}

/** The fixes and reverts of the `days` up to and including a commit. */
export class FixHistory {
  private readonly past: Promise<Past>;

  /**
   * Starts to read the log at once, so that git works while the caller parses.
   * @param log A longer log that several histories share. One that does not cover this commit is not used.
   */
  constructor(
    private readonly repository: Repository,
    private readonly sources: SourceCache,
    private readonly commit: string,
    private readonly days: number,
    log?: ChangeLog,
  ) {
    const reading = log?.covers(commit, days) ? Promise.resolve(log) : ChangeLog.read(repository, commit, days);
    this.past = reading.then((read) => read.pastOf(commit, days));
    // `fixesOf` reports a failure, and without a call to it nothing depended on the log.
    this.past.catch(() => {});
  }

  /** @param symbols As they stand at the commit. */
  async fixesOf(symbols: readonly CodeSymbol[]): Promise<SymbolFixes> {
    if (symbols.length === 0) return { fixes: new Map(), unknown: new Set(), notices: [] };
    const past = await this.past;
    const { fixes, lost } = await this.trace(past, symbols);
    const unseen = past.cutShort ? symbols : symbols.filter(({ id }) => lost.has(id));
    return {
      fixes: new Map(symbols.map(({ id }) => [id, distinctFixes(fixes.get(id) ?? [])])),
      unknown: new Set(unseen.map(({ id }) => id)),
      notices: past.cutShort ? [this.shallowNotice()] : sortedUnique(unseen.map(({ file }) => file)).map(lostNotice),
    };
  }

  /** What `fixesOf` leaves out for a file, because the fix touched no code. */
  async codelessFixesOf(path: string, blob: string): Promise<PastIssue[]> {
    return codelessFixes(await this.past, path, blob);
  }

  private async trace(past: Past, symbols: readonly CodeSymbol[]): Promise<Trail> {
    const snapshot = await this.repository.snapshot(this.commit);
    const files = new OldFiles((ids) => this.repository.readBlobs(ids), this.sources);
    const trail = new Trail(past, files);
    const starts = [...groupBy(symbols, ({ file }) => file)].map(async ([path, inFile]) => {
      const blob = snapshot.files.get(path);
      if (blob === undefined || past.stepsTo(path, blob).length === 0) return [];
      const file = await files.one({ path, blob });
      return [{ file, blob, marks: marksOf(inFile, file) }];
    });
    await Promise.all((await Promise.all(starts)).flat().map((start) => trail.follow(start)));
    return trail;
  }

  private shallowNotice(): Notice {
    return {
      code: "shallow-history",
      message: `This clone is too shallow to show ${counted(this.days, "day")} of past fixes; run \`git fetch --unshallow\`.`,
    };
  }
}

/** A symbol that parsing does not find stands for its whole file. */
function marksOf(symbols: readonly CodeSymbol[], file: SourceFile): Mark[] {
  const needsParsing = symbols.some(({ kind }) => kind !== "file");
  if (needsParsing) file.source.keepTokens();
  const parsed = needsParsing && file.source.problem === undefined ? file.symbols : [];
  const entities = new Map(parsed.map((entity) => [entity.id, entity]));
  return symbols.map(({ id }) => {
    const entity = entities.get(id);
    return entity ? markOf(id, entity) : { id, form: "file" };
  });
}

function lostNotice(file: string): Notice {
  return {
    code: "partial-history",
    message: `Only part of the history of \`${file}\` could be searched for fixes.`,
    file,
  };
}
