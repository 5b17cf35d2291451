import { remember } from "../model/collections.js";
import type { SourceFile } from "./source-file.js";
import type { Word } from "./word-index.js";

// Building the inverted index costs about as much as asking every file this many times.
const SEARCHES_BEFORE_INDEX = 300;

// Words share slots, so that the index need not store them.
const SLOTS_PER_FILE = 8;

const searchesByList = new WeakMap<readonly SourceFile[], WordSearch>();

/** The files that hold the whole word, in order. Pass the same list again, and many searches cost less than their sum. */
export function filesWithWord(files: readonly SourceFile[], word: Word): SourceFile[] {
  const search = remember(searchesByList, files, () => new WordSearch(files));
  return search.candidatesFor(word).filter(({ source }) => source.words.has(word));
}

class WordSearch {
  private searches = 0;
  private slots: SourceFile[][] | undefined;

  constructor(private readonly files: readonly SourceFile[]) {}

  candidatesFor({ hash }: Word): readonly SourceFile[] {
    if (hash === undefined || ++this.searches <= SEARCHES_BEFORE_INDEX) return this.files;
    this.slots ??= this.buildIndex();
    return this.slots[(hash >>> 0) % this.slots.length] ?? [];
  }

  private buildIndex(): SourceFile[][] {
    const slots = Array.from({ length: this.files.length * SLOTS_PER_FILE }, (): SourceFile[] => []);
    for (const file of this.files) {
      file.source.words.forEachHash((hash) => {
        const slot = slots[(hash >>> 0) % slots.length] as SourceFile[];
        if (slot.at(-1) !== file) slot.push(file);
      });
    }
    return slots;
  }
}
