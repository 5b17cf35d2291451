import fc from "fast-check";
import { expect, test } from "vitest";
import { parseRecord } from "../../src/decisions/records/parse/parse-record.js";

const statusOf = (text, file = "0001-x.md") => parseRecord(file, text).record.status;

test.each([
  ["Accepted (lazy consensus) & implemented", "accepted"],
  ["Partially implemented", "accepted"],
  ["Accepted & removed", "accepted"],
  ["Accepted / Implemented", "accepted"],
  ["Accepted. Supersedes [3](0003-y.md)", "accepted"],
  ["Accepted\n\nAmended by ADR-4", "accepted"],
  ["Accepted\n\nThe retry limit is superseded by ADR-4.", "accepted"],
  ["Accepted. Partially superseded by ADR-4", "accepted"],
  ["Superseded in part by ADR-4", "accepted"],
  ["Accepted\n\nSuperseded by ADR-4 for the retry limit", "accepted"],
  ["Accepted\n\nRejected alternatives are listed below.", "accepted"],
  ["Accepted\n\nReplaced the old cache in May.", "accepted"],
  ["Accepted\n\n- Supersedes: none\n- Superseded by: N/A", "accepted"],
  ["Accepted\nSuperseded by: —\nDate: 2031-01-01", "accepted"],
  ["Accepted\n\nSuperseded by: ADR-XXXX", "accepted"],
  ["Accepted\n\nSuperseded by:\nDate: 2031-01-01", "accepted"],
  ["Superseded by\n[4](0004-new.md)", "superseded"],
  ["Proposed → Accepted", "accepted"],
  ["- [ ] Proposed\n- [x] Accepted\n- [ ] Rejected", "accepted"],
  ["- 2031-05-01: Accepted\n- 2031-04-01: Proposed", "accepted"],
  ["> Say here whether it is accepted.\n\nAccepted", "accepted"],
  [":white_check_mark: Accepted", "accepted"],
  ["### Accepted", "accepted"],
  ["Proposed\n\nWas partially implemented in v2.", "proposed"],
  ["Proposed, not implemented yet.", "proposed"],
  ["Rejected in favour of ADR 4", "rejected"],
  ["Not accepted", "rejected"],
  ["Accepted, then reverted", "deprecated"],
  ["Accepted\n\nThis decision is deprecated as of v3.", "deprecated"],
  ["Accepted\n\nSuperceded by [4. New](0004-new.md)", "superseded"],
  ["Accepted\n\nImplemented.\n\nOverridden by [New](0004-new.md)", "superseded"],
  ["Superseded by [ADR-4: Keep only the sections in use](0004-new.md)", "superseded"],
  ["Superseded by ADR-4: Use Redis for the cache", "superseded"],
  ["~~Accepted~~ Superseded", "superseded"],
  ["Deprecated, superseded by 4", "superseded"],
  ["", "unknown"],
  ["{Deprecated|Proposed|Accepted}", "unknown"],
  ["proposed, accepted, rejected or deprecated", "unknown"],
  ["- Proposed\n- Accepted\n- Rejected", "unknown"],
  ["[proposed | rejected | accepted | superseded by [ADR-0005](0005-example.md)]", "unknown"],
  ["<!-- Accepted -->", "unknown"],
  ["```\nRejected\n```", "unknown"],
  ["Activewear is out of scope", "unknown"],
])("a status section with %j is %s", (section, status) => {
  expect(statusOf(`# Title\n\n## Context\n\nText.\n\n## Status\n\n${section}\n\n## Decision\n\nText.`)).toBe(status);
});

test.each([
  ["front matter before a section", "---\nstatus: rejected\n---\n# T\n## Status\nAccepted", "rejected"],
  [
    "a section after a template's front matter",
    '---\nstatus: "{proposed | accepted}"\n---\n# T\n## Status\nRejected',
    "rejected",
  ],
  ["invalid YAML", "---\ntitle: A: B\nowner: @ada\nstatus: **Rejected**\n---\n", "rejected"],
  ["braces", "---\nstatus: {rejected}\n---\n", "rejected"],
  ["a banner", "# T\n\n> ⚠️ **Note:** This decision is superseded by a newer one.\n\n## Context", "superseded"],
  ["a banner above the title", "> **DEPRECATED**\n\n# T\n", "deprecated"],
  ["a title tag", "# [Rejected] Use XML", "rejected"],
  ["a heading", "# T\n\n## Status: Rejected\n", "rejected"],
  ["a line that has other fields", "# T\n\n**Date:** 2031-01-01 | **Status:** Rejected\n", "rejected"],
  [
    "a table of changes",
    "# T\n\n| Date | Status |\n|-|-|\n| 2031-02-01 | Rejected |\n| 2031-01-01 | Draft |",
    "rejected",
  ],
  ["a subsection", "# T\n\n## Decision\n\n### Status\n\nRejected", "rejected"],
  ["no empty field", "# T\n\nSuperseded by: none\n\n## Context", "unknown"],
  ["Spanish", "# T\n\n## Estado\n\nRechazada", "rejected"],
  ["Portuguese", "# T\n\n* Status: Aceito", "accepted"],
  ["Japanese", "# T\n\n## ステータス\n\n承認済み", "accepted"],
  ["no changelog", "# T\n\n## Changelog\n\n- Status: rejected\n\n### Status\n\nRejected", "unknown"],
  ["no example", "# T\n\n```yaml\nstatus: rejected\n```\n\n## Design\n\nStatus: rejected", "unknown"],
  ["no alternative", "# T\n\n## Alternatives\n\n### XML\n\n**Status**: Rejected", "unknown"],
  ["no title word", "# Deprecated APIs stay for a year", "unknown"],
])("reads %s", (_, text, status) => expect(statusOf(text)).toBe(status));

const WORDS = {
  accepted: ["accepted", "approved", "adopted", "implemented", "merged", "active"],
  proposed: ["proposed", "draft", "pending", "in review", "in progress", "provisional", "experimental", "on hold"],
  rejected: ["rejected", "declined", "withdrawn"],
  deprecated: ["deprecated", "obsolete", "retired", "reverted"],
  superseded: ["superseded", "superceded", "replaced by 12", "overridden by ADR-12"],
};

const FORMS = [
  ["md", (key, value) => `---\n${key}: ${value}\n---\n# T\n`],
  ["mdx", (key, value) => `import X from "./x";\n\n# T\n\n## ${key}\n\n${value}\n`],
  ["md", (key, value) => `T\n===\n\n${key}\n---\n${value}\n`],
  ["md", (key, value) => `# T\n\n* Date: 2031-01-01\n* ${key}: ${value}\n`],
  ["md", (key, value) => `# T\n\n**${key}:** ${value}\n`],
  ["md", (key, value) => `# T\n\n**${key}**\n\n${value}\n`],
  ["md", (key, value) => `# T\n\n| Date | Author | ${key} |\n|-|-|-|\n| 2031-01-01 | A | ${value} |\n`],
  ["md", (key, value) => `# T\n\n| Field | Value |\n|-|-|\n| ${key} | ${value} |\n`],
  ["md", (key, value) => `# T\n\n| ${key} | ${value} |\n|-|-|\n| Author | A |\n`],
  ["rst", (key, value) => `Title\n#####\n\n${key}\n******\n\n${value}\n`],
  ["rst", (key, value) => `=====\nTitle\n=====\n\n:${key}: ${value}\n`],
  ["rst", (key, value) => `Title\n=====\n\n.. list-table::\n\n   * - ${key}\n     - ${value}\n`],
  ["adoc", (key, value) => `= T\n\n== ${key}\n\n${value}\n`],
  ["adoc", (key, value) => `= T\n:${key}: ${value}\n`],
  ["adoc", (key, value) => `= T\n\n|===\n|${key}\n|${value}\n|===\n`],
  ["adoc", (key, value) => `# T\n\n## ${key}\n\n${value}\n`],
];

test("every status word reads the same in every form, letter case and decoration", () => {
  const word = fc.constantFrom(...Object.entries(WORDS).flatMap(([status, words]) => words.map((w) => [status, w])));
  const casing = fc.constantFrom(
    (t) => t,
    (t) => t.toUpperCase(),
    (t) => t[0].toUpperCase() + t.slice(1),
  );
  const wrapping = fc.constantFrom(
    "%",
    "**%**",
    "_%_",
    "`%`",
    '"%"',
    "{%}",
    "✅ %",
    "🟡️ **%**",
    "%.",
    "% (2031-04-02)",
    " %  ",
  );
  fc.assert(
    fc.property(
      word,
      fc.constantFrom(...FORMS),
      casing,
      casing,
      wrapping,
      ([status, text], [ending, form], key, value, wrap) => {
        expect(statusOf(form(key("status"), wrap.replace("%", value(text))), `0001-x.${ending}`)).toBe(status);
      },
    ),
    { seed: 1, numRuns: 1500 },
  );
});

const MARKUP = fc
  .array(
    fc.constantFrom(
      ..."\n\n\n #*`|-=:[]()<>{}_~".split(""),
      "---\n",
      "## ",
      "Status",
      "Rejected",
      "superseded by ",
      "ADR-1",
      "::",
      ".. ",
    ),
  )
  .map((parts) => parts.join(""));

test("nothing in a code block changes the status", () => {
  fc.assert(
    fc.property(MARKUP, (noise) => {
      const fence = "`".repeat(40);
      expect(statusOf(`# T\n\n${fence}\n${noise}\n${fence}\n\n## Status\n\nDraft\n`)).toBe("proposed");
    }),
    { seed: 2, numRuns: 300 },
  );
});

test("any text gives a record with a title and lines inside the file", () => {
  fc.assert(
    fc.property(MARKUP, fc.constantFrom("md", "rst", "adoc"), (text, ending) => {
      const { record } = parseRecord(`0001-x.${ending}`, text);
      expect(record.title).not.toBe("");
      for (const { line } of record.sentences) expect(line).toBeLessThanOrEqual(text.split("\n").length);
    }),
    { seed: 3, numRuns: 600 },
  );
});

test.each([
  ["docs/adr/archive/0001-x.md", "Accepted", "deprecated"],
  ["docs/_archive/v0/ADR-0001-x.md", "Accepted", "deprecated"],
  ["old/Archived/ADR-0001-x.md", "", "deprecated"],
  ["docs/decisions/superseded/0001-x.md", "Accepted", "superseded"],
  ["docs/adr/archive/0001-x.md", "Rejected", "rejected"],
  ["docs/adr/drafts/0001-x.md", "", "proposed"],
  ["docs/adr/proposed/0001-x.md", "Accepted", "accepted"],
  ["services/archive/docs/adr/0001-x.md", "Accepted", "accepted"],
  ["docs/services/archive/adr/0001-x.md", "Accepted", "accepted"],
  ["docs/archive/adr/0001-x.md", "Accepted", "deprecated"],
  ["docs/adr/archive-format/0001-x.md", "Accepted", "accepted"],
])("a record at %s that says %j is %s", (file, stated, status) => {
  expect(statusOf(`# T\n\n## Status\n\n${stated}\n`, file)).toBe(status);
});

test.each([
  ["This ADR was superseded by ADR-4.", "superseded"],
  ["The wire half of this ADR was superseded by ADR-4.", "accepted"],
])("a later section that says %j makes a record %s", (text, status) => {
  expect(statusOf(`# T\n\n## Status\n\nAccepted\n\n## Amendment\n\n${text}\n`)).toBe(status);
});
