import { groupBy } from "../model/collections.js";
import { capitalised, counted } from "../model/text.js";
import { defineCheck } from "./check.js";

export const brokenCaller = defineCheck({
  id: "broken-caller",
  rules: {
    "would-break": {
      level: "high",
      title: "a reference would break",
      description: "A call, import or other reference that worked before is certain to fail.",
      summarise: (findings) => `${counted(findings.length, "reference")} would break.`,
    },
  },
  concerns: ({ symbols }) => symbols.some(({ brokenCallers }) => brokenCallers.length > 0),
  run({ symbols }) {
    const breaks = symbols.flatMap((symbol) => symbol.brokenCallers.map((caller) => ({ ...caller, symbol })));
    return [...groupBy(breaks, ({ file, line }) => `${file}:${line}`).values()].map((atPlace) => {
      const { file, line, reason, symbol } = atPlace[0] as (typeof breaks)[number];
      return {
        rule: "would-break",
        about: `${symbol.id} in ${file}`,
        message: `${capitalised(reason)}.`,
        file,
        line,
        symbol: symbol.id,
        causes: atPlace.map((broken) => broken.symbol.file),
      };
    });
  },
});
