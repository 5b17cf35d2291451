import type { Command, Flag } from "./command.js";
import { COMMANDS, COMMON_FLAGS } from "./commands/registry.js";

const EXIT_CODES = "Exit codes: 0 on success, 1 when --fail-on is reached, 2 when it could not run.";

export function helpText(command: Command | undefined): string {
  const sections = command
    ? [`${command.summary}.`, `Usage: faultline ${usageOf(command)} [flags]`, `Flags:\n${flagList(flagsOf(command))}`]
    : [
        "Faultline tells reviewers how risky a change is.",
        "Usage: faultline COMMAND [flags]",
        `Commands:\n${columns(COMMANDS.map((known) => [usageOf(known), known.summary]))}`,
        `Flags:\n${flagList({
          ...COMMON_FLAGS,
          help: { help: "Show this, or after a command its own flags" },
          version: { help: "Show the version" },
        })}`,
      ];
  return `${[...sections, EXIT_CODES].join("\n\n")}\n`;
}

function usageOf({ name, operands = [] }: Command): string {
  return [name, ...operands].join(" ");
}

function flagsOf({ flags, unusedFlags = [] }: Command): Record<string, Flag> {
  const common = Object.entries(COMMON_FLAGS).filter(([name]) => !unusedFlags.includes(name));
  return { ...flags, ...Object.fromEntries(common) };
}

function flagList(flags: Record<string, Flag>): string {
  return columns(Object.entries(flags).map(([name, { value, help }]) => [`--${name} ${value ?? ""}`, help]));
}

function columns(rows: [string, string][]): string {
  const width = Math.max(...rows.map(([left]) => left.length));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`).join("\n");
}
