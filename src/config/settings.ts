import type { Level } from "../model/level.js";
import type { Severity } from "../model/report.js";

export const DEFAULT_CONFIG_PATH = ".github/faultline.yml";

export const MAX_DEPTH = 10;

/** What a decision forbids. Entries are paths or symbols, apart from the regular expressions of `neverAdds`. */
export interface Constraint {
  /** Empty for all source. */
  from: string[];
  except: string[];
  /** Also `package:NAME`. */
  neverUses: string[];
  neverAdds: string[];
  alsoChanges: string[];
}

export interface DeclaredScope {
  decision: string;
  paths: string[];
  symbols: string[];
  exclude: string[];
  owners: string[];
  severity?: Severity;
  /** It scores and labels however wide it is. */
  always: boolean;
  constraints: Constraint[];
}

export interface ApprovalRule {
  count: number;
  from: string[];
}

/** A level that some paths or symbols always get. */
export interface PathRule {
  paths: string[];
  symbols: string[];
  level: Level;
  reason?: string;
  owners: string[];
}

export interface CheckSetting {
  /** Absent when the findings keep their own. */
  level?: Level | "off";
  owners: string[];
  exclude: string[];
}

export interface Settings {
  depth: number;
  exhaustive: boolean;
  ignore: string[];
  tests: string[];
  /** The lowest score of each level. */
  levels: Record<Exclude<Level, "low">, number>;
  history: { days: number };
  knowledge: string[];
  decisions: { paths?: string[]; scopes: DeclaredScope[] };
  rules: PathRule[];
  /** By `check` or `check/rule`. */
  checks: Record<string, CheckSetting>;
  /** The names of the team's own guards, besides those that are recognised. */
  guards: string[];
  approvals: Record<Exclude<Level, "low">, ApprovalRule> & { keepAcrossRebase: boolean };
  labels: { adrReview: string; levelPrefix: string };
}

export const DEFAULT_SETTINGS: Settings = {
  depth: 5,
  exhaustive: false,
  ignore: [],
  tests: [],
  levels: { medium: 20, high: 45, critical: 70 },
  history: { days: 365 },
  knowledge: [],
  decisions: { scopes: [] },
  rules: [],
  checks: {},
  guards: [],
  approvals: {
    medium: { count: 0, from: [] },
    high: { count: 1, from: [] },
    critical: { count: 1, from: [] },
    keepAcrossRebase: false,
  },
  labels: { adrReview: "adr-review-needed", levelPrefix: "risk:" },
};
