import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { Git } from "../process/git.js";
import { isSettled, stampOf } from "./disk-file.js";
import { type IndexEntry, LIST_INDEX, parseIndex } from "./index-entries.js";

export interface Index {
  entries: readonly IndexEntry[];
  writtenMs: number;
}

/** Git's index, listed again only when the file has been rewritten. */
export class IndexFile {
  private path: string | undefined;
  private known: { stamp: string; index: Index } | undefined;

  constructor(private readonly git: Git) {}

  async read(): Promise<Index> {
    this.path ??= resolve(this.git.dir, (await this.git.run(["rev-parse", "--git-path", "index"])).slice(0, -1));
    const stats = statSync(this.path, { throwIfNoEntry: false });
    if (!stats) return { entries: [], writtenMs: 0 };
    const stamp = stampOf(stats);
    if (this.known?.stamp === stamp) return this.known.index;
    const wasSettled = isSettled(stats);
    const index = { entries: parseIndex(await this.git.bytes(LIST_INDEX)), writtenMs: stats.mtimeMs };
    this.known = wasSettled ? { stamp, index } : undefined;
    return index;
  }
}
