import { groupBy, sortedUnique } from "../../model/collections.js";
import { confirmedLinks, type DecisionLink } from "../../model/report.js";
import { listNames } from "../../model/text.js";
import { defineCheck } from "../check.js";
import { symbolLocation } from "../locations.js";

const isCritical = ({ severity }: DecisionLink): boolean => severity === "critical";

export const criticalDecision = defineCheck({
  id: "critical-decision",
  rules: {
    governed: {
      level: "critical",
      title: "a critical decision governs this",
      description: "Changed code has a confirmed link to a decision whose severity is critical.",
    },
  },
  concerns: ({ symbols }) => symbols.some((symbol) => confirmedLinks(symbol).some(isCritical)),
  forecast: ({ symbol }) =>
    confirmedLinks({ ...symbol, change: "modified" }).some(isCritical) ? [{ rule: "governed" }] : [],
  run({ symbols }) {
    const links = symbols.flatMap((symbol) => confirmedLinks(symbol).map((link) => ({ link, symbol })));
    const critical = links.filter(({ link }) => isCritical(link));
    return [...groupBy(critical, ({ link }) => link.path)].map(([path, governed]) => {
      const { symbol } = governed[0] as (typeof links)[number];
      const causes = sortedUnique(governed.map((each) => each.symbol.file));
      return {
        rule: "governed",
        about: path,
        message: `The critical decision \`${path}\` governs ${listNames(causes)}.`,
        ...symbolLocation(symbol),
        symbol: symbol.id,
        causes,
      };
    });
  },
});
