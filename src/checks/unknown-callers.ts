import { sortedUnique } from "../model/collections.js";
import type { Finding } from "../model/finding.js";
import { listNames } from "../model/text.js";
import { defineCheck } from "./check.js";
import { fileLocation } from "./locations.js";

function unknownFor(paths: readonly string[]): string {
  return `The callers of ${listNames(sortedUnique(paths))} are unknown.`;
}

const summarise = (findings: readonly Finding[]): string => unknownFor(findings.map(({ file }) => file));

export const unknownCallers = defineCheck({
  id: "unknown-callers",
  rules: {
    "unsupported-language": {
      level: "medium",
      title: "callers are unknown",
      description: "Source changes in a language that Faultline does not read.",
      summarise,
    },
    "not-parsed": {
      level: "medium",
      title: "callers are unknown",
      description: "A changed source file cannot be parsed.",
      summarise,
    },
  },
  concerns: ({ symbols }) => symbols.some(({ unknown }) => unknown.includes("blastRadius")),
  forecast({ symbol, kind }) {
    if (kind === "unsupported") return [{ rule: "unsupported-language" }];
    return kind === "source" && symbol.kind === "file" ? [{ rule: "not-parsed" }] : [];
  },
  run({ symbols, diff, change }) {
    const unparsed = new Set(diff.comparison.unparsed.flatMap(({ pair }) => [pair.before?.path, pair.after?.path]));
    const unread = symbols.filter(
      ({ kind, file, unknown }) => unknown.includes("blastRadius") && (kind === "file" || unparsed.has(file)),
    );
    return sortedUnique(unread.map(({ file }) => file)).map((file) => ({
      rule: unparsed.has(file) ? "not-parsed" : "unsupported-language",
      about: file,
      message: unknownFor([file]),
      ...fileLocation(file, change),
    }));
  },
});
