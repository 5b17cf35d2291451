import fc from "fast-check";
import { expect, test } from "vitest";
import { commentBody, extendTrend, readMemory } from "../../src/github/hidden-block.js";
import { clipToBytes } from "../../src/github/limits.js";
import { LEVELS } from "../../src/model/level.js";

const SEEDED = { seed: 20260101 };

const level = fc.constantFrom(...LEVELS);
const entry = fc.record({ commit: fc.stringMatching(/^[0-9a-f]{12}$/), score: fc.integer({ min: 0, max: 100 }) });
const memories = fc.record({
  trend: fc.array(entry, { maxLength: 10 }),
  announced: fc.record({ reviewers: level, webhook: level }),
});

const MEMORY = { trend: [{ commit: "a".repeat(12), score: 72 }], announced: { reviewers: "low", webhook: "high" } };
const BODY = commentBody("faultline", MEMORY, "Report");

test("what is written is read back, whatever follows it and after a browser has saved it with CRLF", () => {
  fc.assert(
    fc.property(memories, fc.string({ unit: "binary" }), (memory, markdown) => {
      const body = commentBody("faultline", memory, markdown);
      expect(readMemory(body)).toEqual(memory);
      expect(readMemory(body.replaceAll("\n", "\r\n"))).toEqual(memory);
    }),
    SEEDED,
  );
});

test("a damaged block gives a valid memory or none", () => {
  fc.assert(
    fc.property(fc.nat(BODY.length), fc.nat(4), fc.string({ maxLength: 3 }), (at, removed, inserted) => {
      const memory = readMemory(BODY.slice(0, at) + inserted + BODY.slice(at + removed));
      if (memory === undefined) return;
      expect(LEVELS).toEqual(expect.arrayContaining([memory.announced.reviewers, memory.announced.webhook]));
      for (const { commit, score } of memory.trend) expect(`${commit} ${score}`).toMatch(/^[0-9a-f]{12} (100|\d\d?)$/);
    }),
    { ...SEEDED, numRuns: 2000 },
  );
});

test.each([
  ["another version", BODY.replace("v1", "v2")],
  ["a score out of range", BODY.replace("72", "720")],
  ["text for a score", BODY.replace("72", '"@everyone"')],
  ["a block quoted in the report", commentBody("faultline", undefined, BODY.split("\n")[1])],
])("ignores %s", (_, body) => {
  expect(readMemory(body)).toBeUndefined();
});

test("the trend has one entry for each of the last ten commits", () => {
  let trend = [];
  for (let n = 0; n < 14; n++) trend = extendTrend(trend, n.toString(16).repeat(40), n);
  expect(extendTrend(trend, "d".repeat(40), 99).map(({ score }) => score)).toEqual([4, 5, 6, 7, 8, 9, 10, 11, 12, 99]);
});

test("clipped text fits its bytes and splits no character", () => {
  fc.assert(
    fc.property(fc.string({ unit: "grapheme" }), fc.integer({ min: 3, max: 40 }), (text, maxBytes) => {
      const clipped = clipToBytes(text, maxBytes);
      expect(Buffer.byteLength(clipped)).toBeLessThanOrEqual(maxBytes);
      expect(Buffer.from(clipped).toString()).toBe(clipped);
      expect(text.startsWith(clipped.replace(/…$/, ""))).toBe(true);
    }),
    SEEDED,
  );
});
