import { constants, lstatSync, type PathLike, type Stats } from "node:fs";
import { remember } from "../../model/collections.js";
import { messageOf, UserError } from "../../model/errors.js";
import { isRegularFile, Listing, MODE } from "../objects/listing.js";
import type { GitSettings } from "../process/git-settings.js";
import { type Contents, MAX_FILE_BYTES } from "../snapshot.js";
import { type DiskFile, isSettled, readDiskFile, stampOf } from "./disk-file.js";
import { decodePath, type IndexEntry, isUntouched } from "./index-entries.js";

export interface ScanContext {
  root: string;
  hashName: string;
  settings: GitSettings;
  indexWrittenMs: number;
  /** The `settled` files of the scan before. */
  earlier: ReadonlyMap<string, DiskFile>;
}

const MAX_HELD_BYTES = 64 * 1024 * 1024;

/** One pass over the disk, which reads only the files that neither the index nor the last pass accounts for. */
export class DiskScan {
  readonly listing = new Listing();
  /** By blob id, for contents that git may not have. */
  readonly readers = new Map<string, () => Contents>();
  /** Files whose next edit is certain to change their stamp. */
  readonly settled = new Map<string, DiskFile>();
  private readonly realFolders = new Map<string, boolean>();
  private readonly rawRoot: string;
  private heldBytes = 0;

  constructor(private readonly context: ScanContext) {
    this.rawRoot = Buffer.from(context.root).toString("latin1");
  }

  /** @param entry Absent for an untracked file. */
  add(rawPath: string, entry?: IndexEntry): void {
    const path = decodePath(rawPath);
    try {
      const found = entry?.unwatched || entry?.mode === MODE.submodule ? entry : this.inspect(rawPath, entry);
      if (found) this.listing.set(path, found.mode, found.id);
    } catch (cause) {
      if ((cause as NodeJS.ErrnoException).code === "ENOENT") return;
      const remedy = "Make it readable, or name a commit with --head.";
      throw new UserError(`Could not read ${JSON.stringify(path)} (${messageOf(cause)}). ${remedy}`, { cause });
    }
  }

  private inspect(rawPath: string, entry: IndexEntry | undefined): { mode: string; id: string } | undefined {
    const stats = this.statsOf(rawPath);
    if (!stats || !(stats.isFile() || stats.isSymbolicLink())) return undefined;
    const mode = this.modeOf(stats, entry?.mode);
    if (entry && isUntouched(entry.recorded, stats, this.context.indexWrittenMs)) return { mode, id: entry.id };
    const { id, read } = this.read(rawPath, stats, entry);
    if (read) this.readers.set(id, read);
    return { mode, id };
  }

  private read(rawPath: string, stats: Stats, entry: IndexEntry | undefined): DiskFile {
    const { hashName, settings, earlier } = this.context;
    const key = `${stampOf(stats)} ${entry?.id} ${rawPath}`;
    const wasSettled = isSettled(stats);
    const file =
      earlier.get(key) ??
      readDiskFile(this.locate(rawPath), stats, {
        hashName,
        normaliseLineEnds: settings.normalisesLineEnds,
        hold: this.heldBytes < MAX_HELD_BYTES,
        expectedId: entry && [stats.size, 0].includes(entry.recorded?.size ?? 0) ? entry.id : undefined,
      });
    if (file.read && stats.size <= MAX_FILE_BYTES) this.heldBytes += stats.size;
    if (wasSettled) this.settled.set(key, file);
    return file;
  }

  /** Nothing for a path behind a folder that has been replaced by a symlink. */
  private statsOf(rawPath: string): Stats | undefined {
    const folder = rawPath.slice(0, Math.max(0, rawPath.lastIndexOf("/")));
    const isReal =
      folder === "" || remember(this.realFolders, folder, () => this.statsOf(folder)?.isDirectory() === true);
    return isReal ? lstatSync(this.locate(rawPath), { throwIfNoEntry: false }) : undefined;
  }

  private locate(rawPath: string): PathLike {
    if (decodePath(rawPath) === rawPath) return `${this.context.root}/${rawPath}`;
    return Buffer.from(`${this.rawRoot}/${rawPath}`, "latin1");
  }

  private modeOf(stats: Stats, indexMode: string | undefined): string {
    const { tracksExecutableBit, hasSymlinks } = this.context.settings;
    if (stats.isSymbolicLink() || (indexMode === MODE.symlink && !hasSymlinks)) return MODE.symlink;
    if (tracksExecutableBit) return stats.mode & constants.S_IXUSR ? MODE.executable : MODE.file;
    return indexMode !== undefined && isRegularFile(indexMode) ? indexMode : MODE.file;
  }
}
