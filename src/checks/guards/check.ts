import { defineCheck } from "../check.js";
import { RULES } from "./rules.js";

export const guardRemoved = defineCheck({
  id: "guard-removed",
  rules: RULES,
  concerns: ({ diff }) => diff.symbols.some(({ change }) => change !== "cosmetic"),
  run: async (context) => (await import("./review.js")).reviewGuards(context),
});
