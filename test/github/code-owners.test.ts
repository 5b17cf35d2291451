import fc from "fast-check";
import { expect, test } from "vitest";
import { parseCodeOwners, readCodeOwners } from "../../src/github/code-owners.js";
import { TestRepository } from "../support/repository.js";
import { sidesOf } from "../support/snapshots.js";

const SEEDED = { seed: 20260101 };

const owns = (pattern, path) => parseCodeOwners(`${pattern} @a`)(path).length > 0;

const read = async (start, change = {}, landed = {}) => readCodeOwners(await sidesOf(start, change, landed));

test.each([
  ["*", ["a", "a/b/c.ts", ".github/x"], []],
  ["*.js", ["a.js", "a/b/c.js"], ["a.jsx", "a.JS"]],
  ["/build/logs/", ["build/logs/a", "build/logs/a/b"], ["x/build/logs/a", "build/logs"]],
  ["docs/*", ["docs/a.md"], ["docs/build/a.md", "x/docs/a.md"]],
  ["/*", ["a"], ["a/b"]],
  ["apps/", ["apps/a", "x/apps/a/b"], ["apps", "myapps/a"]],
  ["**/logs", ["logs/a", "build/logs/a", "a/b/logs"], ["logsx/a"]],
  ["a/**/b", ["a/b", "a/x/y/b/c"], ["x/a/b"]],
  ["a/**", ["a/b", "a/b/c"], ["a"]],
  ["a?.ts", ["ab.ts", "a😀.ts"], ["a.ts", "a/.ts"]],
  ["my\\ docs/", ["my docs/a"], ["my/a"]],
  ["app/[id]/", ["app/[id]/page.tsx"], ["app/i/page.tsx"]],
  ["c#/", ["c#/a.cs"], ["c/a.cs"]],
  ["!a", [], ["a", "!a", "b"]],
  ["\\#a", [], ["#a"]],
])("the pattern %s", (pattern, matched, unmatched) => {
  expect([...matched, ...unmatched].filter((path) => owns(pattern, path))).toEqual(matched);
});

test("the last valid line wins, and one without owners clears them", () => {
  const ownersOf = parseCodeOwners(
    ["# note", "* @all", "/a/ @one @acme/two x@example.com # @not", "/a/free", "/a/bad nobody"].join("\n"),
  );
  expect(ownersOf("x")).toEqual(["@all"]);
  expect(ownersOf("a/free/x")).toEqual([]);
  expect(ownersOf("a/bad")).toEqual(["@one", "@acme/two", "x@example.com"]);
});

const SAVED = "/src/ @one\r\n*.md\t@two\r\n";

test.each([
  ["CRLF", Buffer.from(SAVED)],
  ["a byte-order mark", Buffer.from(`\ufeff${SAVED}`)],
  ["UTF-16LE", Buffer.from(`\ufeff${SAVED}`, "utf16le")],
  ["UTF-16BE", Buffer.from(`\ufeff${SAVED}`, "utf16le").swap16()],
])("reads a file saved with %s", async (_, bytes) => {
  const ownersOf = await read({ CODEOWNERS: bytes });
  expect([ownersOf("src/a.ts"), ownersOf("a.md")]).toEqual([["@one"], ["@two"]]);
});

const NOT_TEXT = { CODEOWNERS: Buffer.from(SAVED, "utf16le") };

test.each([
  ["leaves it alone", NOT_TEXT, {}, {}],
  ["edits it in vain", NOT_TEXT, { CODEOWNERS: Buffer.from("* @three", "utf16le") }, {}],
  ["is older than the damage", { CODEOWNERS: SAVED }, {}, NOT_TEXT],
])("a file that is not text is unread for a change that %s", async (_, start, change, landed) => {
  expect(await read(start, change, landed)).toEqual({ unread: expect.stringContaining("save it as UTF-8") });
});

test.each([SAVED, null])("it names nobody for the change that makes it %j", async (CODEOWNERS) => {
  expect((await read(NOT_TEXT, { CODEOWNERS }))("src/a.ts")).toEqual([]);
});

test("uses the first file found, and none from 3 MB on", async () => {
  const owners = async (files) => (await read(files))("a");
  const lower = { "docs/CODEOWNERS": "* @docs", CODEOWNERS: "* @root" };
  expect(await owners({})).toEqual([]);
  expect(await owners(lower)).toEqual(["@root"]);
  expect(await owners({ ...lower, ".github/CODEOWNERS": "* @github" })).toEqual(["@github"]);
  expect(await owners({ CODEOWNERS: "* @root\n#".padEnd(3 * 1024 * 1024) })).toEqual([]);
});

test("a pattern full of wildcards cannot hang it", () => {
  expect(owns(`${"**/*a*a*a*a*a/".repeat(20)}b`, `${"a".repeat(100)}/`.repeat(40).concat("c"))).toBe(false);
});

test("matches as git's own ignore rules do, wherever GitHub documents no difference", () => {
  const names = (...choices) =>
    fc.array(fc.constantFrom(...choices), { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));
  const patterns = fc
    .tuple(fc.constantFrom("", "/"), names("a", "ab", "B", "*", "**", "a*", "?", "*.ts"), fc.constantFrom("", "/"))
    .map((parts) => parts.join(""))
    .filter((pattern) => !pattern.endsWith("/*"));
  const paths = [...new Set(fc.sample(names("a", "ab", "b", "B", "a.ts"), { ...SEEDED, numRuns: 150 }))];
  const sample = [...new Set(fc.sample(patterns, { ...SEEDED, numRuns: 300 }))];
  // Each pattern rules a folder of its own, so that one call to git judges them all.
  const repository = new TestRepository();
  repository.write(Object.fromEntries(sample.map((pattern, n) => [`${n}/.gitignore`, pattern])));
  const asked = sample.flatMap((_, n) => paths.map((path) => `${n}/${path}`));
  const ignored = new Set(
    repository.git("-c", "core.ignoreCase=false", "check-ignore", "--no-index", ...asked).split("\n"),
  );
  for (const [n, pattern] of sample.entries()) {
    expect(
      paths.filter((path) => owns(pattern, path)),
      pattern,
    ).toEqual(paths.filter((path) => ignored.has(`${n}/${path}`)));
  }
});

test("no earlier text changes what a last catch-all line says", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary" }), fc.string({ minLength: 1 }), (text, path) => {
      expect(parseCodeOwners(`${text}\n* @last`)(path)).toEqual(["@last"]);
      expect(parseCodeOwners(`* @first\n${text}`)(path).every((owner) => owner.includes("@"))).toBe(true);
    }),
    SEEDED,
  );
});
