import { mkdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { inspect } from "node:util";
import { messageOf, UserError } from "../model/errors.js";
import { VERSION } from "../model/version.js";
import { safeText } from "../render/terminal/safe-text.js";
import { parseArguments } from "./arguments.js";
import { EXIT } from "./command.js";
import { helpText } from "./help.js";
import { StderrLogger } from "./stderr-logger.js";

const DEFAULT_WIDTH = 100;

/** Runs the command line, and returns its exit code. */
export async function runCli(args: string[]): Promise<number> {
  const logger = new StderrLogger(process.stderr, () => performance.now());
  try {
    const request = parseArguments(args);
    if (request.wants !== "run") {
      await writeResult(request.wants === "version" ? `${VERSION}\n` : helpText(request.command), undefined);
      return EXIT.success;
    }
    const { command, operands, flags } = request;
    const { run } = await command.load();
    return await run({
      operands,
      flags,
      repo: flags.repo ?? ".",
      configFile: flags.config,
      logger,
      screen: { colour: !flags.output && wantsColour(), width: process.stdout.columns || DEFAULT_WIDTH },
      write: (result) => {
        logger.finish();
        return writeResult(result, flags.output);
      },
    });
  } catch (error) {
    logger.finish();
    const message = error instanceof UserError ? error.message : `Faultline failed. This is a bug.\n${inspect(error)}`;
    const lines = message.split("\n").map((line) => `${/^ */.exec(line)?.[0]}${safeText(line)}`);
    process.stderr.write(`error: ${lines.join("\n")}\n`);
    return EXIT.couldNotRun;
  }
}

function wantsColour(): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : Boolean(process.stdout.isTTY) && TERM !== "dumb";
}

async function writeResult(result: string | Uint8Array, file: string | undefined): Promise<void> {
  if (file === undefined) {
    // A reader that has seen enough, such as `head`, closes the pipe.
    const isFailure = (error: unknown): boolean => Boolean(error) && (error as NodeJS.ErrnoException).code !== "EPIPE";
    process.stdout.once("error", () => {});
    const error = await new Promise((resolve) => process.stdout.write(result, resolve));
    if (isFailure(error))
      throw new UserError(`The result could not be written (${messageOf(error)}). Try --output FILE.`);
    return;
  }
  try {
    await mkdir(dirname(file), { recursive: true });
    await writeFile(file, result);
  } catch (cause) {
    throw new UserError(`"${file}" could not be written (${messageOf(cause)}). Give --output another path.`, { cause });
  }
}
