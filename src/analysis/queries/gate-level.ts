import type { Prospect } from "../../checks/check.js";
import { forecastFloors } from "../../checks/forecast.js";
import { CHECKS } from "../../checks/registry.js";
import { ruleIdOf } from "../../model/finding.js";
import type { Gate } from "../../model/impact.js";
import { highestLevel, LEVELS } from "../../model/level.js";

/** The level that a pull request would get for editing the symbol, whatever the edit. */
export function gateOf(prospect: Prospect): Gate {
  const floors = forecastFloors(CHECKS, prospect);
  return { level: highestLevel([prospect.symbol.level, ...floors.map(({ level }) => level)]), floors };
}

/** For an edit of several symbols. Each floor is listed once. */
export function combinedGate(gates: readonly Gate[]): Gate {
  const floors = gates.flatMap((gate) => gate.floors);
  const distinct = new Map(floors.map((floor) => [`${floor.level} ${ruleIdOf(floor)} ${floor.title}`, floor]));
  return {
    level: highestLevel(gates.map(({ level }) => level)),
    floors: [...distinct.values()].sort((a, b) => LEVELS.indexOf(b.level) - LEVELS.indexOf(a.level)),
  };
}
