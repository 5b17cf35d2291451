/** The size and times, in milliseconds, that a file had when git last looked at it. */
export interface RecordedStats {
  size: number;
  mtimeMs: number;
  ctimeMs: number;
}

export interface IndexEntry {
  /** One character for each byte, because a file's name need not be valid UTF-8. */
  rawPath: string;
  mode: string;
  id: string;
  /** Git was told not to look at the disk: a sparse checkout, `--skip-worktree` or `--assume-unchanged`. */
  unwatched: boolean;
  recorded: RecordedStats | undefined;
}

export const LIST_INDEX = ["ls-files", "-z", "-v", "--stage", "--debug"];

const ENTRY = /(?<=^|\n|\0)(\S) (\d{6}) ([0-9a-f]+) \d\t([^\0]+)\0((?: {2}[^\n]*\n)*)/g;
// Git does not promise this format. Should it change, every file is hashed, which is slower and as right.
const STATS = /ctime: (\d+):(\d+)\s+mtime: (\d+):(\d+)\s.*\ssize: (\d+)/s;

/** Reads the output of `LIST_INDEX`. A path in conflict has several entries. */
export function parseIndex(output: Buffer): IndexEntry[] {
  return Array.from(
    output.toString("latin1").matchAll(ENTRY),
    ([, tag = "", mode = "", id = "", rawPath = "", debug = ""]) => {
      const stats = STATS.exec(debug);
      const time = (at: number): number => Number(stats?.[at]) * 1000 + Number(stats?.[at + 1]) / 1e6;
      const recorded = stats ? { ctimeMs: time(1), mtimeMs: time(3), size: Number(stats[5]) } : undefined;
      return { rawPath, mode, id, unwatched: /[Sa-z]/.test(tag), recorded };
    },
  );
}

export function decodePath(rawPath: string): string {
  return /[\x80-\xff]/.test(rawPath) ? Buffer.from(rawPath, "latin1").toString() : rawPath;
}

/**
 * Whether a file is certainly as git recorded it. Git compares whole seconds, so after a fresh clone it hashes
 * most files again until something rewrites the index; comparing fractions avoids that.
 */
export function isUntouched(recorded: RecordedStats | undefined, now: RecordedStats, indexWrittenMs: number): boolean {
  // Git records a size of zero for an entry that it does not trust.
  if (!recorded || recorded.size === 0 || recorded.size !== now.size % 2 ** 32) return false;
  // An edit in the tick of the clock in which the index was written would leave the same times.
  if (Math.ceil(recorded.mtimeMs + tickOf(recorded.mtimeMs)) > indexWrittenMs) return false;
  const same = (time: number, actual: number): boolean => Math.abs(time - actual) < tickOf(time);
  // On Windows, git records the time of creation as the ctime.
  return same(recorded.mtimeMs, now.mtimeMs) && (process.platform === "win32" || same(recorded.ctimeMs, now.ctimeMs));
}

/** Some builds of git record no fractions. */
function tickOf(timeMs: number): number {
  return timeMs % 1000 === 0 ? 1000 : 0.01;
}
