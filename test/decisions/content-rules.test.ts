import { expect, test } from "vitest";
import { parseContentRules } from "../../src/decisions/constraints/content-rules.js";
import { reportOn } from "../support/report.js";

const SETTINGS = '{\n "db": {\n  "pool": 1\n },\n "jobs": {\n  "pool": 2\n }\n}\n';
const rulesOf = (content) => JSON.stringify({ match: "any", conditions: [{ files: ["*.json"], content }] });

test.each([
  [{ mode: "json_path", paths: ["$.db.pool"] }, "1", "5", true],
  [{ mode: "json_path", paths: ["db"] }, "1", "5", true],
  [{ mode: "json_path", paths: ["$.db.pool"] }, "2", "5", false],
  [{ mode: "line_range", start: 3, end: 3 }, '  "pool": 1\n', "", true],
])("%j, when %j becomes %j, applies: %s", async (content, from, to, applies) => {
  const entry = `<!-- DECISION-A -->\n## Decision: Pools\n**Rules**:\n\`\`\`json\n${rulesOf(content)}\n\`\`\`\n`;
  const before = { ".decispher/decisions.md": entry, "settings.json": SETTINGS };
  expect((await reportOn(before, { "settings.json": SETTINGS.replace(from, to) })).adrReviewNeeded).toBe(applies);
});

test.each(["string", "regex", "line_range", "json_path"])("the mode %s alone is refused", (mode) => {
  expect(() => parseContentRules(rulesOf({ mode }))).toThrow(`the mode "${mode}" needs its`);
});
