// Writes the runnable bundle: `node scripts/bundle.js [FOLDER]`, by default into dist/.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { build } from "esbuild";
import { embedForEsbuild } from "./embed.js";

const root = fileURLToPath(new URL("..", import.meta.url));
const committed = join(root, "dist");
const out = resolve(process.argv[2] ?? committed);

const ANALYSIS = ["src/analysis/analyze.js", "src/analysis/change.js", "src/git/repository.js"];

// CommonJS dependencies expect these in scope.
const COMMONJS_SHIM = [
  'import { createRequire as __createRequire } from "node:module";',
  'import { fileURLToPath as __fileURLToPath } from "node:url";',
  "const require = __createRequire(import.meta.url);",
  'const __dirname = __fileURLToPath(new URL(".", import.meta.url));',
].join("");

/** Few chunks need the shim. It goes below any `#!` line. */
function withShim(code) {
  return /\b(?:require|__dirname)\b/.test(code) ? code.replace(/^(?:#!.*\n)?/, `$&${COMMONJS_SHIM}\n`) : code;
}

/** Brotli's output differs between Node versions, so a committed file that holds the right bytes is kept. */
function compressedWasm(packagePath) {
  const bytes = readFileSync(join(root, "node_modules", packagePath));
  const name = `${basename(packagePath)}.br`;
  const kept = join(committed, "wasm", name);
  if (existsSync(kept) && brotliDecompressSync(readFileSync(kept)).equals(bytes)) return [name, readFileSync(kept)];
  const quality = out === committed ? 11 : 1;
  return [name, brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: quality } })];
}

function licenceNotice(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
  const files = readdirSync(join(root, folder)).filter((file) => /^(licen[sc]e|notice|copying)/i.test(file));
  const texts = files.sort().map((file) => readFileSync(join(root, folder, file), "utf8").trim());
  return [`${name} ${version} (${license})`, ...texts].join("\n\n").replaceAll("\r\n", "\n");
}

/**
 * esbuild makes a chunk for each set of entry points that share some code, and loading a hundred takes Node 60 ms
 * longer than loading their sum. With every lazy module importing the analysis, all of that is one chunk.
 */
const analysisInOneChunk = {
  name: "analysis-in-one-chunk",
  setup(bundler) {
    bundler.onResolve({ filter: /^\./, namespace: "file" }, ({ kind, path, resolveDir }) => {
      const file = relative(root, resolve(resolveDir, path)).replaceAll(sep, "/");
      return kind === "dynamic-import" && file.startsWith("src/") ? { namespace: "lazy", path: file } : undefined;
    });
    bundler.onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `${ANALYSIS.map((file) => `import "./${file}";`).join("")} export * from "./${path}";`,
      resolveDir: root,
    }));
  },
};

const { outputFiles, metafile } = await build({
  absWorkingDir: root,
  entryPoints: { cli: "src/cli/main.ts", action: "src/action/main.ts" },
  outdir: out,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  mainFields: ["module", "main"],
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 500,
  legalComments: "none",
  plugins: [embedForEsbuild, analysisInOneChunk],
  metafile: true,
  write: false,
  logLevel: "warning",
});

const inputs = Object.keys(metafile.inputs);
const sources = inputs
  .filter((input) => input.startsWith("src/") && existsSync(join(root, input)))
  .map((file) => ({ file, text: readFileSync(join(root, file), "utf8") }));

// A CommonJS package that is loaded with `import()` has only a default export once bundled, which no type check shows.
for (const { file, text } of sources) {
  for (const { path, kind, original } of metafile.inputs[file].imports) {
    if (kind === "dynamic-import" && metafile.inputs[path]?.format === "cjs" && !text.includes("{ default: ")) {
      throw new Error(
        `${file} loads "${original}" with import(). Take its default, or import it in a module of its own.`,
      );
    }
  }
}

const wasmPaths = sources.flatMap(({ text }) => [...text.matchAll(/readWasm\("([^"]+)"\)/g)]).map((match) => match[1]);
const wasmFiles = wasmPaths.map(compressedWasm);
const packages = [...inputs, ...wasmPaths.map((path) => `node_modules/${path}`)].flatMap(
  (input) => input.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);

// File names carry a hash, so the old ones would pile up.
if (out === committed) rmSync(out, { recursive: true, force: true });
mkdirSync(join(out, "wasm"), { recursive: true });
for (const { path, text } of outputFiles) {
  writeFileSync(path, withShim(text), {
    mode: basename(path) === "cli.js" ? 0o755 : 0o644,
  });
}
for (const [name, bytes] of wasmFiles) writeFileSync(join(out, "wasm", name), bytes);
writeFileSync(join(out, "package.json"), '{ "type": "module" }\n');
const notices = [...new Set(packages)].sort().map(licenceNotice);
writeFileSync(join(out, "licenses.txt"), `${notices.join(`\n\n${"-".repeat(80)}\n\n`)}\n`);
