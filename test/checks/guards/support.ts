import { expect, test } from "vitest";
import { reportOn } from "../../support/report.js";

type Files = Record<string, string>;

/** Each replaces the first occurrence of a text in whichever file holds it. */
type Edit = [from: string, to: string];

export function edited(files: Files, edits: Edit[]): Files {
  const result = { ...files };
  for (const [from, to] of edits) {
    const path = Object.keys(result).find((name) => result[name].includes(from));
    if (!path) throw new Error(`No file holds ${from}`);
    result[path] = result[path].replace(from, () => to);
  }
  return result;
}

export async function findingsOn(check: string, files: Files, edits: Edit[]) {
  const { findings } = await reportOn(files, edited(files, edits));
  return findings.filter((finding) => finding.check === check);
}

/** Each case gives its edits, and the rules that they meet with spaces between them. */
export function testEdits(files: Files, cases: [name: string, rules: string, ...edits: Edit[]][]) {
  test.each(cases)("%s: '%s'", async (_name, rules, ...edits) => {
    const findings = await findingsOn("guard-removed", files, edits);
    const messages = findings.map(({ message }) => message).join("\n");
    expect(findings.map(({ rule }) => rule).join(" "), messages).toBe(rules);
  });
}
