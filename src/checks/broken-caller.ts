import type { WeighedBreak } from "../diff/breaks/doubts/doubts.js";
import { blamedPath } from "../diff/breaks/find-breaks.js";
import { groupBy } from "../model/collections.js";
import { fileSymbol } from "../model/symbol.js";
import { capitalised, counted } from "../model/text.js";
import { defineCheck } from "./check.js";

export const brokenCaller = defineCheck({
  id: "broken-caller",
  rules: {
    "would-break": {
      level: "high",
      title: "a reference would break",
      description: "A call, import or other reference is certain to fail because of the change.",
      summarise: (findings) => `${counted(findings.length, "reference")} would break.`,
    },
    "may-break": {
      level: "medium",
      title: "a reference may break",
      description:
        "A reference finds nothing, but its name may come from somewhere unseen, or it is used under a guard.",
      summarise: (findings) => `${counted(findings.length, "reference")} may break.`,
    },
  },
  concerns: ({ diff }) => diff.breaks.length > 0,
  run({ diff, symbols }) {
    // Symbols outside the working directory, and those of tests, are not judged.
    const judged = new Set(symbols.map(({ id }) => id));
    const breaks = diff.breaks.filter((found) => judged.has(symbolIdOf(found)));
    return [...groupBy(breaks, (found) => `${found.file.path}:${lineOf(found)}`).values()].map((atLine) => {
      const found = atLine.find(({ doubt }) => doubt === undefined) ?? (atLine[0] as WeighedBreak);
      const { file, reason, doubt } = found;
      return {
        rule: doubt ? "may-break" : "would-break",
        about: `${symbolIdOf(found)} in ${file.path}`,
        message: doubt ? `This may break: ${reason}, but ${doubt}.` : `${capitalised(reason)}.`,
        file: file.path,
        line: lineOf(found),
        symbol: symbolIdOf(found),
        causes: atLine.map(blamedPath),
      };
    });
  },
});

function symbolIdOf({ blame }: WeighedBreak): string {
  return typeof blame === "string" ? fileSymbol(blame, 1).id : ((blame.after ?? blame.before)?.id ?? "");
}

function lineOf({ file, offset }: WeighedBreak): number {
  return file.source.lineAt(offset);
}
