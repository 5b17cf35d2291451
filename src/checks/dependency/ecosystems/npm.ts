import { builtinModules } from "node:module";
import { typescript } from "../../../languages/typescript/language.js";
import { escapeRegExp } from "../../../model/text.js";
import { at, readYaml } from "../../input/yaml.js";
import { type Declared, type Ecosystem, entriesAt, lineNaming, type Pinned, textAt } from "../ecosystem.js";
import { pinnedBy, readJson } from "../formats.js";

const SECTIONS = ["dependencies", "optionalDependencies", "devDependencies", "peerDependencies"];
const OUTSIDE_REGISTRY = /^(?:git[+:@]|https?:|github:|gitlab:|bitbucket:|[\w-][\w.-]*\/[\w.-]+(?:#.*)?$)/;
const PNPM_ENTRY = /^ {2}'?\/?((?:@[\w.-]+\/)?[\w.-]+)[@/](\d[\w.+-]*)/gm;
const YARN_ENTRY = /^"?((?:@[\w.-]+\/)?[\w.-]+)@.*\n {2}version:? "?([\w.+-]+)/gm;

export const ecosystem: Ecosystem = {
  readManifest: (text, path) => (path.endsWith(".yaml") ? readCatalog(text) : readPackage(text)),
  readLock(text, path) {
    if (path.endsWith(".json")) return readPackageLock(text);
    return pinnedBy(path.endsWith(".yaml") ? PNPM_ENTRY : YARN_ENTRY, text);
  },
  imports: {
    language: typescript,
    // A package named after one of Node's modules only stands in for it.
    ruleFor: (name) => ({
      word: name,
      specifier: builtinModules.includes(name) ? undefined : new RegExp(`^${escapeRegExp(name)}(?:/|$)`),
    }),
  },
};

function declared(name: string, written: string, isShipped: boolean, line: number): Declared {
  const source = OUTSIDE_REGISTRY.test(written) ? written.replace(/#.*/, "") : undefined;
  const version = source ? (written.split("#")[1] ?? "") : written.replace(/^npm:@?[^@]*@?/, "");
  return { name, version, source, production: isShipped && !name.startsWith("@types/"), line };
}

function readPackage(text: string): Declared[] {
  const manifest = readJson(text);
  return SECTIONS.flatMap((section, position) =>
    entriesAt(manifest, section).map(([name, written]) =>
      declared(name, textAt(written) ?? "", position < 2, lineNaming(text, name, `"${section}"`)),
    ),
  );
}

/** pnpm's catalogs give versions to the manifests that say `catalog:`. */
function readCatalog(text: string): Declared[] {
  const [root] = readYaml(text);
  const catalogs = [at(root, "catalog"), ...(at(root, "catalogs")?.fields.values() ?? [])];
  return catalogs.flatMap((catalog) =>
    [...(catalog?.fields ?? [])].map(([name, entry]) => declared(name, entry.text, true, entry.line)),
  );
}

function readPackageLock(text: string): Pinned[] {
  return entriesAt(readJson(text), "packages").flatMap(([path, entry]) => {
    const name = path.split("node_modules/").slice(1).at(-1);
    return name ? [{ name, version: textAt(entry, "version") ?? "" }] : [];
  });
}
