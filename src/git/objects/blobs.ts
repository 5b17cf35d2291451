import { UserError } from "../../model/errors.js";
import { batches } from "../process/batches.js";
import type { Git } from "../process/git.js";
import type { Contents } from "../snapshot.js";
import { fetchBlobs } from "./absent-objects.js";
import { BlobStream } from "./blob-stream.js";

// Below this, starting another process costs more than it saves.
const BLOBS_PER_PROCESS = 400;

/** Reads blobs in batches. In a partial clone, those of a batch that are absent come in one fetch. */
export class Blobs {
  constructor(private readonly git: Git) {}

  async read(wanted: Iterable<string>): Promise<Map<string, Contents>> {
    const ids = [...new Set(wanted)];
    const blobs = new Map<string, Contents>();
    if (ids.length === 0) return blobs;
    await fetchBlobs(this.git, ids);
    await Promise.all(batches(ids, BLOBS_PER_PROCESS).map((batch) => this.stream(batch, blobs)));
    const missing = ids.find((id) => !blobs.has(id));
    if (missing !== undefined) {
      throw new UserError(`The repository lacks the object ${missing}. Run "git fsck", or clone it again.`);
    }
    return blobs;
  }

  private async stream(ids: readonly string[], blobs: Map<string, Contents>): Promise<void> {
    const stream = new BlobStream(blobs);
    await this.git.streamObjects(ids, (chunk) => stream.write(chunk));
  }
}
