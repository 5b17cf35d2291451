import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { parseCommits, parseFileEdits } from "../../src/git/log/commits.js";
import { BlobStream } from "../../src/git/objects/blob-stream.js";
import { parseTree } from "../../src/git/objects/listing.js";
import { TOO_LARGE } from "../../src/git/snapshot.js";
import { decodePath, isUntouched, parseIndex } from "../../src/git/worktree/index-entries.js";

const SEEDED = { seed: 1, numRuns: 200 };

const id = fc.stringMatching(/^[0-9a-f]{40}$/);
// Pieces that look like git's own syntax.
const piece = fc.constantFrom(
  "a",
  " ",
  "\t",
  "\n",
  '"',
  ":",
  "-",
  "é",
  "日",
  "  ctime: 1:2\n",
  "H 100644 ab 0\t",
  "commit ",
);
const text = fc.string({ unit: piece, minLength: 1 });
const entries = fc.uniqueArray(fc.tuple(text, id), { selector: ([path]) => path });

describe("parsing git's output", () => {
  it("gets every blob back, wherever the chunks end", () => {
    const blobs = fc.uniqueArray(fc.tuple(id, fc.option(fc.uint8Array({ maxLength: 12 }))), {
      selector: ([key]) => key,
    });
    const property = fc.property(blobs, fc.integer({ min: 1, max: 99 }), (listed, chunkSize) => {
      const output = Buffer.concat(
        listed
          .flatMap(([key, bytes]) => (bytes ? [`${key} blob ${bytes.length}\n`, bytes, "\n"] : [`${key} missing\n`]))
          .map((part) => Buffer.from(part)),
      );
      const read = new Map();
      const stream = new BlobStream(read, 8);
      for (let at = 0; at < output.length; at += chunkSize) stream.write(output.subarray(at, at + chunkSize));
      expect([...read]).toEqual(
        listed.flatMap(([key, bytes]) => (bytes ? [[key, bytes.length > 8 ? TOO_LARGE : Buffer.from(bytes)]] : [])),
      );
    });
    fc.assert(property, SEEDED);
  });

  it("gets any path back from a tree", () => {
    const property = fc.property(entries, (files) => {
      expect([...parseTree(files.map(([path, key]) => `100644 blob ${key}\t${path}\0`).join("")).files]).toEqual(files);
    });
    fc.assert(property, SEEDED);
  });

  it("gets any path back from the index, with or without its times", () => {
    const debug = "  ctime: 1:500000000\n  mtime: 2:0\n  dev: 3\tino: 4\n  uid: 0\tgid: 0\n  size: 5\tflags: 0\n";
    const property = fc.property(entries, fc.boolean(), (files, known) => {
      const output = files
        .map(([path, key]) => `H 100644 ${key} 0\t${path}\0${known ? debug : "new format\n"}`)
        .join("");
      const recorded = known ? { ctimeMs: 1500, mtimeMs: 2000, size: 5 } : undefined;
      expect(
        parseIndex(Buffer.from(output)).map((entry) => [decodePath(entry.rawPath), entry.id, entry.recorded]),
      ).toEqual(files.map((file) => [...file, recorded]));
    });
    fc.assert(property, SEEDED);
  });

  it("gets any message back from a log", () => {
    const commit = fc.record({
      id,
      parents: fc.array(id, { maxLength: 3 }),
      time: fc.nat(),
      authorTime: fc.nat(),
      message: text,
    });
    const property = fc.property(fc.uniqueArray(commit, { selector: (made) => made.id }), (commits) => {
      const output = commits.map(
        (c) => `commit ${c.id}\n\0${c.id} ${c.time} ${c.authorTime} ${c.parents.join(" ")}\0${c.message}\0\n`,
      );
      expect([...parseCommits(output.join("")).values()]).toEqual(commits);
    });
    fc.assert(property, SEEDED);
  });

  it("keeps each commit's files with it", () => {
    const property = fc.property(fc.array(fc.tuple(id, entries), { maxLength: 4 }), (commits) => {
      const added = ([path, key]: string[]) => `:000000 100644 ${"0".repeat(40)} ${key} A\0${path}\0`;
      const output = commits.map(([commit, files]) => `${commit}\0${files.map(added).join("")}`).join("");
      expect(parseFileEdits(output)).toEqual(
        commits.map(([, files]) => files.map(([path, after]) => ({ path, after }))),
      );
    });
    fc.assert(property, SEEDED);
  });
});

describe("trusting the index", () => {
  const stats = { size: 5, mtimeMs: 10_100.5, ctimeMs: 10_100.5 };

  it("trusts a file written earlier in the same second, but not in the same tick", () => {
    expect(isUntouched(stats, stats, 10_200)).toBe(true);
    expect(isUntouched(stats, stats, 10_100.5)).toBe(false);
  });

  it("waits for the next second when git recorded no fractions", () => {
    const whole = { size: 5, mtimeMs: 10_000, ctimeMs: 10_000 };
    expect(isUntouched(whole, stats, 10_200)).toBe(false);
    expect(isUntouched(whole, stats, 11_200)).toBe(true);
  });
});
