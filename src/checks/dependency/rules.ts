import type { Draft, Rule } from "../check.js";

export const RULES = {
  "still-imported": {
    level: "high",
    title: "a removed dependency is still imported",
    description: "A dependency is removed while production code imports it and nothing else supplies it.",
  },
  "may-be-missing": {
    level: "medium",
    title: "a removed dependency may be missed",
    description: "The same, where another package may bring it along.",
  },
  "major-upgrade": {
    level: "medium",
    title: "a dependency takes a major step",
    description: "A production dependency moves to a new major version.",
  },
  "unstable-upgrade": {
    level: "medium",
    title: "a dependency below 1.0 is upgraded",
    description: "A production dependency moves to a new minor version below 1.0, where any may break its users.",
  },
  downgrade: {
    level: "medium",
    title: "a dependency goes down",
    description: "A production dependency moves to an older version.",
  },
  "outside-registry": {
    level: "medium",
    title: "a dependency comes from outside the registry",
    description: "A production dependency now comes from a URL or a git repository.",
  },
  unreadable: {
    level: "medium",
    title: "a manifest cannot be read",
    description: "A changed manifest cannot be parsed. Low for a lock file that is too large to read.",
  },
  routine: { level: "low", title: "dependencies change", description: "Any other change of dependencies." },
} as const satisfies Record<string, Rule>;

export type DependencyDraft = Draft<keyof typeof RULES>;
