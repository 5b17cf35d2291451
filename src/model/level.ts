export const LEVELS = ["low", "medium", "high", "critical"] as const;

export type Level = (typeof LEVELS)[number];

export function isAtLeast(level: Level, floor: Level): boolean {
  return LEVELS.indexOf(level) >= LEVELS.indexOf(floor);
}

export function highestLevel(levels: readonly Level[]): Level {
  return levels.reduce<Level>((top, level) => (isAtLeast(top, level) ? top : level), "low");
}
