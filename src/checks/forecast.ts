import { globMatcher } from "../model/globs.js";
import type { Floor } from "../model/impact.js";
import { highestLevel, LEVELS } from "../model/level.js";
import type { Check, Prospect, Rule } from "./check.js";
import { settingFor } from "./run-checks.js";

/** The floors that any edit of a symbol would meet under the configuration, highest first. */
export function forecastFloors(checks: readonly Check[], prospect: Prospect): Floor[] {
  const floors = checks.flatMap((check) =>
    (check.forecast?.(prospect) ?? []).flatMap(({ rule, ...stated }): Floor[] => {
      const defaults = check.rules[rule] as Rule;
      const setting = settingFor(prospect.policy.settings.checks, check, rule);
      if (setting.level === "off" || globMatcher(setting.exclude)(prospect.symbol.file)) return [];
      const level = highestLevel([
        setting.level ?? stated.level ?? defaults.level,
        check.locked ? defaults.level : "low",
      ]);
      return level === "low" ? [] : [{ check: check.id, rule, level, title: stated.title ?? defaults.title }];
    }),
  );
  return floors.sort((a, b) => LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level));
}
