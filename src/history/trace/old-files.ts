import { posix } from "node:path";
import type { FileEdit } from "../../git/log/commits.js";
import { type BlobReader, MAX_FILE_BYTES } from "../../git/snapshot.js";
import type { Language } from "../../languages/language.js";
import { languageOf } from "../../languages/registry.js";
import { remember } from "../../model/collections.js";
import type { BlobAtPath, SourceCache } from "../../source/source-cache.js";
import type { SourceFile } from "../../source/source-file.js";
import { batchedReader } from "../log/batched-reader.js";
import type { Past, PastChange } from "../log/change-log.js";
import { MoveSources, renamedFrom } from "./moves.js";

// How far back one file is read. A file of 64 kB gets 1,000 versions.
const MAX_VERSIONS = 5000;
const MAX_BYTES_PER_FILE = 64 * 1024 * 1024;

// A change of more files than this is costly to compare whole, so a file's namesakes are tried first.
const MAX_EDITS_COMPARED = 300;

// Kept with the change, so that every user of one log shares them.
const renamesByChange = new WeakMap<PastChange, Promise<Map<string, FileEdit>>>();

/** Earlier versions of files. Whatever is asked for at the same time is read in one batch. */
export class OldFiles {
  private readonly read: BlobReader;
  private readonly moveSourcesByChange = new Map<PastChange, Map<Language | undefined, Promise<MoveSources>>>();

  constructor(
    read: BlobReader,
    private readonly sources: SourceCache,
  ) {
    this.read = batchedReader(read);
  }

  async one(version: BlobAtPath): Promise<SourceFile> {
    return (await this.load([version]))[0] as SourceFile;
  }

  /** A file and the versions that led to it at the same path, by blob id. The oldest of too many are left out. */
  async versions(past: Past, file: SourceFile, blob: string): Promise<Map<string, SourceFile>> {
    const { path, source } = file;
    const limit = Math.min(MAX_VERSIONS, MAX_BYTES_PER_FILE / (source.unread ? MAX_FILE_BYTES : source.size));
    const blobs = new Set([blob]);
    for (const later of blobs) {
      if (blobs.size > limit) break;
      for (const { edit } of past.stepsTo(path, later)) if (edit.before) blobs.add(edit.before);
    }
    const files = await this.load([...blobs].map((id) => ({ path, blob: id })));
    return new Map([...blobs].map((id, index) => [id, files[index] as SourceFile]));
  }

  async renamedFrom(change: PastChange, path: string): Promise<FileEdit | undefined> {
    // Most files keep their name when they move.
    const namesakes = change.edits.filter((edit) => posix.basename(edit.path) === posix.basename(path));
    const mayGuess = change.edits.length > MAX_EDITS_COMPARED && namesakes.length > 1;
    const moved = mayGuess ? (await renamedFrom(namesakes, this.read)).get(path) : undefined;
    return moved ?? (await remember(renamesByChange, change, () => renamedFrom(change.edits, this.read))).get(path);
  }

  /** The files in the language of `path` that the change edited or removed. */
  moveSources(change: PastChange, path: string): Promise<MoveSources> {
    const language = languageOf(path);
    const byLanguage = remember(this.moveSourcesByChange, change, () => new Map());
    return remember(byLanguage, language, async () => {
      const edits = change.edits.filter((edit) => edit.before && languageOf(edit.path) === language);
      const sideOf = (edit: FileEdit, blob?: string) => (blob ? this.one({ path: edit.path, blob }) : undefined);
      const moveSources = edits.map(async (edit) => {
        const [before, after] = await Promise.all([sideOf(edit, edit.before), sideOf(edit, edit.after)]);
        return { edit, before: before as SourceFile, after };
      });
      return new MoveSources(await Promise.all(moveSources));
    });
  }

  private load(versions: readonly BlobAtPath[]): Promise<SourceFile[]> {
    return this.sources.load(versions, async (wanted) => {
      const blobs = await this.read(wanted.map(({ blob }) => blob));
      return wanted.map(({ blob }) => blobs.get(blob));
    });
  }
}
