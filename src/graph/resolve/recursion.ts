/** An answer that is still being worked out, or that leans on one which is. */
class Provisional<V> {
  constructor(
    readonly order: number,
    public value: V,
  ) {}
}

export type Memo<K, V> = Map<K, V | Provisional<V>>;

// Each level takes about ten stack frames.
const MAX_DEPTH = 300;

/**
 * Memoises questions that may lead back to themselves: circular re-exports, recursive functions.
 * An answer found inside a cycle is kept only until the cycle's first question is answered, as in
 * Tarjan's algorithm. So a cycle is walked once per question, and where it was entered first leaves
 * no trace, which keeps a search on demand equal to the whole graph.
 */
export class Recursion {
  /** How often a chain of questions has been cut off for its length. */
  cutOff = 0;
  private depth = 0;
  private asked = 0;
  private earliestLeanedOn = Number.POSITIVE_INFINITY;
  private readonly provisional: [Map<unknown, unknown>, unknown][] = [];

  /** @param onCycle The answer to the same question asked again meanwhile. `tooDeep` is for a chain with no end in sight. */
  answer<K, V>(memo: Memo<K, V>, key: K, onCycle: V, work: () => V, tooDeep: V = onCycle): V {
    const known = memo.get(key);
    if (known instanceof Provisional) {
      this.earliestLeanedOn = Math.min(this.earliestLeanedOn, known.order);
      return known.value;
    }
    if (known !== undefined) return known;
    if (this.depth >= MAX_DEPTH) {
      this.cutOff++;
      this.earliestLeanedOn = -1;
      return tooDeep;
    }
    const outer = this.earliestLeanedOn;
    const mark = this.provisional.length;
    const entry = new Provisional(this.asked++, onCycle);
    memo.set(key, entry);
    this.earliestLeanedOn = Number.POSITIVE_INFINITY;
    this.depth++;
    try {
      entry.value = work();
    } finally {
      this.depth--;
    }
    if (this.earliestLeanedOn < entry.order && this.depth > 0) {
      this.provisional.push([memo, key]);
      this.earliestLeanedOn = Math.min(outer, this.earliestLeanedOn);
    } else {
      if (this.provisional.length > mark)
        for (const [table, stale] of this.provisional.splice(mark)) table.delete(stale);
      memo.set(key, entry.value);
      this.earliestLeanedOn = outer;
    }
    return entry.value;
  }
}
