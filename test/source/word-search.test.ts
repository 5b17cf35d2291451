import { expect, test } from "vitest";
import { SourceFile } from "../../src/source/source-file.js";
import { SourceText } from "../../src/source/source-text.js";
import { Word } from "../../src/source/word-index.js";
import { filesWithWord } from "../../src/source/word-search.js";

const TEXTS = { a: "total(price)", b: "subtotal é_x", c: "cart.total", d: "$total + ×" };

test.each([
  ["total", "a c d"],
  [".total", "c"],
  ["é_x", "b"],
  ["×", "d"],
  ["tot", ""],
])("%s is found in the same files before and after the list gets its index", (word, expected) => {
  const files = Object.entries(TEXTS).map(
    ([path, text]) => new SourceFile(path, new SourceText(Buffer.from(text), path, undefined)),
  );
  const search = () => filesWithWord(files, new Word(word)).map(({ path }) => path);
  const answers = new Set(Array.from({ length: 400 }, () => search().join(" ")));
  expect([...answers]).toEqual([expected]);
});
