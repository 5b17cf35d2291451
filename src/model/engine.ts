import { setFlagsFromString } from "node:v8";

/**
 * V8 optimises for long runs, on cores that it takes to be idle. A report is over in a second or two, and
 * needs those cores for git. Call this once the program's modules are loaded, since changing a flag voids
 * the cached code of Node's own.
 */
export function tuneForShortRuns(): void {
  // Many times the default, so that only the parser's hottest functions are optimised, and none of SQLite's.
  setFlagsFromString("--wasm-tiering-budget=90000000");
  // Each of these costs more to compile than it saves. So does interpreting a regular expression first,
  // but V8 crashes when `--no-regexp-tier-up` is set after one has run.
  setFlagsFromString("--no-turbo-inlining --no-maglev-inlining");
  setFlagsFromString("--no-wasm-inlining --no-wasm-loop-unrolling --no-wasm-loop-peeling");
}

/**
 * Compiles all of a module at once, into code that V8 never optimises. A grammar's lexer is one huge function:
 * optimising that of C# takes a second and 300 MB, which no run earns back.
 */
export function compileUnoptimised(wasm: ArrayBuffer): WebAssembly.Module {
  setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up --no-wasm-lazy-compilation");
  try {
    return new WebAssembly.Module(wasm);
  } finally {
    setFlagsFromString("--wasm-dynamic-tiering --wasm-tier-up --wasm-lazy-compilation");
  }
}

/** Given gigabytes, V8 lets its heap grow to four times what is in use before it collects, and seldom gives any back. */
export function tuneForLongRuns(): void {
  setFlagsFromString("--heap-growing-percent=15");
}
