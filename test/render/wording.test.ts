import { expect, test } from "vitest";
import { clip, clipStart, plainText, sentence } from "../../src/render/content/phrase.js";
import { routesPhrase } from "../../src/render/content/symbol-phrases.js";
import { describeAge, describeVerdict, symbolLabel } from "../../src/render/content/wording.js";
import { verdict } from "./reports.js";

const shortfall = (source, names, missing = 1) => ({ approvers: { source, names, files: ["x.ts"] }, missing });

test.each([
  ["configuration", ["a", "org/b"], "Waiting for 1 approval from `a` or `org/b`."],
  ["decision-owners", ["a"], "Waiting for 1 approval from an owner of the linked decisions: `a`."],
  ["code-owners", ["a"], "Waiting for 1 approval from a code owner of `x.ts`: `a`."],
  ["write-access", [], "Waiting for 1 approval from someone with write access, other than the author."],
])("says whose approval is missing when it comes from %s", (source, names, expected) => {
  expect(describeVerdict(verdict({ shortfalls: [shortfall(source, names)] }))).toBe(expected);
});

test("counts the approvals that are already in, and names each set that is still awaited", () => {
  const shortfalls = [shortfall("finding-owners", ["c", "d"], 2), shortfall("code-owners", ["e"])];
  expect(describeVerdict(verdict({ approvedBy: ["a", "b"], shortfalls }))).toBe(
    "Approved by `a` and `b`. Waiting for 2 more approvals from `c` or `d`, and 1 from a code owner of `x.ts`: `e`.",
  );
});

test.each([
  ["2026-08-31T00:00:00Z", "1 day ago"],
  ["2026-05-01T00:00:00Z", "4 months ago"],
  ["2023-05-01T00:00:00Z", "3 years ago"],
  ["yesterday", undefined],
])("counts the age of %s from the merge base", (date, expected) => {
  expect(describeAge(date, "2026-09-01T00:00:00Z")).toBe(expected);
});

test("keeps a backtick that is part of a name", () => {
  expect(sentence("`List`1` is gone")).toMatchObject([{ text: "List`1", code: true }, { text: " is gone" }]);
});

test("shortens text without splitting a character", () => {
  expect([clip("😀😀😀", 4), clipStart("😀😀😀", 4)]).toEqual(["😀…", "…😀"]);
});

test("a list of routes starts with the known paths, and says when the walk stopped early", () => {
  const listed = (more) => plainText(routesPhrase([{ routes: ["GET /<base>/a", "GET /b"], ...more }], 3));
  expect(listed({ partialRoutes: ["GET /<base>/a"], callersComplete: true })).toBe(
    "GET /b, GET /<base>/a (path known in part)",
  );
  expect(listed({ callersComplete: false })).toBe("GET /<base>/a, GET /b, and perhaps more");
});

test("a template goes by its folder too", () => {
  const [file, name] = ["app/views/posts/index.html.erb", "index.html.erb"];
  expect(symbolLabel({ id: `${file}#${name}`, name, kind: "function", file })).toBe("posts/index.html.erb");
});
