import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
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

test("a replay's sweep lets go of the parsed files that were consulted longest ago, current or not", async () => {
  const { cache, load } = watchedCache();
  const current = new Set(["idle", "busy", "searched"]);
  const { files } = await load(...current);
  const [idle, busy] = files;
  expect([idle.entities.length, busy.entities.length]).toEqual([1, 1]);
  cache.sweep(current, { keepParsed: false });
  await load(...current);
  busy.source.referencesNamed("padding");
  cache.sweep(current, { keepParsed: false, spareBytes: busy.source.footprint });
  expect((await load(...current)).read).toEqual(["idle"]);
});

test("a cached file does not hold on to the listing that its path and id were cut from", async () => {
  const listingBytes = 2 ** 25;
  setFlagsFromString("--expose-gc");
  const liveBytes = () => {
    runInNewContext("gc()");
    return process.memoryUsage().heapUsed;
  };
  const { cache, load } = watchedCache();
  const loadFromListing = () => {
    const [, blob, path] = `${"x".repeat(listingBytes)} ${"a".repeat(40)} src/billing/invoice.ts`.split(" ");
    return cache.load([{ path, blob }], async () => [Buffer.from("export const total = 1;\n")]);
  };
  await load("loadsTheLanguage");
  const before = liveBytes();
  const [file] = await loadFromListing();
  // The engine remembers the last string that a pattern matched.
  expect(file.path).toMatch(/invoice/);
  expect(liveBytes() - before).toBeLessThan(listingBytes / 2);
});

test("the same bytes are one text under two names, and another in a declaration file", async () => {
  const bytes = Buffer.from('import "./setup";\ninterface Order {}\n');
  const entries = ["a.ts", "b.test.ts", "a.d.ts"].map((path) => ({ path, blob: "same" }));
  const [first, second, declarations] = await new SourceCache().load(entries, async (wanted) =>
    wanted.map(() => bytes),
  );
  expect(second.source).toBe(first.source);
  expect(declarations.source).not.toBe(first.source);
});
