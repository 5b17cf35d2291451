import { parseArgs } from "node:util";
import { didYouMean, UserError } from "../model/errors.js";
import { type Command, choose, type Flag, type Invocation } from "./command.js";
import { COMMANDS, COMMON_FLAGS } from "./commands/registry.js";

export type Request =
  | { wants: "version" }
  | { wants: "help"; command: Command | undefined }
  | ({ wants: "run"; command: Command } & Pick<Invocation, "operands" | "flags">);

const ALL_FLAGS = [COMMON_FLAGS, ...COMMANDS.map(({ flags }) => flags)].flatMap(Object.entries<Flag>);

export function parseArguments(args: string[]): Request {
  const options = Object.fromEntries(
    ALL_FLAGS.map(([name, { value }]) => [name, { type: value ? "string" : "boolean" } as const]),
  );
  const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
  const given = tokens.filter((token) => token.kind === "option");
  const has = (...names: string[]): boolean => given.some(({ name }) => names.includes(name));
  if (has("version", "v", "V")) return { wants: "version" };
  const asksForHelp = positionals[0] === "help";
  const [name, ...operands] = positionals.slice(asksForHelp ? 1 : 0);
  const command = name === undefined ? undefined : commandNamed(name);
  if (asksForHelp || has("help", "h") || args.length === 0) return { wants: "help", command };
  if (!command) throw new UserError('Name a command, as in "faultline report". "faultline --help" lists them.');

  const known = new Map(Object.entries({ ...COMMON_FLAGS, ...command.flags }));
  const flags: Record<string, string | undefined> = {};
  for (const [flag, { choices }] of known) flags[flag] = choices?.[0];
  for (const { name: flag, rawName, value, inlineValue } of given) {
    const expected = known.get(flag);
    if (!expected) {
      const hint = didYouMean(
        rawName,
        [...known.keys()].map((other) => `--${other}`),
      );
      throw new UserError(
        `"faultline ${command.name}" has no flag ${rawName}.${hint || ` See "faultline ${command.name} --help".`}`,
      );
    }
    if (!expected.value && value !== undefined) throw new UserError(`${rawName} takes no value. Give it alone.`);
    if (expected.value && (!value || (!inlineValue && value.startsWith("--")))) {
      throw new UserError(`${rawName} needs a value: ${rawName} ${expected.value}.`);
    }
    flags[flag] = expected.choices ? choose(flag, value ?? "", expected.choices) : (value ?? "true");
  }
  checkOperands(command, operands);
  return { wants: "run", command, operands, flags };
}

function commandNamed(name: string): Command {
  const command = COMMANDS.find((known) => known.name === name || known.aliases?.includes(name));
  if (command) return command;
  const hint = didYouMean(
    name,
    COMMANDS.map((known) => known.name),
  );
  throw new UserError(`There is no command "${name}".${hint || ' "faultline --help" lists them.'}`);
}

function checkOperands({ name, operands: expected = [] }: Command, operands: string[]): void {
  const usage = `Usage: ${["faultline", name, ...expected].join(" ")} [flags]`;
  const lacking = expected[operands.length];
  if (lacking && !lacking.startsWith("[")) throw new UserError(`${lacking} is missing. ${usage}`);
  if (operands.length > expected.length)
    throw new UserError(`"${operands[expected.length]}" is not expected here. ${usage}`);
}
