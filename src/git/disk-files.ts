import { createHash } from "node:crypto";
import { closeSync, constants, lstatSync, openSync, readFileSync, readlinkSync, type Stats } from "node:fs";
import { messageOf, UserError } from "../model/errors.js";
import { MODE } from "./listing.js";
import { type Contents, MAX_FILE_BYTES, TOO_LARGE } from "./snapshot.js";

export interface DiskFile {
  mode: string;
  id: string;
  read(): Contents;
}

// A second edit within one tick of the file system's clock leaves the same times. FAT's tick is the longest.
const CLOCK_TICK_MS = 2000;
// Holding the bytes keeps them true to their id while the user goes on editing; the rest are read again.
const MAX_HELD_BYTES = 64 * 1024 * 1024;

/** Gives files on disk the ids that git would, and remembers those that have not been touched since. */
export class DiskFiles {
  private settled = new Map<string, DiskFile>();

  constructor(
    private readonly root: string,
    private readonly hashName: string,
  ) {}

  /** One result for each path: nothing when it is no longer a file or a symlink. */
  inspect(paths: readonly Buffer[], normaliseLineEnds: boolean): (DiskFile | undefined)[] {
    const earlier = this.settled;
    this.settled = new Map();
    let bytesSeen = 0;
    return paths.map((path) => {
      const location = Buffer.concat([Buffer.from(`${this.root}/`), path]);
      return unlessGone(path, () => {
        const stats = lstatSync(location);
        if (stats.isSymbolicLink()) return this.symlink(location);
        if (!stats.isFile()) return undefined;
        const stamp = [path.toString("latin1"), stats.ino, stats.size, stats.mtimeMs, stats.ctimeMs].join();
        if (stats.size > MAX_FILE_BYTES) return this.largeFile(stats, stamp);
        bytesSeen += stats.size;
        const isSettled = Date.now() - stats.ctimeMs > CLOCK_TICK_MS;
        const read = (): Buffer => readFile(location, normaliseLineEnds);
        const file = earlier.get(stamp) ?? this.file(stats, read, bytesSeen <= MAX_HELD_BYTES);
        if (isSettled) this.settled.set(stamp, file);
        return file;
      });
    });
  }

  private file(stats: Stats, read: () => Buffer, hold: boolean): DiskFile {
    const bytes = read();
    const held = hold ? bytes : undefined;
    return { mode: modeOf(stats), id: this.idOf(bytes), read: () => held ?? read() };
  }

  /** It is never read, so its id only has to change when it does. */
  private largeFile(stats: Stats, stamp: string): DiskFile {
    return { mode: modeOf(stats), id: this.idOf(Buffer.from(stamp)), read: () => TOO_LARGE };
  }

  private symlink(location: Buffer): DiskFile {
    const target = readlinkSync(location, "buffer");
    return { mode: MODE.symlink, id: this.idOf(target), read: () => target };
  }

  private idOf(bytes: Buffer): string {
    return createHash(this.hashName).update(`blob ${bytes.length}\0`).update(bytes).digest("hex");
  }
}

function modeOf(stats: Stats): string {
  return stats.mode & constants.S_IXUSR ? MODE.executable : MODE.file;
}

function readFile(location: Buffer, normaliseLineEnds: boolean): Buffer {
  const descriptor = openSync(location, constants.O_RDONLY | constants.O_NOFOLLOW);
  try {
    const bytes = readFileSync(descriptor);
    if (!normaliseLineEnds || bytes.includes(0)) return bytes;
    return Buffer.from(bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  } finally {
    closeSync(descriptor);
  }
}

function unlessGone<T>(path: Buffer, inspect: () => T): T | undefined {
  try {
    return inspect();
  } catch (cause) {
    const { code } = cause as NodeJS.ErrnoException;
    if (code === "ENOENT" || code === "ENOTDIR") return undefined;
    const remedy = "Make it readable, or have git ignore it.";
    throw new UserError(`Could not read ${JSON.stringify(String(path))} (${messageOf(cause)}). ${remedy}`, { cause });
  }
}
