import { type Contents, MAX_FILE_BYTES, TOO_LARGE } from "../snapshot.js";

const NEWLINE = 10;

/** Parses `git cat-file --batch` as it arrives, so that a blob over the limit is never held. */
export class BlobStream {
  private header = "";
  private body: Contents = TOO_LARGE;
  private filled = 0;
  /** Bytes still to come of the current blob and the newline after it. */
  private awaited = 0;

  constructor(
    private readonly blobs: Map<string, Contents>,
    private readonly limit = MAX_FILE_BYTES,
  ) {}

  write(chunk: Buffer): void {
    for (let at = 0; at < chunk.length; ) {
      at = this.awaited > 0 ? this.readBody(chunk, at) : this.readHeader(chunk, at);
    }
  }

  private readHeader(chunk: Buffer, start: number): number {
    const end = chunk.indexOf(NEWLINE, start);
    this.header += chunk.toString("latin1", start, end < 0 ? chunk.length : end);
    if (end < 0) return chunk.length;
    const [id = "", , digits] = this.header.split(" ");
    this.header = "";
    // "<id> missing" has no size and no body.
    if (digits !== undefined) {
      const size = Number(digits);
      this.body = size > this.limit ? TOO_LARGE : Buffer.allocUnsafe(size);
      this.blobs.set(id, this.body);
      this.filled = 0;
      this.awaited = size + 1;
    }
    return end + 1;
  }

  private readBody(chunk: Buffer, start: number): number {
    const end = Math.min(chunk.length, start + this.awaited);
    if (this.body !== TOO_LARGE) this.filled += chunk.copy(this.body, this.filled, start, end);
    this.awaited -= end - start;
    return end;
  }
}
