import { describe, expect, it } from "vitest";
import { editedParts, guessedCodeLines, linesGained } from "../../src/checks/history/code-lines.js";

const OLD = "first();\n/*\nnotes\nmore notes\n*/\nsecond();\nthird();\n";

describe("the lines that an old edit gained", () => {
  it.each([
    ["are whole lines", "second();", "second(1);", ["second(1);"]],
    ["leave out what is written in a block comment", "more notes", "other notes", []],
    ["include what a comment no longer covers", "/*\nnotes\nmore notes\n*/", "notes\n/*\nmore notes\n*/", ["notes"]],
    ["leave out what a new comment covers", "first();\n/*", "/*\nfirst(2);", []],
    ["include a second line like its neighbour", "third();\n", "third();\nthird();\n", ["third();"]],
  ])("%s", (_, from, to, gained) => {
    const sides = editedParts(Buffer.from(OLD), Buffer.from(OLD.replace(from, to))).map(guessedCodeLines);
    expect(linesGained(...sides).map(({ text }) => text)).toEqual(gained);
  });
});
