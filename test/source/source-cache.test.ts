import { expect, test } from "vitest";
import { SourceCache } from "../../src/source/source-cache.js";

/** A cache whose `load` tells which blobs had to be read. */
function watchedCache() {
  const cache = new SourceCache();
  const text = Buffer.from(`export const padding = "${"x".repeat(5000)}";\n`);
  async function load(...blobs: string[]) {
    const read: string[] = [];
    const entries = blobs.map((blob) => ({ path: `${blob}.ts`, blob }));
    const files = await cache.load(entries, async (wanted) => {
      read.push(...wanted.map(({ blob }) => blob));
      return wanted.map(() => text);
    });
    return { files, read };
  }
  return { cache, load };
}

test("a sweep keeps the current blobs, and the latest others that fit", async () => {
  const { cache, load } = watchedCache();
  const { files } = await load("current", "usedAgain", "stale");
  cache.sweep(new Set(["current"]));
  await load("usedAgain");
  cache.sweep(new Set(["current"]), { spareBytes: files[0].source.footprint });
  expect((await load("current", "usedAgain", "stale")).read).toEqual(["stale"]);
});

test("a replay's sweep lets go of a current blob once it has been compared", async () => {
  const { cache, load } = watchedCache();
  const { files } = await load("compared", "searched");
  files[0].source.parseInFull();
  cache.sweep(new Set(["compared", "searched"]), { keepTokens: false, spareBytes: 0 });
  expect((await load("compared", "searched")).read).toEqual(["compared"]);
});
