const IS_WORD_BYTE = new Uint8Array(256).map((_, byte) => Number(/\w/.test(String.fromCharCode(byte))));

// Building the filter costs about as much as this many plain searches.
const SEARCHES_BEFORE_FILTER = 12;

const HASH_SEED = 0x811c9dc5 | 0;
const HASH_PRIME = 0x01000193;

/** A word made ready to be searched for in many files. */
export class Word {
  readonly bytes: Buffer;
  /** Of its first run of ASCII word characters, if it has one. */
  readonly hash: number | undefined;

  constructor(text: string) {
    this.bytes = Buffer.from(text);
    const run = /\w+/.exec(text)?.[0];
    this.hash = run === undefined ? undefined : Buffer.from(run).reduce(mix, HASH_SEED);
  }
}

function mix(hash: number, byte: number): number {
  return Math.imul(hash ^ byte, HASH_PRIME);
}

/** Says whether UTF-8 text holds a whole word. Asked often, it answers most questions from a Bloom filter. */
export class WordIndex {
  private searches = 0;
  private filter: Uint8Array | undefined;

  constructor(private readonly bytes: Buffer) {}

  has(word: Word): boolean {
    if (!this.filter && ++this.searches > SEARCHES_BEFORE_FILTER) this.filter = buildFilter(this.bytes);
    if (this.filter && word.hash !== undefined) {
      const slot = (word.hash >>> 3) & (this.filter.length - 1);
      if (((this.filter[slot] as number) & (1 << (word.hash & 7))) === 0) return false;
    }
    return this.search(word.bytes);
  }

  /** Gives the `hash` of every word in the text, as often as it occurs. */
  forEachHash(visit: (hash: number) => void): void {
    forEachWordHash(this.bytes, visit);
  }

  private search(word: Buffer): boolean {
    const { bytes } = this;
    if (word.length === 0) return false;
    for (let at = bytes.indexOf(word); at >= 0; at = bytes.indexOf(word, at + 1)) {
      const end = at + word.length;
      if (!joined(bytes[at - 1], bytes[at]) && !joined(bytes[end - 1], bytes[end])) return true;
    }
    return false;
  }
}

function joined(left: number | undefined, right: number | undefined): boolean {
  return IS_WORD_BYTE[left ?? 0] === 1 && IS_WORD_BYTE[right ?? 0] === 1;
}

function buildFilter(bytes: Buffer): Uint8Array {
  const filter = new Uint8Array(2 ** Math.ceil(Math.log2(64 + bytes.length / 8)));
  const mask = filter.length - 1;
  forEachWordHash(bytes, (hash) => {
    const slot = (hash >>> 3) & mask;
    filter[slot] = (filter[slot] as number) | (1 << (hash & 7));
  });
  return filter;
}

function forEachWordHash(bytes: Buffer, visit: (hash: number) => void): void {
  let hash = HASH_SEED;
  for (let at = 0; at <= bytes.length; at++) {
    const byte = at < bytes.length ? (bytes[at] as number) : 0;
    // `mix`, written out: a report runs with inlining off.
    if (IS_WORD_BYTE[byte]) hash = Math.imul(hash ^ byte, HASH_PRIME);
    else if (hash !== HASH_SEED) {
      visit(hash);
      hash = HASH_SEED;
    }
  }
}
