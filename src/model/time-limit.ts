import { createContext, runInContext } from "node:vm";

// An ordinary pattern needs milliseconds for the largest change. One that backtracks may need years.
const TIME_LIMIT_MS = 2000;

let context: object | undefined;

/** Runs a match against a pattern from the repository. Undefined when it had to be stopped. */
export function withinTimeLimit<T>(run: () => T): T | undefined {
  context ??= createContext();
  try {
    // Only a script can be interrupted. This one calls our own function, and holds nothing from the repository.
    return runInContext("run()", Object.assign(context, { run }), { timeout: TIME_LIMIT_MS }) as T;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_SCRIPT_EXECUTION_TIMEOUT") return undefined;
    throw error;
  }
}
