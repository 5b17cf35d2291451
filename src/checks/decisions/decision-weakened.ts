import { defineCheck } from "../check.js";
import { fileLocation } from "../locations.js";

export const decisionWeakened = defineCheck({
  id: "decision-weakened",
  rules: {
    retired: {
      level: "high",
      title: "a decision is retired",
      description: "A decision in force is deleted, superseded, or given a status that takes it out of force.",
    },
    narrowed: {
      level: "high",
      title: "a decision is weakened",
      description: "A decision in force is edited so that it governs less, or less strictly.",
    },
  },
  concerns: ({ review }) => review.weakened.length > 0,
  run: ({ review, change }) =>
    review.weakened.map(({ path, file, retired, how }) => ({
      rule: retired ? "retired" : "narrowed",
      about: path,
      message: `The decision \`${path}\` ${how}.`,
      ...fileLocation(file, change),
    })),
});
