// The layers of src/. `node scripts/layers.js` writes them to biome.layers.json as rules that the linter enforces.
import { writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** Lowest first. A folder may import from earlier rows only, and from the `uses` of its own. */
export const LAYERS = [
  [{ folder: "model" }],
  [{ folder: "git", owns: ["simple-git"] }, { folder: "config", uses: ["git"] }, { folder: "languages" }],
  [{ folder: "source" }, { folder: "store", owns: ["sql.js"] }],
  [{ folder: "graph" }],
  [{ folder: "diff" }],
  [{ folder: "decisions" }, { folder: "history" }],
  [{ folder: "risk" }, { folder: "checks" }, { folder: "gate" }],
  [{ folder: "analysis" }],
  [{ folder: "render" }],
  [{ folder: "github", owns: ["@octokit/**"] }],
  [{ folder: "action", owns: ["@actions/**"] }, { folder: "mcp" }, { folder: "cli", uses: ["mcp"] }],
];

function overrideFor({ folder, uses = [] }, row) {
  const others = (layers) => layers.flat().filter((layer) => layer.folder !== folder);
  const folders = others(LAYERS.slice(row)).filter((layer) => !uses.includes(layer.folder));
  const packages = others(LAYERS).flatMap(({ owns = [] }) => owns);
  const group = [...folders.map((layer) => `../**/${layer.folder}/**`), ...packages];
  const options = { patterns: [{ group, message: "See the layers in scripts/layers.js." }] };
  return {
    includes: [`src/${folder}/**`],
    linter: { rules: { style: { noRestrictedImports: { level: "error", options } } } },
  };
}

/** The text of biome.layers.json, with one line for each folder. */
export function layerRules() {
  const overrides = LAYERS.flatMap((layers, row) => layers.map((layer) => JSON.stringify(overrideFor(layer, row))));
  return `{"overrides": [\n${overrides.join(",\n")}\n]}\n`;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(new URL("../biome.layers.json", import.meta.url), layerRules());
}
