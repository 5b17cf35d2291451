import { expect, test } from "vitest";
import { isBinary, lfsObjectId, lfsPointer } from "../../src/model/bytes.js";
import { decodeText } from "../../src/model/text.js";
import { SourceCache } from "../../src/source/source-cache.js";

const TEXT = 'const name = "café";\nrun(name);\n';

async function sourceOf(bytes: Buffer) {
  const [file] = await new SourceCache().load([{ path: "a.ts", blob: "1" }], async () => [bytes]);
  return file.source;
}

test.each([
  ["UTF-8", Buffer.from(TEXT)],
  ["UTF-8 with a mark and CRLF", Buffer.from(`\ufeff${TEXT.replaceAll("\n", "\r\n")}`)],
  ["UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\ufeff${TEXT}`, "utf16le").swap16()],
])("%s is read as its author saw it", (_, bytes) => {
  expect(decodeText(bytes)).toBe(TEXT);
  expect(isBinary(bytes)).toBe(false);
});

test("a zero inside a string does not make source binary", () => {
  expect(isBinary(Buffer.from('const separator = "\0";\n'))).toBe(false);
});

test.each([
  ["UTF-16 without its mark", Buffer.from(TEXT, "utf16le")],
  ["UTF-32", Buffer.from(Uint32Array.from(`\ufeff${TEXT}`, (letter) => letter.charCodeAt(0)).buffer)],
])("source in %s is refused with the way to save it", async (_, bytes) => {
  expect((await sourceOf(bytes)).problem).toContain("save it as UTF-8");
});

test("a difference that decoding loses is still seen", async () => {
  const forms = [TEXT, TEXT.replace("é", "è"), TEXT.replaceAll("\n", "\r\n")];
  const [original, edited, resaved] = await Promise.all(forms.map((text) => sourceOf(Buffer.from(text, "latin1"))));
  expect(edited.text).toBe(original.text);
  expect(original.differsInLostBytes(edited)).toBe(true);
  expect(original.differsInLostBytes(resaved)).toBe(false);
});

test("an LFS pointer gives the id of its file, and prose about one does not", () => {
  const id = "ab".repeat(32);
  expect(lfsObjectId(lfsPointer(id, 12))).toBe(id);
  expect(lfsObjectId(Buffer.from("version https://git-lfs.github.com/spec/v1 is the first line"))).toBeUndefined();
});
