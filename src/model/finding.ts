import type { Level } from "./level.js";

/** Where to look. */
export interface Location {
  file: string;
  line?: number;
  /** The commit that has the line, when that is not the head: for what is deleted, or landed on the base branch. */
  at?: "mergeBase" | "base";
}

export interface Evidence extends Location {
  /** Plain text. Names from the repository stand between backticks. */
  text: string;
}

/** Something that a senior reviewer would stop at. All its text is plain, with names between backticks. */
export interface Finding extends Location {
  check: string;
  rule: string;
  /** The floor that it sets under the change's level. `low` only informs. */
  level: Level;
  /** A few words to follow the level in a heading: "a column is dropped". */
  title: string;
  message: string;
  /** The safer way, where there is one. */
  remedy?: string;
  /** The id of the changed symbol that it concerns. */
  symbol?: string;
  evidence: Evidence[];
  /** The changed files that cause it, whose code owners may approve. */
  causes: string[];
  /** Who approves when it sets the level. Empty when the configuration names nobody. */
  owners: string[];
  /** The same across pushes and shifts of lines, and unique in its report. */
  key: string;
}

export interface RuleInfo {
  /** The level of its findings, unless the finding or the configuration gives another. */
  level: Level;
  /** The findings' `title`. */
  title: string;
  /** One sentence, for `faultline checks` and the docs. */
  description: string;
}

/** What is known of a check without running it. */
export interface CheckInfo {
  id: string;
  rules: Readonly<Record<string, RuleInfo>>;
  /** It cannot be lowered or switched off. */
  locked?: boolean;
}

/** `check/rule`, as the configuration and SARIF name it. */
export function ruleIdOf({ check, rule }: Pick<Finding, "check" | "rule">): string {
  return `${check}/${rule}`;
}
