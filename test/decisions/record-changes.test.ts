import { expect, test } from "vitest";
import { sidesOf } from "../support/snapshots.js";
import { decisionsIn, record } from "./support.js";

const CENTS = "docs/adr/0007-cents.md";
const NEXT = "docs/adr/0008-next.md";
const FRONT = "paths: [src/billing/**, gone/**]\nsymbols: toCents\nseverity: critical\nowners: ada";
const cents = (changes = {}) => record("Cents", { front: FRONT, ...changes });
const withFront = (from, to) => ({ [CENTS]: cents({ front: FRONT.replace(from, to) }) });
const START = { [CENTS]: cents(), "src/billing/a.ts": "a", "src/billing/b.ts": "b" };

async function review(change, start = START, landed = {}) {
  const sides = await sidesOf(start, change, landed);
  return (await decisionsIn(sides.base)).reviewChange(sides);
}

test.each([
  ["is deleted", { [CENTS]: null }],
  ["is deleted", { [CENTS]: null, "notes/cents.md": cents() }],
  ["becomes deprecated", { [CENTS]: cents({ status: "Deprecated" }) }],
  ["becomes proposed", { [CENTS]: cents({ status: "Draft" }) }],
  ["no longer covers `src/billing/**`", withFront("src/billing/**", "src/billing/a.ts")],
  ["no longer covers `toCents`", withFront("symbols: toCents", "")],
  ["now excludes `src/billing/a.ts`", withFront("symbols", "exclude: src/billing/a.ts\nsymbols")],
  ["from critical to info", withFront("critical", "low")],
])("says so when a record in force %s", async (reason, change) => {
  expect((await review(change)).weakened).toEqual([
    { path: CENTS, how: expect.stringContaining(reason), file: CENTS, retired: /deleted|becomes/.test(reason) },
  ]);
});

test("says so when a new record supersedes one", async () => {
  expect(await review({ [NEXT]: record("Next", { front: "supersedes: 7\nowners: eve" }) })).toEqual({
    records: [{ path: NEXT, title: "Next", change: "added", owners: [] }],
    weakened: [{ path: CENTS, how: `is superseded by \`${NEXT}\``, file: NEXT, retired: true }],
    notices: [],
  });
});

test("says so when a change moves a record to the archive", async () => {
  const { weakened } = await review({ [CENTS]: null, "docs/adr/archive/0007-cents.md": cents() });
  expect(weakened).toMatchObject([{ how: expect.stringContaining("becomes deprecated") }]);
});

test("says so when a change hides records from discovery", async () => {
  const { weakened } = await review({ ".adr-dir": "elsewhere" }, { ".adr-dir": "why", "why/1-a.md": record("A") });
  expect(weakened).toMatchObject([{ path: "why/1-a.md", how: "is deleted" }]);
});

test.each([
  ["a rewording", { [CENTS]: cents({ decision: "Better words." }) }],
  ["a wider scope", withFront("src/billing/**", "src/**")],
  ["dropping a dead pattern", withFront(", gone/**", "")],
  ["other owners", withFront("ada", "eve")],
  ["a new file name", { [CENTS]: null, "docs/adr/0007-whole-cents.md": cents() }],
])("lists %s as an edit, with the base branch's owners", async (_, change) => {
  expect(await review(change)).toMatchObject({ records: [{ change: "edited", owners: ["@ada"] }], weakened: [] });
});

test("a proposal to supersede, and deleting a rejected record, take no force away", async () => {
  const change = { [NEXT]: record("Next", { status: "Proposed", front: "supersedes: 7" }), "docs/adr/1-no.md": null };
  expect(await review(change, { ...START, "docs/adr/1-no.md": "# No\n\nStatus: rejected" })).toMatchObject({
    records: [{ change: "added" }, { change: "deleted" }],
    weakened: [],
  });
});

test("what landed after the fork is no part of the change", async () => {
  const start = { [CENTS]: cents({ status: "Proposed" }) };
  const change = { [CENTS]: cents({ status: "Proposed", decision: "Better words." }) };
  expect(await review(change, start, { [CENTS]: cents(), [NEXT]: record("Next") })).toMatchObject({
    records: [{ path: CENTS }],
    weakened: [],
  });
});

test("only the edited entry of a Decision Guardian file is listed", async () => {
  const file = ".decispher/decisions.md";
  const entry = (id, files) =>
    `<!-- DECISION-${id} -->\n## Decision: ${id}\n**Status**: Active\n**Files**:\n${files}\n\n`;
  const start = { ...START, [file]: entry("A", "- src/**\n- lib/**") + entry("B", "- web/**") };
  expect(await review({ [file]: entry("A", "- lib/**") + entry("B", "- web/**") }, start)).toMatchObject({
    records: [{ path: `${file}#DECISION-A` }],
    weakened: [{ file }],
  });
});
