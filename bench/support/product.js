import { mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** What these modules of `src/` export, as the working tree has them. */
export async function importProduct(...modules) {
  // Directly inside node_modules, so that the packages that are left out of the bundle are found, and their WASM files.
  const folder = mkdtempSync(join(root, "node_modules/.bench-"));
  process.once("exit", () => rmSync(folder, { recursive: true, force: true }));
  const outfile = join(folder, "product.mjs");
  const stdin = { contents: modules.map((path) => `export * from "./src/${path}";`).join("\n"), resolveDir: root };
  await build({ stdin, outfile, bundle: true, platform: "node", format: "esm", packages: "external" });
  return import(pathToFileURL(outfile).href);
}
