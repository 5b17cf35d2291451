import { UserError } from "../../model/errors.js";
import { batches } from "../process/batches.js";
import type { Git } from "../process/git.js";
import { readGitSettings } from "../process/git-settings.js";
import { fetchWithRetry } from "../remote/fetch.js";
import type { Contents } from "../snapshot.js";
import { BlobStream } from "./blob-stream.js";

// Below this, starting another process costs more than it saves.
const BLOBS_PER_PROCESS = 400;

const lines = (ids: readonly string[]): string => `${ids.join("\n")}\n`;

/** Reads blobs in batches. In a partial clone, those of a batch that are absent come in one fetch. */
export class Blobs {
  private lastFetch: Promise<unknown> = Promise.resolve();

  constructor(private readonly git: Git) {}

  async read(wanted: Iterable<string>): Promise<Map<string, Contents>> {
    const ids = [...new Set(wanted)];
    const blobs = new Map<string, Contents>();
    if (ids.length === 0) return blobs;
    await this.ensurePresent(ids);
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

  private async ensurePresent(ids: readonly string[]): Promise<void> {
    const remote = (await readGitSettings(this.git)).promisor;
    if (remote === undefined) return;
    // In turn, so that two batches never download the same blob.
    const fetch = (): Promise<void> => this.fetchAbsent(remote, ids);
    this.lastFetch = this.lastFetch.then(fetch, fetch);
    await this.lastFetch;
  }

  private async fetchAbsent(remote: string, ids: readonly string[]): Promise<void> {
    // `--missing` is the one way to ask what is present that no version of git answers by fetching.
    const listed = await this.git.run(
      ["rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing", "--stdin"],
      { input: lines(ids) },
    );
    const present = new Set(listed.split("\n"));
    const absent = ids.filter((id) => !present.has(id));
    if (absent.length === 0) return;
    const { exitCode, stderr } = await fetchWithRetry(
      this.git,
      ["--no-write-fetch-head", "--filter=blob:none", "--stdin", "--end-of-options", remote],
      { input: lines(absent), config: [["fetch.negotiationAlgorithm", "noop"]] },
    );
    if (exitCode !== 0) {
      throw new UserError(
        `This partial clone lacks files that could not be fetched from "${remote}". Check that it can be reached, or use a full clone. Git said: ${stderr}`,
      );
    }
  }
}
