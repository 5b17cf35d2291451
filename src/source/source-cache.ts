import type { Frontend } from "../languages/frontend.js";
import type { Family, Language } from "../languages/language.js";
import { extensionOf, languageOf } from "../languages/registry.js";
import { remember } from "../model/collections.js";
import { detached } from "../model/text.js";
import { preludeOf } from "./prelude.js";
import { SourceFile } from "./source-file.js";
import { SourceText } from "./source-text.js";

// Old versions of files serve the history of the next few changes, and then only take up memory.
const SPARE_BYTES = 20 * 2 ** 20;

export interface BlobAtPath {
  path: string;
  blob: string;
  /** For a template, the language that reads it. */
  templateOf?: Language | undefined;
}

/** Gives the bytes of each blob in order, or something else for one too large to read. */
export type BytesReader = (wanted: BlobAtPath[]) => Promise<unknown[]>;

interface CachedBlob {
  blob: string;
  source: SourceText;
  files: Map<string, SourceFile>;
  /** How many sweeps there had been when it was last used. */
  usedAt: number;
}

interface SweepOptions {
  /** False counts the parsed ones among the others, so that memory does not grow with the repository. */
  keepParsed?: boolean;
  /** The memory that the others may take. */
  spareBytes?: number;
}

export interface LoadedLanguage {
  frontend: Frontend;
  prelude: SourceFile;
}

/** Files by blob id, so that the base, the head and history read and parse each version once. */
export class SourceCache {
  private readonly blobs = new Map<string, CachedBlob>();
  private readonly languages = new Map<Language, Promise<LoadedLanguage>>();
  private sweeps = 0;

  language(language: Language): Promise<LoadedLanguage> {
    return remember(this.languages, language, async () => {
      const frontend = await language.load();
      return { frontend, prelude: preludeOf(language, frontend) };
    });
  }

  /** Those of the family's languages that some of these files are in. The others stay unloaded. */
  languagesIn(family: Family, files: readonly { language: Language | undefined }[]): Promise<LoadedLanguage[]> {
    const present = family.filter((language) => files.some((file) => file.language === language));
    return Promise.all(present.map((language) => this.language(language)));
  }

  /** One file for each entry, in order. Reads, in one batch, only what it has not seen. */
  async load(entries: readonly BlobAtPath[], read: BytesReader): Promise<SourceFile[]> {
    const found = new Map<string, CachedBlob>();
    const wanted = new Map<string, BlobAtPath>();
    // The same bytes in another dialect are another text.
    const keys = entries.map(({ path, blob, templateOf }) => blob + (templateOf ? ` ${path}` : dialectAt(path)));
    keys.forEach((key, position) => {
      const cached = this.blobs.get(key);
      if (cached) found.set(key, cached);
      else wanted.set(key, entries[position] as BlobAtPath);
    });
    if (wanted.size > 0) {
      const missing = [...wanted.values()];
      const [contents, frontends] = await Promise.all([read(missing), this.frontendsOf(missing)]);
      [...wanted].forEach(([key, { path, blob, templateOf }], position) => {
        const bytes = contents[position];
        const frontend = frontends.get(templateOf ?? languageOf(path));
        const reader = templateOf && frontend ? templateReader(frontend) : frontend;
        const create = (): CachedBlob => ({
          blob: detached(blob),
          source: new SourceText(Buffer.isBuffer(bytes) ? bytes : undefined, detached(path), reader),
          files: new Map(),
          usedAt: this.sweeps,
        });
        found.set(key, remember(this.blobs, detached(key), create));
      });
    }
    return entries.map(({ path, templateOf }, position) => {
      const cached = found.get(keys[position] as string) as CachedBlob;
      // A codebase loads every file, which says nothing about the worth of its facts.
      if (!cached.source.isParsed) cached.usedAt = this.sweeps;
      const known = cached.files.get(path);
      if (known) return known;
      const file = new SourceFile(detached(path), cached.source, templateOf);
      cached.files.set(file.path, file);
      return file;
    });
  }

  /** Forgets the blobs that are not to `keep`, apart from the few that were used last. */
  sweep(keep: ReadonlySet<string> = new Set(), options: SweepOptions = {}): void {
    const { keepParsed = true, spareBytes = SPARE_BYTES } = options;
    for (const cached of this.blobs.values()) {
      if (cached.source.wasConsulted) cached.usedAt = this.sweeps;
      cached.source.wasConsulted = false;
    }
    const spare = [...this.blobs].filter(([, { blob, source }]) => !keep.has(blob) || (!keepParsed && source.isParsed));
    const mostUsefulFirst = (a: CachedBlob, b: CachedBlob): number =>
      b.usedAt - a.usedAt || Number(keep.has(b.blob)) - Number(keep.has(a.blob));
    let room = spareBytes;
    for (const [key, { source }] of spare.sort(([, a], [, b]) => mostUsefulFirst(a, b))) {
      room -= source.footprint;
      if (room < 0) this.blobs.delete(key);
    }
    this.sweeps++;
  }

  /** Forgets those of these blobs that were compared, whose tokens take more memory than all their facts. */
  forgetCompared(blobs: ReadonlySet<string>): void {
    for (const [key, { blob, source }] of this.blobs) {
      if (source.hasTokens && blobs.has(blob)) this.blobs.delete(key);
    }
  }

  private async frontendsOf(entries: BlobAtPath[]): Promise<Map<Language | undefined, Frontend>> {
    const languages = [...new Set(entries.flatMap(({ path, templateOf }) => templateOf ?? languageOf(path) ?? []))];
    const load = async (language: Language) => [language, (await this.language(language)).frontend] as const;
    return new Map(await Promise.all(languages.map(load)));
  }
}

function dialectAt(path: string): string {
  return languageOf(path)?.dialects?.find((ending) => path.endsWith(ending)) ?? extensionOf(path);
}

/** A template imports nothing, and may define names that it does not hold, such as its own. */
function templateReader({ scanImports: _scan, unseenExports: _unseen, ...frontend }: Frontend): Frontend | undefined {
  return frontend.extractTemplate && { ...frontend, extract: frontend.extractTemplate };
}
