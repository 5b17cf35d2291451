import { didYouMean, UserError } from "../model/errors.js";
import type { Logger } from "../model/logger.js";

export interface Flag {
  /** The placeholder of its value in the help, such as `FILE`. A flag without one is a switch. */
  value?: string;
  /** The values allowed. The first is the default. */
  choices?: readonly string[];
  help: string;
}

/** What the help says of a command. Its code is loaded only when it runs. */
export interface Command {
  name: string;
  aliases?: readonly string[];
  summary: string;
  /** The placeholders of its positional arguments. One in square brackets is optional. */
  operands?: readonly string[];
  flags: Readonly<Record<string, Flag>>;
  /** The common flags that it has no use for, which its help leaves out. */
  unusedFlags?: readonly string[];
  load(): Promise<{ run(invocation: Invocation): Promise<number> }>;
}

export interface Invocation {
  operands: string[];
  /** A switch that is given has the value "true". */
  flags: Readonly<Record<string, string | undefined>>;
  /** The values of `--repo` and `--config`. */
  repo: string;
  configFile: string | undefined;
  logger: Logger;
  /** For terminal output: colour is off in a pipe, in a file and under `NO_COLOR`. */
  screen: { colour: boolean; width: number };
  /** Writes the result to stdout, or to the file of `--output`. */
  write(result: string | Uint8Array): Promise<void>;
}

export const EXIT = { success: 0, thresholdReached: 1, couldNotRun: 2 } as const;

export function choose<T extends string>(flag: string, value: string, choices: readonly T[]): T {
  const chosen = choices.find((choice) => choice === value.toLowerCase());
  if (chosen) return chosen;
  throw new UserError(`--${flag} takes ${choices.join(", ")}, not "${value}".${didYouMean(value, choices)}`);
}

export function wholeNumber(flag: string, value: string, least: number, most: number): number {
  if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
  throw new UserError(`--${flag} takes a whole number from ${least} to ${most}, not "${value}".`);
}
