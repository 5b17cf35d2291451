import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { DiskFile } from "./disk-file.js";
import { DiskScan } from "./disk-scan.js";
import type { Git } from "./git.js";
import { readGitSettings } from "./git-settings.js";
import { LIST_INDEX, parseIndex } from "./index-entries.js";
import { type BlobReader, readPaths, type Snapshot } from "./snapshot.js";

/**
 * The files on disk, as git would commit them. Git lists the paths and the comparison happens here,
 * because `git status` runs clean filters and is slow whenever it may not rewrite the index.
 */
export class WorkingTree {
  private indexPath: Promise<string> | undefined;
  private earlier: ReadonlyMap<string, DiskFile> = new Map();

  constructor(
    private readonly git: Git,
    private readonly hashName: string,
    private readonly readBlobs: BlobReader,
  ) {}

  async snapshot(): Promise<Snapshot> {
    const [scan, untracked] = await Promise.all([
      this.scanTracked(),
      this.git.bytes(["ls-files", "-z", "--others", "--exclude-standard"]),
    ]);
    for (const rawPath of untracked.toString("latin1").split("\0")) {
      // Only a nested repository is listed as a folder.
      if (rawPath !== "" && !rawPath.endsWith("/")) scan.add(rawPath);
    }
    this.earlier = scan.settled;
    const { files, modes } = scan.listing;
    const read = withDisk(scan.readers, this.readBlobs);
    return { commit: null, files, modes, read: (paths) => readPaths(paths, files, read) };
  }

  private async scanTracked(): Promise<DiskScan> {
    const { git, hashName, earlier } = this;
    const startedMs = Date.now();
    this.indexPath ??= git
      .run(["rev-parse", "--git-path", "index"])
      .then((line) => resolve(git.dir, line.slice(0, -1)));
    const [index, settings, indexPath] = await Promise.all([
      git.bytes(LIST_INDEX),
      readGitSettings(git),
      this.indexPath,
    ]);
    const indexWrittenMs = Math.min(startedMs, statSync(indexPath, { throwIfNoEntry: false })?.mtimeMs ?? 0);
    const scan = new DiskScan({ root: git.dir, hashName, settings, indexWrittenMs, earlier });
    for (const entry of parseIndex(index)) scan.add(entry.rawPath, entry);
    return scan;
  }
}

function withDisk(readers: DiskScan["readers"], readBlobs: BlobReader): BlobReader {
  return async (wanted) => {
    const ids = [...wanted];
    const blobs = await readBlobs(ids.filter((id) => !readers.has(id)));
    for (const id of ids) {
      const read = readers.get(id);
      if (read) blobs.set(id, read());
    }
    return blobs;
  };
}
