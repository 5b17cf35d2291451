import type { Settings } from "../config/settings.js";
import type { CheckInfo } from "../model/finding.js";
import type { Level } from "../model/level.js";
import { settingFor } from "./run-checks.js";

/** A rule as `faultline checks` lists it. */
export interface ListedRule {
  check: string;
  rule: string;
  /** Under the configuration. */
  level: Level | "off";
  defaultLevel: Level;
  description: string;
}

export function listRules(checks: readonly CheckInfo[], settings: Settings["checks"]): ListedRule[] {
  return checks.flatMap((check) =>
    Object.entries(check.rules).map(([rule, { level, description }]) => ({
      check: check.id,
      rule,
      level: settingFor(settings, check, rule).level ?? level,
      defaultLevel: level,
      description,
    })),
  );
}
