import type { Git } from "../process/git.js";
import { readGitSettings } from "../process/git-settings.js";
import { type BlobReader, readPaths, type Snapshot } from "../snapshot.js";
import type { DiskFile } from "./disk-file.js";
import { DiskScan } from "./disk-scan.js";
import { IndexFile } from "./index-file.js";

/**
 * The files on disk, as git would commit them. Git lists the paths and the comparison happens here,
 * because `git status` runs clean filters and is slow whenever it may not rewrite the index.
 */
export class WorkingTree {
  private readonly index: IndexFile;
  private earlier: ReadonlyMap<string, DiskFile> = new Map();

  constructor(
    private readonly git: Git,
    private readonly hashName: string,
    private readonly readBlobs: BlobReader,
  ) {
    this.index = new IndexFile(git);
  }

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
    const [{ entries, writtenMs }, settings] = await Promise.all([this.index.read(), readGitSettings(git)]);
    const scan = new DiskScan({ root: git.dir, hashName, settings, indexWrittenMs: writtenMs, earlier });
    for (const entry of entries) scan.add(entry.rawPath, entry);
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
