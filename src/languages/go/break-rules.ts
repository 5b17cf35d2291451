import type { BreakRules, LoadedFile } from "../break-rules.js";

// Every supported platform is built by someone. Any other tag may never be set.
const PLATFORM =
  /^(?:unix|linux|darwin|windows|\w+bsd|solaris|aix|plan9|android|ios|js|wasm|wasip1|amd64|386|arm|arm64|cgo|go1\.\d+)$/;

/** The patterns of `//go:embed` that name one file. */
function loadedFiles(text: string): LoadedFile[] {
  return [...text.matchAll(/^\/\/go:embed (.+)/gm)].flatMap(({ 1: patterns = "", index }) =>
    (patterns.match(/[^\s"`]+/g) ?? []).map((specifier) => ({ specifier, offset: index })),
  );
}

export const BREAK_RULES: BreakRules = {
  guardOf({ path, text }) {
    if (/(?:^|\/)(?:testdata\/|_)/.test(path)) return "in a file that the `go` tool skips";
    const constraint = /^\/\/(?:go:build| \+build) (.+)/m.exec(text)?.[1] ?? "";
    const tag = constraint.match(/!?[\w.]+/g)?.find((word) => !word.startsWith("!") && !PLATFORM.test(word));
    return tag && `under the build tag \`${tag}\``;
  },
  suppliers: [
    { line: /^\/\/go:generate\b/, supplies: "member" },
    { line: /^\/\/go:generate\b|^\s*(?:import\s+)?\.\s+"/, supplies: "name" },
  ],
  closed: { imports: () => true, bareCalls: (text) => !/^\s*(?:import\s+)?\.\s+"/m.test(text), instances: () => true },
  loadedFiles,
};
