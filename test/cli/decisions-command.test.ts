import { expect, test } from "vitest";
import { parseSettings } from "../../src/config/parse-settings.js";
import { record } from "../decisions/support.js";
import { faultline } from "../support/bundle.js";
import { TestRepository } from "../support/repository.js";

function decisions({ dir }, ...flags) {
  const { status, stdout, stderr } = faultline(dir, ["decisions", ...flags]);
  expect(status, stderr).toBe(0);
  return stdout;
}

test("lists the records and what is wrong with them", async () => {
  const repository = new TestRepository({
    ".github/faultline.yml": "knowledge: org.db",
    "src/money.ts": "export function toCents() {}",
    "docs/adr/0001-floats.md": record("Floats"),
    "docs/adr/0002-cents.md": record("Cents \u001b[2Jonly", {
      front: "supersedes: 1\npaths: [src/**, lib/**]\nsymbols: [toCents, toPence]",
      decision: "See `src/money.ts` and `src/gone.ts`. Add `docs/adr/NNNN-title.md`.",
    }),
    "docs/adr/0002-queue.md": record("Queue", { status: "Maybe" }),
    "docs/adr/0003-binary.md": Buffer.from([1, 2, 0, 0]),
    "docs/adr/0004-blank.md": "\n",
  });
  const audit = JSON.parse(decisions(repository, "--format", "json"));
  expect(audit.decisions).toMatchObject([
    { path: "docs/adr/0001-floats.md", title: "Floats", status: "superseded", supersededBy: "docs/adr/0002-cents.md" },
    { status: "accepted" },
    { status: "unknown" },
  ]);
  expect(audit.problems.map(({ code }) => code)).toEqual([
    "empty-scope",
    "empty-scope",
    "one-sided-supersession",
    "dead-path",
    "duplicate-number",
    "unknown-status",
    "unreadable-record",
    "empty-record",
    "knowledge-unreadable",
  ]);
  await expect(decisions(repository)).toMatchFileSnapshot("__snapshots__/decisions.txt");
});

test("says how to add records when there are none, also before the first commit", () => {
  const repository = new TestRepository();
  expect(decisions(repository)).toContain("docs/adr/");
  repository.write({ "adr/1-a.md": record("A") });
  expect(decisions(repository, "--suggest")).toContain("Nothing to suggest");
});

test("suggested scopes can be pasted, and then confirm links", () => {
  const repository = new TestRepository({
    "src/money.ts": "export function toCents() {}\nexport function format() {}",
    "src/[id].ts": "export const a = 1;",
    "src/other.ts": "export const b = 1;",
    "docs/adr/0001-cents.md": record("Cents", { decision: "`toCents` rounds, as `db/steps` and `api.yaml` say." }),
    "db/steps/1.sql": "",
    "api.yaml": "",
    "docs/adr/0003-scoped.md": record("Scoped", { front: "paths: src/other.ts", decision: "`toCents` too." }),
  });
  repository.commit("Adopt a queue", {
    "docs/adr/0002-queue.md": record("Queue"),
    "src/[id].ts": "export const a = 2;",
    ...Object.fromEntries(["a", "b", "c"].map((name) => [`src/queue/${name}.ts`, "export {};"])),
    "src/queue/a.test.ts": "",
  });
  const suggested = decisions(repository, "--suggest");
  expect(parseSettings(suggested).settings.decisions.scopes).toMatchObject([
    { decision: "docs/adr/0001-cents.md", paths: ["api.yaml", "db/steps/**"], symbols: ["src/money.ts#toCents"] },
    { decision: "docs/adr/0002-queue.md", paths: ["src/\\[id\\].ts", "src/queue/*"], symbols: [] },
  ]);

  repository.commit("Declare scopes", { ".github/faultline.yml": suggested });
  expect(decisions(repository)).toContain("No problems");
  repository.write({ "src/money.ts": "export function toCents() { return 1; }\nexport function format() {}" });
  const report = JSON.parse(faultline(repository.dir, ["report", "--format", "json"]).stdout);
  expect(report.adrReviewNeeded).toBe(true);
  expect(report.symbols[0].decisions[0]).toMatchObject({ path: "docs/adr/0001-cents.md", link: "confirmed" });
});

test("reads the folders that log4brains is set up to use", () => {
  const repository = new TestRepository({
    ".log4brains.yml": "project:\n  adrFolder: ./why\n",
    "why/20310402-cents.md": record("Cents"),
  });
  expect(JSON.parse(decisions(repository, "--format", "json")).decisions).toMatchObject([{ title: "Cents" }]);
});
