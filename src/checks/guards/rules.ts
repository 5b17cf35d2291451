import type { Rule } from "../check.js";

export const RULES = {
  lost: {
    level: "high",
    title: "a guard is removed",
    description: "A route or handler that remains has lost a guard.",
  },
  exempted: {
    level: "high",
    title: "a guard is switched off",
    description: "A route or handler that remains has gained an exemption, such as `AllowAnonymous` or `csrf_exempt`.",
  },
  "may-be-lost": {
    level: "medium",
    title: "a guard may be removed",
    description:
      "What is lost or exempted is only likely a guard, or may be made up for where Faultline cannot follow.",
  },
  changed: {
    level: "medium",
    title: "a guard is changed",
    description: "A guard is swapped for another, or its arguments change.",
  },
  "unguarded-route": {
    level: "medium",
    title: "a new route has no guard",
    description: "A new route has no guard, while nearly all beside it do.",
  },
} satisfies Record<string, Rule>;

export type RuleId = keyof typeof RULES;
