import { posix } from "node:path";
import type { Snapshot } from "../../git/snapshot.js";
import { groupBy, remember } from "../../model/collections.js";
import { MARKUP_ENDING } from "../records/file-names.js";
import type { DecisionRecord, Sentence } from "../records/record.js";
import { isDataFile } from "./data-files.js";
import { type Basis, FILE_RANK, MAX_RELATED, type Mention } from "./link-evidence.js";
import { prefixesOf } from "./scopes.js";

// A longer list is a plan of work, and does not say what is governed.
const MAX_NAMED_FILES = 3;

interface PathMention {
  path: string;
  record: DecisionRecord;
  quote: Sentence;
}

/** Finds the records that name a file or a folder. */
export class PathMentions {
  private readonly byFile = new Map<string, Mention[]>();
  private readonly byFolder = new Map<string, Mention[]>();
  private readonly byDataFolder = new Map<string, Mention[]>();
  private readonly namedFileCounts = new Map<DecisionRecord, number>();
  private byPath?: Map<string, PathMention[]>;
  private filesByName?: Map<string, string[]>;

  constructor(
    private readonly records: readonly DecisionRecord[],
    private readonly snapshot: Snapshot,
  ) {}

  ofFile(file: string): Mention[] {
    return remember(this.byFile, file, () => {
      const spellings = endingsOf(file).filter((path) => this.ofPath(path).length > 0 && this.meansOnly(path, file));
      const all = spellings.flatMap((path) => this.ofPath(path));
      const reason = `names \`${file}\``;
      const deciding = all.filter(({ record, quote }) => quote.role === "decision" && this.namesFewFiles(record));
      const basis: Basis = { kind: isDataFile(file) ? "data" : "surroundings" };
      return [...likely(deciding, basis, reason), ...related(all, reason, FILE_RANK)];
    });
  }

  ofFolder(folder: string): Mention[] {
    return remember(this.byFolder, folder, () => related(this.namingFolder(folder), `names \`${folder}/\``, 0));
  }

  /** The decisions that name a folder of migrations or specifications above `file`. It need not exist yet. */
  ofDataFoldersAbove(file: string): Mention[] {
    const folders = prefixesOf(file).slice(1, -1);
    return folders.flatMap((folder) =>
      remember(this.byDataFolder, folder, () => {
        const deciding = this.namingFolder(folder).filter(({ quote }) => quote.role === "decision");
        const governs = deciding.length > 0 && this.holdsMostlyData(folder);
        return governs ? likely(deciding, { kind: "data" }, `names \`${folder}/\``) : [];
      }),
    );
  }

  holdsMostlyData(folder: string): boolean {
    const files = [...this.snapshot.files.keys()].filter((path) => path.startsWith(`${folder}/`));
    return files.filter(isDataFile).length * 2 >= files.length;
  }

  /** A single word is a folder only at the root, and with a slash after it. */
  private namingFolder(folder: string): PathMention[] {
    const nested = endingsOf(folder).filter((path) => path.includes("/"));
    const spellings = new Set([`${folder}/`, ...nested, ...nested.map((path) => `${path}/`)]);
    return [...spellings].flatMap((path) => this.ofPath(path));
  }

  private namesFewFiles(record: DecisionRecord): boolean {
    const count = remember(this.namedFileCounts, record, () => {
      const paths = pathMentionsIn(record).flatMap(({ path, quote }) => (quote.role === "decision" ? [path] : []));
      const files = paths.flatMap((path) => (MARKUP_ENDING.test(path) ? [] : this.filesEndingIn(path).slice(0, 1)));
      return new Set(files).size;
    });
    return count <= MAX_NAMED_FILES;
  }

  private ofPath(path: string): PathMention[] {
    this.byPath ??= groupBy(this.records.flatMap(pathMentionsIn), (mention) => mention.path);
    return this.byPath.get(path) ?? [];
  }

  /** `index.ts` could be any of many files. */
  private meansOnly(path: string, file: string): boolean {
    if (path === file && path.includes("/")) return true;
    return this.filesEndingIn(path).every((other) => other === file);
  }

  private filesEndingIn(path: string): string[] {
    this.filesByName ??= groupBy(this.snapshot.files.keys(), (file) => posix.basename(file));
    return (this.filesByName.get(posix.basename(path)) ?? []).filter((file) => `/${file}`.endsWith(`/${path}`));
  }
}

function pathMentionsIn(record: DecisionRecord): PathMention[] {
  const sentences = record.sentences.filter(({ role }) => role !== "aside");
  return sentences.flatMap((quote) => quote.paths.map(({ path }) => ({ path, record, quote })));
}

function likely(mentions: PathMention[], basis: Basis, reason: string): Mention[] {
  return mentions.map(({ record, quote }) => ({ record, quote, link: "likely", basis, reason, rank: 0 }));
}

function related(mentions: PathMention[], reason: string, rank: number): Mention[] {
  const firsts = [...groupBy(mentions, ({ record }) => record).values()].flatMap((own) => own.slice(0, 1));
  return firsts
    .slice(0, MAX_RELATED)
    .map(({ record, quote }) => ({ record, quote, link: "related", basis: { kind: "surroundings" }, reason, rank }));
}

/** `a/b/c`, `b/c` and `c`. */
export function endingsOf(path: string): string[] {
  const parts = path.split("/");
  return parts.map((_, index) => parts.slice(index).join("/"));
}
