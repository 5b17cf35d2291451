import type { BlobReader, Contents } from "../../git/snapshot.js";

/** Gathers the reads that are asked for together, or while one is under way, into one. */
export function batchedReader(read: BlobReader): BlobReader {
  let open: { ids: Set<string>; blobs: Promise<Map<string, Contents>> } | undefined;
  let previous: Promise<unknown> = Promise.resolve();

  async function flush(ids: Set<string>, earlier: Promise<unknown>): Promise<Map<string, Contents>> {
    await earlier;
    await new Promise(setImmediate);
    open = undefined;
    return read(ids);
  }

  return (wanted) => {
    if (!open) {
      const ids = new Set<string>();
      open = { ids, blobs: flush(ids, previous) };
      previous = Promise.allSettled([open.blobs]);
    }
    for (const id of wanted) open.ids.add(id);
    return open.blobs;
  };
}
