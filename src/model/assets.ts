import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { posix } from "node:path";
import { promisify } from "node:util";
import { brotliDecompress } from "node:zlib";

/**
 * A WASM file, named by its path in its package. The bundle carries it compressed in `wasm/`;
 * the bundler finds what to carry by looking for these calls, so the argument must be a literal.
 */
export async function readWasm(packagePath: string): Promise<ArrayBuffer> {
  const bundled = new URL(`./wasm/${posix.basename(packagePath)}.br`, import.meta.url);
  const bytes = existsSync(bundled)
    ? await promisify(brotliDecompress)(await readFile(bundled), { chunkSize: 1 << 20 })
    : await readFile(new URL(`../../node_modules/${packagePath}`, import.meta.url));
  return new Uint8Array(bytes).buffer;
}
