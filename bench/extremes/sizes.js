// Pull requests and repositories that are simply large.
import { files, lines, times } from "./text.js";

const core = (value) => ({ "core.ts": `export function core() {\n  return ${value};\n}\n` });
const USE_CORE = 'import { core } from "./core";\n';

export const SIZES = {
  "changed files": {
    size: 3000,
    build(size) {
      const version = (value) =>
        files(size, (n) => [
          `f${n}.ts`,
          `import { f${n >> 1} as up } from "./f${n >> 1}";\nexport const f${n} = () => up() + ${value};\n`,
        ]);
      return { history: [version(1)], edit: version(2), holds: (report) => report.symbols.length === size };
    },
  },
  "hunks in one file": {
    size: 5000,
    build(size) {
      const version = (value) => ({
        "a.ts": lines(size, (n) => `export function f${n}() {\n  return ${value};\n}\n\n\n\n`),
      });
      return { history: [version(1)], edit: version(2), holds: (report) => report.symbols.length === size };
    },
  },
  "added symbols": {
    size: 10_000,
    build(size) {
      const edit = files(size / 100, (file) => [
        `new${file}.ts`,
        USE_CORE + lines(100, (n) => `export const g${file}_${n} = () => core();`),
      ]);
      return { history: [core(1)], edit, holds: (report) => report.symbols.length === size && report.score === 0 };
    },
  },
  "callers of one function": {
    size: 20_000,
    build(size) {
      const users = files(size / 10, (file) => [
        `use${file}.ts`,
        USE_CORE + lines(10, (n) => `export const u${n} = () => core();`),
      ]);
      return {
        history: [{ ...core(1), ...users }],
        edit: core(2),
        holds: (report) => report.symbols[0].callers.length === size,
      };
    },
  },
  "files in a cycle of calls and re-exports": {
    size: 200,
    build(size) {
      const ring = (value) => (n) => {
        const [next, far] = [(n + 1) % size, (n + 7) % size];
        const exports = `export * from "./r${next}";\nexport * from "./r${far}";\n`;
        return [
          `r${n}.ts`,
          `${exports}import { r${next}, absent } from "./r${far}";\nexport const r${n} = () => absent(r${next}(), ${value});\n`,
        ];
      };
      return {
        history: [files(size, ring(1))],
        edit: files(1, ring(2)),
        holds: ({ symbols: [symbol] }) =>
          symbol.callers.length === 5 || (size > 100 && symbol.unknown.includes("blastRadius")),
      };
    },
  },
  "decision records": {
    size: 2000,
    build(size) {
      const record = (n) =>
        `---\nstatus: accepted\npaths: [${n === 0 ? "core.ts" : `area${n}`}]\n---\n# Rule ${n}\n\n## Decision\n\nWe use \`helper${n}Name\` for work.\n`;
      const records = files(size, (n) => [`docs/adr/${String(n + 1).padStart(5, "0")}-rule.md`, record(n)]);
      return { history: [{ ...core(1), ...records }], edit: core(2), holds: (report) => report.score === 15 };
    },
  },
  "commits in the year": {
    size: 100_000,
    build(size) {
      const history = times(size, (n) =>
        n % 100 === 0 ? core(n) : { [`d${n % 50}/note${n % 1000}.ts`]: `export const n = ${n};\n` },
      );
      return { history, edit: core(-1), holds: (report) => report.symbols[0].history.length >= size / 100 - 1 };
    },
  },
  "kilobytes in one source file": {
    size: 50_000,
    build(size) {
      const edit = { "big.ts": `export const big = [\n${`"${"x".repeat(996)}",\n`.repeat(size)}];\n` };
      return {
        history: [core(1)],
        edit,
        holds: (report) => report.symbols.length === 1 && (size * 1000 < 5 * 2 ** 20 || report.level === "medium"),
      };
    },
  },
};
