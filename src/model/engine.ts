import { setFlagsFromString } from "node:v8";

/**
 * V8 optimises for long runs, on cores that it takes to be idle. A report is over in a second or two, and
 * needs those cores for git. Call this once the program's modules are loaded, since changing a flag voids
 * the cached code of Node's own.
 */
export function tuneForShortRuns(): void {
  // Fifty times the default: optimising SQLite's and the grammars' huge functions takes up to a second.
  setFlagsFromString("--wasm-tiering-budget=90000000");
  // Inlining the parser's deep call chains costs more to compile than it saves.
  setFlagsFromString("--no-turbo-inlining");
}
