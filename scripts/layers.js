// The layers of src/. `node scripts/layers.js` writes them as the linter's rules and as a record's constraints.
import { readFileSync, writeFileSync } from "node:fs";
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

export const LAYER_RECORD = new URL("../docs/adr/0012-keep-the-layers.md", import.meta.url);

/** Each folder, with the folders and the packages that it may not use. */
const BANS = LAYERS.flatMap((layers, row) => layers.map((layer) => bansOf(layer, row)));

function bansOf({ folder, uses = [] }, row) {
  const others = (layers) => layers.flat().filter((layer) => layer.folder !== folder);
  const folders = others(LAYERS.slice(row)).filter((layer) => !uses.includes(layer.folder));
  const packages = others(LAYERS).flatMap(({ owns = [] }) => owns);
  return { folder, folders: folders.map((layer) => layer.folder), packages };
}

function overrideFor({ folder, folders, packages }) {
  const group = [...folders.map((other) => `../**/${other}/**`), ...packages];
  const options = { patterns: [{ group, message: "See the layers in scripts/layers.js." }] };
  return {
    includes: [`src/${folder}/**`],
    linter: { rules: { style: { noRestrictedImports: { level: "error", options } } } },
  };
}

/** The text of biome.layers.json, with one line for each folder. */
export function layerRules() {
  const overrides = BANS.map((bans) => JSON.stringify(overrideFor(bans)));
  return `{"overrides": [\n${overrides.join(",\n")}\n]}\n`;
}

function constraintFor({ folder, folders, packages }) {
  const banned = [
    ...folders.map((other) => `src/${other}`),
    ...packages.map((name) => `package:${name.replace("/**", "")}`),
  ];
  return `  - from: ["src/${folder}"]\n    neverUses: [${banned.map((entry) => `"${entry}"`).join(", ")}]\n`;
}

/** The text of the record, with the constraints of the table. */
export function layerRecord() {
  const constraints = `constraints:\n${BANS.map(constraintFor).join("")}`;
  return readFileSync(LAYER_RECORD, "utf8").replace(/^constraints:\n(?: .*\n)*/m, constraints);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(new URL("../biome.layers.json", import.meta.url), layerRules());
  writeFileSync(LAYER_RECORD, layerRecord());
}
