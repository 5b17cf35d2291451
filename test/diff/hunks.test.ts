import { expect, test } from "vitest";
import { hunksOf } from "../../src/diff/files/hunks.js";

const brief = (before, after) =>
  hunksOf(before, after).map(({ line, removed, added }) => [
    line,
    ...[removed, added].map((lines) => lines.map(({ number, text }) => `${number}${text}`).join()),
  ]);

test("each line keeps the number that it has in its own version", () => {
  expect(brief("a\nb\nc\nd\ne\n", "x\na\nB\nc\ne\n")).toEqual([
    [1, "", "1x"],
    [3, "2b", "3B"],
    [5, "4d", ""],
  ]);
});

test("a new file, an emptied one and a last line break", () => {
  expect(brief("", "a\n")).toEqual([[1, "", "1a"]]);
  expect(brief("a\n", "")).toEqual([[1, "1a", ""]]);
  expect(brief("a", "a\n")).toEqual([]);
});

test("a rewritten text is one hunk that loses no line", () => {
  const text = (word) => Array.from({ length: 3000 }, (_, index) => `${word}${index}`).join("\n");
  expect(hunksOf(text("a"), text("b")).map(({ removed, added }) => [removed.length, added.length])).toEqual([
    [3000, 3000],
  ]);
});
