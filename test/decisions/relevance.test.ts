import { describe, expect, test } from "vitest";
import { pointsToRecord } from "../../src/decisions/links/citation-wording.js";
import { reportOn } from "../support/report.js";
import { decisionsOf, record, subject } from "./support.js";

const CENTS = "docs/adr/0001-money-in-cents.md";

const TOPICS = {
  "money-in-cents":
    "Every amount is an integer of cents. Rounding a currency fraction loses cents, so amounts round once.",
  "retry-with-backoff":
    "A failed delivery is retried after a delay. Backoff doubles each delay, with jitter between attempts.",
  "structured-logs":
    "Each logger writes structured events. A trace carries its severity level and a correlation field.",
  "session-cookies":
    "A browser session lives in a signed cookie. Login renews the cookie and logout expires the session.",
  "cache-prices": "Catalogue pages are cached at the edge. A purge evicts stale pages once their lifetime ends.",
};

/** Enough records, each long enough, to be told apart by their words. */
function records({ cents = "", front = "", count = 5, repeats = 16 } = {}) {
  const files = Object.entries(TOPICS).map(([slug, text], index) => [
    `docs/adr/000${index + 1}-${slug}.md`,
    record(slug.replaceAll("-", " "), {
      decision: `${`${text} `.repeat(repeats)}${index === 0 ? cents : ""}`,
      front: index === 0 ? front : "",
    }),
  ]);
  return Object.fromEntries(files.slice(0, count));
}

const steps = (from: number) => Array.from({ length: 8 }, (_, n) => `  step(${from + n});`).join("\n");

/** A function that is too long to do one thing. */
function checkout({ above = "", comment = "", middle = "const total = sum(order);", end = "notify(order);" } = {}) {
  return `import "./x";\n\n${above}\nexport function checkoutOrder(order) {\n${steps(0)}\n  ${comment}\n  ${middle}\n${steps(8)}\n  ${end}\n}\n`;
}

const ROUNDS = "const total = roundCents(sum(order), currency);";
const LOGS = "notify(order, logger.trace(severity));";

async function linkAfter(before: string | undefined, after: string | null, files = records(), path = "src/a.ts") {
  const report = await reportOn({ ...files, ...(before && { [path]: before }) }, { [path]: after });
  const link = report.symbols.flatMap(({ decisions }) => decisions).find((found) => found.path === CENTS);
  return { ...link, label: report.adrReviewNeeded, score: report.score };
}

describe("a citation among statements", () => {
  const comment = "// See ADR-1";

  test("governs the lines below it", async () => {
    const link = await linkAfter(checkout({ comment }), checkout({ comment, middle: "const total = 1.5;" }));
    expect(link).toMatchObject({ link: "confirmed", label: true, score: 15 });
  });

  test("is shown and not scored for an edit elsewhere in a long function", async () => {
    expect(await linkAfter(checkout({ comment }), checkout({ comment, end: LOGS }))).toMatchObject({
      link: "related",
      reason: "is cited by the code, but this change seems to be about something else",
      evidence: { text: comment },
      label: false,
      score: 0,
    });
  });

  test("governs all of a short function", async () => {
    const short = (first) => `export function pay() {\n  ${first}\n  // See ADR-1\n  return 1;\n}\n`;
    expect((await linkAfter(short("a();"), short("b();"))).link).toBe("confirmed");
  });

  test.each([
    ["it", { middle: "const total = 1.5;" }],
    ["the lines below it", { comment, middle: "" }],
  ])("counts when the change deletes %s", async (_, parts) => {
    expect((await linkAfter(checkout({ comment }), checkout(parts))).link).toBe("confirmed");
  });

  test.each([
    ["a trailing comment", (value) => ({ middle: `const total = ${value}; // See ADR-1` })],
    ["a sentence", (value) => ({ comment: "// Totals stay whole, see ADR-1.", middle: `const total = ${value};` })],
    [
      "a block without stars",
      (value) => ({ comment: "/*\nSee ADR-1\na\nb\nc\n*/", middle: `const total = ${value};` }),
    ],
    ["a long statement", (value) => ({ comment, middle: `const total = sum(\na,\nb,\nc,\n${value},\n);` })],
  ])("reaches the edit from %s", async (_, parts) => {
    expect((await linkAfter(checkout(parts("trunc(x)")), checkout(parts("parseFloat(x)")))).link).toBe("confirmed");
  });

  test("scores in prose when the change rewrites the line below it", async () => {
    const withTotal = (value) => checkout({ comment: "// Whole (ADR-1).", middle: `const total = ${value};` });
    expect((await linkAfter(withTotal("trunc(x)"), withTotal("parseFloat(x)"))).link).toBe("likely");
  });

  test("is not reached by rewording it", async () => {
    const reworded = checkout({ comment: "// See ADR-1, as ever.", end: LOGS });
    expect((await linkAfter(checkout({ comment }), reworded)).link).toBe("related");
  });

  test("is not reached by indenting the lines below it", async () => {
    const indented = checkout({ comment, middle: "    const total = sum(order);", end: LOGS });
    expect((await linkAfter(checkout({ comment }), indented)).link).toBe("related");
  });

  test("is judged by position in a language without support", async () => {
    const dart = (parts) => checkout({ comment, ...parts }).replace("step(15);", "step(15);\n".repeat(30));
    expect((await linkAfter(dart({}), dart({ end: LOGS }), records(), "lib/a.dart")).link).toBe("related");
    expect((await linkAfter(dart({}), dart({ middle: ROUNDS }), records(), "lib/a.dart")).link).toBe("confirmed");
  });
});

describe("a citation that describes a function", () => {
  test.each(["// See ADR-1", "/** @adr money-in-cents */"])("governs every edit when it is %j", async (above) => {
    expect((await linkAfter(checkout({ above }), checkout({ above, end: LOGS }))).link).toBe("confirmed");
  });

  test.each([
    ["a docstring", 'def checkout(\n  order,\n):\n  """Checks out.\n\n  See ADR-1.\n  """'],
    ["a docstring after comments", 'def checkout(order):  # noqa\n  # Why\n  """See ADR-1."""'],
    ["a later decorator", '@first\n@adr("money-in-cents")\ndef checkout(order):'],
    ["a comment below a decorator", "@first\n# See ADR-1\ndef checkout(order):"],
  ])("may stand in %s", async (_, opening) => {
    const python = (end) => `import x\n\n${opening}\n${steps(0)}\n${steps(8)}\n  ${end}\n`;
    expect((await linkAfter(python("a()"), python("b()"), records(), "a.py")).link).toBe("confirmed");
  });

  test("scores in prose for any edit of a short function", async () => {
    const short = (body) => `import "./x";\n\n// Whole (ADR-1).\nexport function pay(a) {\n  return ${body};\n}\n`;
    expect((await linkAfter(short("trunc(a)"), short("parseFloat(a)"))).link).toBe("likely");
  });

  const above = "// Takes payment (ADR-1) and tells the warehouse.";

  test("scores in prose only for an edit that speaks of the record", async () => {
    expect((await linkAfter(checkout({ above }), checkout({ above, end: LOGS }))).link).toBe("related");
    expect(await linkAfter(checkout({ above }), checkout({ above, middle: ROUNDS }))).toMatchObject({
      link: "likely",
      label: false,
      score: 15,
    });
  });

  test("is confirmed in prose when such an edit adds it", async () => {
    const exact = checkout({ above: "// Takes payment (ADR-1).", middle: ROUNDS });
    expect((await linkAfter(checkout(), exact)).link).toBe("confirmed");
  });

  test("scores for an edit that has no words to go by", async () => {
    const limit = (operator) => checkout({ above, middle: `check(total ${operator} 100);` });
    expect((await linkAfter(limit("<"), limit("<="))).link).toBe("likely");
  });

  test("does not score in passing on new code about something else", async () => {
    const added = checkout({ above: "// Unlike what ADR-1 asks for, this is approximate.", end: LOGS });
    expect((await linkAfter(undefined, added)).link).toBe("related");
  });
});

describe("a record that names a function", () => {
  const files = records({ cents: "`checkoutOrder` rounds." });

  test("scores for a long one only when the edit speaks of it", async () => {
    expect((await linkAfter(checkout(), checkout({ middle: ROUNDS }), files)).link).toBe("likely");
    expect((await linkAfter(checkout(), checkout({ end: LOGS }), files)).link).toBe("related");
  });

  test.each([
    ["removed", "export const other = 1;\n"],
    ["renamed", checkout().replace("checkoutOrder", "placeOrder")],
  ])("keeps its link when it is %s", async (_, after) => {
    expect(await linkAfter(checkout(), after, files)).toMatchObject({
      link: "likely",
      reason: "names `checkoutOrder`",
    });
  });

  test("scores for any edit of a short one that its decision names", async () => {
    const short = (body) => `export function checkoutOrder(text) {\n  return ${body};\n}\n`;
    expect((await linkAfter(short("Number(text)"), short("parseFloat(text)"), files)).link).toBe("likely");
  });
});

test("a file's header scores for the symbols that speak of the record", async () => {
  const source = `// See ADR-1\n\nexport const roundCents = (amount, currency) => amount;\nexport const padLeft = (text) => text;\n`;
  const report = await reportOn(records(), { "src/a.ts": source });
  expect(report.symbols.map(({ name, decisions }) => [name, decisions[0].link])).toEqual([
    ["roundCents", "likely"],
    ["padLeft", "related"],
  ]);
});

describe("a narrow scope", () => {
  const [short, long] = ["", "// More\n".repeat(300)];

  test.each([
    ["labels an edit that is about the record", short, { middle: ROUNDS }, "confirmed"],
    ["does not label for a comment alone", short, { comment: `// ${ROUNDS}`, end: "send(order);" }, "likely"],
    ["does not label for a word or two", short, { end: "notify(order, cents);" }, "likely"],
    ["scores for any edit of a short file", short, { end: LOGS }, "likely"],
    ["scores in a long file for an edit that speaks of no record", long, { end: "send(order);" }, "likely"],
    ["is only shown there for one that speaks of another", long, { end: LOGS }, "related"],
  ])("%s", async (_, rest, parts, link) => {
    const found = await linkAfter(checkout() + rest, checkout(parts) + rest, records({ front: "paths: src" }));
    expect(found).toMatchObject({ link, label: link === "confirmed" });
  });
});

describe("a scope of many files", () => {
  const folder = (name: string, length: number) =>
    Object.fromEntries(Array.from({ length }, (_, n) => [`${name}/m${n}.ts`, ""]));
  const scoped = (front: string) => ({ ...records({ front }), ...folder("src", 20), ...folder("lib", 70) });

  test.each([
    ["labels an edit that is about the record", "paths: src/**", { middle: ROUNDS }, true, 15],
    ["is only shown for another edit", "paths: src/**", { end: LOGS }, false, 0],
    ["labels any edit when it says so", "paths: src/**\nalways: true", { end: LOGS }, true, 15],
    ["labels any edit of a symbol that it lists", "paths: src/**\nsymbols: checkoutOrder", { end: LOGS }, true, 15],
    [
      "scores for an edit that breaks a constraint",
      'paths: src/**\nconstraints: [{ neverAdds: ["logger"] }]',
      { end: LOGS },
      true,
      15,
    ],
  ])("%s", async (_, front, parts, label, score) => {
    expect(await linkAfter(checkout(), checkout(parts), scoped(front))).toMatchObject({ label, score });
  });

  test("scores for any edit when it is a small part of the repository", async () => {
    const files = { ...scoped("paths: src/**"), ...folder("lib", 420) };
    expect(await linkAfter(checkout(), checkout({ end: LOGS }), files)).toMatchObject({ label: false, score: 15 });
  });

  test("scores for a specification in it, and not for a document", async () => {
    const decisions = await decisionsOf(scoped("paths: src/**"));
    const links = ["src/api.yaml", "src/notes.md"].map((path) => decisions.linksOfFile(path)[0].link);
    expect(links).toEqual(["likely", "related"]);
  });
});

describe("evidence stands unchecked", () => {
  const comment = "// The total is whole (ADR-1).";

  test.each([
    ["for a symbol that a scope lists", { front: "symbols: checkoutOrder" }],
    ["for a critical record", { front: "severity: critical" }],
    ["among few records", { count: 4 }],
    ["for a brief record", { repeats: 2 }],
  ])("%s", async (_, options) => {
    const link = await linkAfter(checkout({ comment }), checkout({ comment, end: LOGS }), records(options));
    expect(link.link).toBe("confirmed");
  });

  test("for a question about a symbol, which any edit may follow", async () => {
    const decisions = await decisionsOf(records());
    const target = subject("a.ts#checkoutOrder", { text: checkout({ comment }), lines: [4, 24] });
    expect(decisions.linksOf(target)).toMatchObject([{ path: CENTS, link: "confirmed" }]);
  });
});

test.each([
  [true, "// Amounts are whole cents. See ADR-1."],
  [true, "// Must follow ADR-1. Do not change without review."],
  [true, "// Ref: ADR-0001"],
  [true, "// Refer to ADR-1"],
  [true, `// See the decision in ${CENTS}`],
  [true, "// ADR-0001 - money in cents"],
  [true, "// ADR-0001: whole cents"],
  [true, "// ADR: 0001"],
  [true, "// ADR-1, ADR-2 and ADR 3"],
  [true, "// ADR-0001-money-in-cents"],
  [true, "// NOTE: see ADR-1"],
  [true, "# Per ADR-1 this is whole"],
  [true, `// ADR: ${CENTS}`],
  [true, `/** ${CENTS} */`],
  [true, `* {@link ${CENTS}}`],
  [true, "/// <summary>See ADR-1</summary>"],
  [true, "[ADR(1)]"],
  [true, '"""Pays. See ADR-1."""'],
  [false, "// Takes payment (ADR-1) and tells the warehouse."],
  [false, "* (ADR-0001)."],
  [false, "// ADR-1 leaves this open"],
  [false, `// the same shape as in ${CENTS}, but for weights`],
])("it is %s that %j points to its record", (points, line) => {
  expect(pointsToRecord(line)).toBe(points);
});
