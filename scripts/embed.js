// Turns `import text from "embed:./PATH"` into a module, for the bundle and for the tests alike.
// A stylesheet or a browser script becomes its minified text; a folder becomes its files' texts by path.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const PREFIX = /^embed(?:-folder)?:/;
const root = fileURLToPath(new URL("..", import.meta.url));

const slashed = (path) => path.replaceAll(sep, "/");

/** Relative to the project, so that the bundle is the same wherever it is built. */
const locate = (specifier, folder) => slashed(relative(root, resolve(folder, specifier.replace(PREFIX, ""))));

function readFolder(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  const read = (path) => readFileSync(join(folder, path), "utf8").replaceAll("\r\n", "\n");
  return Object.fromEntries(
    paths
      .map(slashed)
      .sort()
      .map((path) => [path, read(path)]),
  );
}

async function compileForBrowser(file) {
  const options = { entryPoints: [file], bundle: true, minify: true, target: "es2022", write: false };
  const { outputFiles } = await build(options);
  return outputFiles[0].text.trim();
}

async function moduleFor(path) {
  const source = join(root, path);
  const value = statSync(source).isDirectory() ? readFolder(source) : await compileForBrowser(source);
  return `export default ${JSON.stringify(value)};`;
}

export const embedForEsbuild = {
  name: "embed",
  setup(bundler) {
    bundler.onResolve({ filter: PREFIX }, ({ path, resolveDir }) => ({
      namespace: "embed",
      path: locate(path, resolveDir),
    }));
    bundler.onLoad({ namespace: "embed", filter: /./ }, async ({ path }) => ({ contents: await moduleFor(path) }));
  },
};

// The ending keeps Vite's own CSS and TypeScript plugins off the module.
const VIRTUAL_ID = /^\0embed:(.+)\.js$/;

export const embedForVite = {
  name: "embed",
  enforce: "pre",
  resolveId: (specifier, importer) =>
    PREFIX.test(specifier) ? `\0embed:${locate(specifier, dirname(importer))}.js` : null,
  load: (id) => (VIRTUAL_ID.test(id) ? moduleFor(id.match(VIRTUAL_ID)[1]) : null),
};
