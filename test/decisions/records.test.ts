import { describe, expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../src/config/settings.js";
import { openDecisions } from "../../src/decisions/decisions.js";
import { parseRecord } from "../../src/decisions/records/parse/parse-record.js";
import { savedForms, snapshotOf } from "../support/snapshots.js";
import { decisionsOf, record } from "./support.js";

const filesAt = (paths, text = record("A title")) => Object.fromEntries(paths.map((path) => [path, text]));
const pathsOf = ({ records }) => records.map(({ path }) => path);
const statusesOf = ({ records }) => records.map(({ status }) => status);
const codesOf = (list) => list.map(({ code }) => code);

describe("discovery", () => {
  test("finds the usual folders, names and markups, and nothing else", async () => {
    const records = [
      ".decisions/use-postgres.md",
      "adr/0000-use-records.md",
      "adr/0007-queue/README.md",
      "doc/adr/0009-a.md",
      "doc/adr/0009-b.md",
      "docs/ADRs/ADR-140.MD",
      "docs/architecture-decisions/adr140-slug.mdx",
      "docs/decisions/0140-rebuild-search-index.md",
      "docs/decisions/0141-email-template.md",
      "docs/decisions/tests/20310402-slug.rst",
      "docs/references/architecture/core/adr-001-slug.md",
      "packages/pay/docs/adr/1-slug.adoc",
    ];
    const others = [
      "doc/adr/README.md",
      "doc/adr/index.rst",
      "doc/adr/.gitkeep.md",
      "doc/adr/0000-template.md",
      "doc/adr/adr000-template.md",
      "doc/adr/adr.template.md",
      "doc/adr/NNNN-title.md",
      "doc/adr/0010-diagram.svg",
      "docs/guide.md",
      "test/fixtures/docs/adr/0001-a.md",
      "packages/cli/integration-tests/adr/0001-a.md",
      "node_modules/x/docs/adr/0001-a.md",
    ];
    expect(pathsOf(await decisionsOf(filesAt([...records, ...others])))).toEqual(records);
  });

  test("takes a plan that is named after a record for no record", async () => {
    const records = [
      "docs/adr/0043-cents.md",
      "docs/architecture/adr-043-queue.md",
      "docs/notes/adr-044-cache.md",
      "packages/pay/docs/adr-043-rounding.md",
    ];
    const plans = ["docs/planning/adr-043-checklist.md", "docs/adr-43-rollout.md"];
    expect(pathsOf(await decisionsOf(filesAt([...records, ...plans])))).toEqual(records);
  });

  test("tells a record from ordinary documentation in an architecture folder", async () => {
    const decisions = await decisionsOf({
      "docs/architecture/01-overview.md": "# Overview\n\nStatus pages show the queue.",
      "docs/architecture/queues.md": record("Queues"),
      "src/decisions/notes.md": "# Notes",
    });
    expect(pathsOf(decisions)).toEqual(["docs/architecture/queues.md"]);
  });

  test("follows adr-tools and log4brains settings", async () => {
    const records = ["log/a.md", "pkg/why/b.md", "rfc/0001-c.md"];
    const decisions = await decisionsOf({
      ...filesAt(records),
      ".adr-dir": "rfc\r\n",
      ".log4brains.yml": "project:\n  adrFolder: ./log\n  packages:\n    - path: ./pkg\n      adrFolder: ./pkg/why\n",
    });
    expect(pathsOf(decisions)).toEqual(records);
  });

  test("configured paths replace discovery, and an empty one is reported", async () => {
    const files = filesAt(["docs/adr/0001-a.md", "Design/b.md", "Design/README.md"]);
    const decisions = await decisionsOf(files, "decisions: {paths: [design/, desing]}");
    expect(pathsOf(decisions)).toEqual(["Design/b.md"]);
    expect(decisions.notices).toMatchObject([
      { code: "decisions-path-empty", message: expect.stringContaining("desing") },
    ]);
  });

  test("says once that there are no records", async () => {
    expect(await decisionsOf({ "a.ts": "" })).toMatchObject({ complete: true, notices: [{ code: "no-decisions" }] });
  });

  test("an unreadable record is a blind spot, and the others are still read", async () => {
    const decisions = await decisionsOf({
      "adr/1-binary.md": Buffer.from([0x89, 0x50, 0, 0, 1]),
      "adr/2-huge.md": "x".repeat(2 ** 21),
      "adr/3-fine.md": record("Fine"),
    });
    expect(pathsOf(decisions)).toEqual(["adr/3-fine.md"]);
    expect(codesOf(decisions.notices)).toEqual(["unreadable-record", "unreadable-record"]);
    expect(decisions.complete).toBe(false);
  });

  test("a shared cache spares reading a record again", async () => {
    const snapshot = await snapshotOf(filesAt(["adr/1-a.md"]));
    const reads = [];
    const watched = { ...snapshot, read: (paths) => reads.push(paths) && snapshot.read(paths) };
    const cache = new Map();
    for (const _ of [1, 2]) {
      const decisions = await openDecisions(watched, DEFAULT_SETTINGS, { decisions: [], complete: true }, cache);
      expect(pathsOf(decisions)).toEqual(["adr/1-a.md"]);
      decisions.close();
    }
    expect(reads).toEqual([["adr/1-a.md"]]);
  });
});

const MADR = `---
status: accepted
date: 2031-04-02
type: Data
tags: [money, storage]
owners: ["@ada", org/payments]
severity: Critical
paths: src/billing/**
symbols:
  - toCents
exclude: ["src/billing/{old,older}/**"]
---
# ADR-0007: Money in cents

## Context and Problem Statement

Floats drift.

## Decision Outcome

Chosen option: "integers", because sums stay exact.
`;

describe("fields", () => {
  test("reads every field of a record", () => {
    expect(parseRecord("adr/0007-money.md", MADR).record).toMatchObject({
      id: "0007-money",
      number: 7,
      title: "Money in cents",
      status: "accepted",
      date: "2031-04-02",
      type: "data",
      tags: ["money", "storage"],
      owners: ["@ada", "@org/payments"],
      severity: "critical",
      scope: { paths: ["src/billing/**"], symbols: ["toCents"], exclude: ["src/billing/{old,older}/**"] },
      decision: 'Chosen option: "integers", because sums stay exact.',
      rationale: "sums stay exact.",
    });
  });

  test("a record reads the same however it was saved", async () => {
    const forms = [MADR, ...Object.values(savedForms(MADR))];
    const { records } = await decisionsOf(
      Object.fromEntries(forms.map((bytes, n) => [`p${n}/adr/0007-money.md`, bytes])),
    );
    const contents = records.map(({ path, file, ...rest }) => rest);
    expect(contents).toEqual(forms.map(() => contents[0]));
  });

  test.each([
    ["---\npaths:\n  - **/*.sql\n  - src/{a,b}/**\n---\n", ["**/*.sql", "src/{a,b}/**"]],
    ["---\npaths: *.sql\n---\n", ["*.sql"]],
    ["---\nscope:\n  paths: [src/a]\n---\n", ["src/a"]],
    ["---\npaths: src/a/**, src/b/**\n---\n", ["src/a/**", "src/b/**"]],
    ["# T\n\n## Plan\n\n- **Affected paths**: `src/a/**`, `lib/b.ts` (new)", ["src/a/**", "lib/b.ts"]],
    ["# T\n\n**Affected paths:** src/**/__init__.py, lib/**", ["src/**/__init__.py", "lib/**"]],
    ["# T\n\n**Affected paths**:\n- src/a/**\n- `src/b/**`\n\nSee src/c/d.ts", ["src/a/**", "src/b/**"]],
    ["# T\n\nScope: The distributed server and/or its clients", []],
    ["---\npath: /blog/money\nscope: backend\n---\n# T\n\n## Scope\n\nNot `src/a.ts`.", []],
  ])("reads the scope of %j", (text, paths) => expect(parseRecord("1.md", text).record.scope.paths).toEqual(paths));

  test.each([
    ["0007-x.md", "# 7. Use `Money`", "Use `Money`"],
    ["0007-x.md", "# 7 Use cents", "Use cents"],
    ["0007-x.md", "# 64 bits are enough", "64 bits are enough"],
    ["0007-x.md", '---\ntitle: "ADR007: Use cents"\n---\n## Context', "Use cents"],
    ["0007-x.md", "---\ntitle: Use cents\n---\n## Why now\n", "Use cents"],
    ["20310402-use-cents.md", "## Status\n\nAccepted", "use cents"],
    ["0007-x.rst", ".. _adr-7:\n\n0007 Use ``Money``\n##################\n", "Use `Money`"],
    ["0007-x.adoc", "= 7. Use cents\n", "Use cents"],
  ])("finds the title in %s: %j", (file, text, title) => expect(parseRecord(file, text).record.title).toBe(title));

  test("follows no alias in front matter", () => {
    const levels = Array.from({ length: 12 }, (_, n) => `k${n + 1}: &a${n + 1} [${Array(9).fill(`*a${n}`)}]`);
    const text = `---\nk0: &a0 [x]\n${levels.join("\n")}\nstatus: draft\n---\n`;
    expect(parseRecord("1.md", text).record.status).toBe("proposed");
  });
});

describe("supersession", () => {
  const pair = (first, second) => decisionsOf({ "adr/0001-old-way.md": first, "adr/0002-new-way.md": second });

  test.each([
    record("New", { status: "Accepted\n\nSupercedes [1. Old](0001-old-way.md)" }),
    record("New", { status: "Accepted; supersedes ADR-0001" }),
    record("New", { front: "supersedes: 1" }),
    record("New", { front: "supersedes: [old-way]" }),
    record("New", { decision: "This ADR replaces ADR 1." }),
    record("New", { rest: "## Links\n\n* Supersedes [the old way](./0001-old-way.md#status)" }),
  ])("the successor alone retires a record: %j", async (successor) => {
    const decisions = await pair(record("Old"), successor);
    expect(decisions.records).toMatchObject([
      { status: "superseded", successor: "adr/0002-new-way.md" },
      { status: "accepted" },
    ]);
    expect(codesOf(decisions.problems)).toEqual(["one-sided-supersession"]);
  });

  test.each([
    "Proposed\n\nSupersedes ADR-1",
    "Accepted\n\nPartially supersedes ADR-1",
    "Accepted\n\nSupersedes ADR-1 in part",
    "Accepted\n\nSupersedes ADR-1 §3.7",
    "Accepted\n\nSupersedes ADR-1 Addendum 2",
    "Accepted\n\nSupersedes ADR-1's retry limit",
    "Accepted\n\nSupersedes `ADR-1`'s retry limit",
    "Accepted\n\nSupersedes ADR-1’s retry limit",
    "Accepted\n\nSupersedes the retry limit of ADR-1",
    "Accepted\n\nAmends ADR-1",
    "Accepted\n\nReplaces 1 queue with two",
  ])("%j leaves the other record in force", async (status) => {
    expect(statusesOf(await pair(record("Old"), record("New", { status })))[0]).toBe("accepted");
  });

  test("a chain leads to the record in force", async () => {
    const { records } = await decisionsOf({
      "adr/1-a.md": record("A"),
      "adr/2-b.md": record("B", { status: "Superseded by 3\n\nSupersedes 1" }),
      "adr/3-c.md": record("C"),
    });
    expect(records.map(({ successor }) => successor)).toEqual(["adr/3-c.md", "adr/3-c.md", undefined]);
  });

  test("a cycle and an ambiguous number retire nothing, and are reported", async () => {
    const decisions = await decisionsOf({
      "adr/1-a.md": record("A", { front: "supersedes: 2" }),
      "adr/2-b.md": record("B", { front: "supersedes: [1, 3, 9]" }),
      "adr/3-c.md": record("C"),
      "adr/3-d.md": record("D"),
    });
    expect(new Set(statusesOf(decisions))).toEqual(new Set(["accepted"]));
    expect(new Set(codesOf(decisions.problems))).toEqual(
      new Set(["ambiguous-target", "missing-target", "supersession-cycle"]),
    );
  });
});

test("reads the entries of a Decision Guardian file", async () => {
  const entry = (id, fields) =>
    `<!-- DECISION-${id} -->\n## Decision: Title ${id}\n${fields}\n\n### Context\nWhy ${id}.\n\n---\n`;
  const decisions = await decisionsOf({
    ".decispher/decisions.md": [
      entry(
        "PAY-1",
        "**Status**: Active\n**Date**: 2031-03-04\n**Severity**: Blocker\n**Files**:\n- `pay/**/*.ts`\n* !pay/old/**",
      ),
      entry("pay-2", "**Status**: Superseded by DECISION-PAY-1\n**Files**:\n- pay/**"),
      entry("PAY-3", '**Status**: Active\n**Files**:\n- pay/**\n\n**Rules**:\n```json\n{"pattern": "**"}\n```'),
      entry("PAY-1", "**Status**: Archived"),
    ].join("\n"),
    ".decispher/.drafts/more.md": entry("PAY-4", ""),
  });
  expect(decisions.records[0]).toMatchObject({ title: "Title PAY-1", date: "2031-03-04", rationale: "Why PAY-1." });
  expect(decisions.linksOfFile("pay/a.ts")).toMatchObject([
    { path: ".decispher/decisions.md#DECISION-PAY-1", scored: true, severity: "critical", evidence: { line: 11 } },
    { status: "superseded", scored: false, supersededBy: ".decispher/decisions.md#DECISION-PAY-1" },
    { link: "confirmed", reason: "governs `**`" },
  ]);
  expect(decisions.linksOfFile("pay/old/a.ts").filter(({ scored }) => scored)).toMatchObject([
    { title: "Title PAY-3" },
  ]);
  expect(decisions.linksOfFile("web/a.ts")).toMatchObject([{ title: "Title PAY-3" }]);
  expect(codesOf(decisions.problems)).toEqual(["duplicate-number"]);
  expect(decisions.notices).toEqual([]);
});
