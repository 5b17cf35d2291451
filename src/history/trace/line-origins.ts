import type { Patch } from "../../git/log/patches.js";
import { looksLikeComment } from "../../source/guessed-comments.js";

// Changing a blank line or a comment repairs nothing.
const isCode = (line: string): boolean => line.trim() !== "" && !looksLikeComment(line);

/**
 * Which change last wrote each line, as `git blame --first-parent` would say, kept up to date by
 * applying the changes oldest first. Files go by blob id, so renames need no care.
 */
export class LineOrigins<Change> {
  /** A hole is a line that is older than the first change. */
  private readonly byBlob = new Map<string, (Change | undefined)[]>();

  /** Records the patch as `change`'s work, and returns the changes whose code it replaced or deleted. */
  apply({ before, after, hunks }: Patch, change: Change): Set<Change> {
    const old = this.byBlob.get(before) ?? [];
    const now: (Change | undefined)[] = [];
    const replaced = new Set<Change>();
    let position = 0;
    for (const { offset, deleted, added } of hunks) {
      while (position < offset) now.push(old[position++]);
      for (const line of deleted) {
        const origin = old[position++];
        if (origin !== undefined && isCode(line)) replaced.add(origin);
      }
      for (let line = 0; line < added; line++) now.push(change);
    }
    this.byBlob.set(after, now.concat(old.slice(position)));
    return replaced;
  }
}
