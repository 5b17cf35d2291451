import { DEFAULT_EXPORT } from "../../expression.js";
import type { Modules, Offer, Project } from "../../modules.js";
import { inFolder } from "../../toolkit/folders.js";
import { isWithin } from "../modules/paths.js";
import { componentOffer, pascalCase, wordsOf } from "./component-names.js";

/** A Nuxt application or layer. */
export interface NuxtApp {
  root: string;
  /** Where its pages and components are: `srcDir`, `app/` or the root. */
  source: string;
  /** The text of its configuration. */
  config: string;
}

// Only the top of these folders is scanned.
const AUTO_IMPORTED =
  /^(?:composables|utils|stores|server\/utils|shared\/(?:utils|types))\/(?:[^/]+|[^/]+\/index\.\w+)$/;
const COMPONENT = /^components\/(.+?)(?:\.(?:client|server|global))?\.(?:vue|[jt]sx)$/;
const CONFIG = /(?:^|\/)nuxt\.config\.[cm]?[jt]s$/;

export function findNuxtApps(project: Project): NuxtApp[] {
  const configs = project.sources.filter((path) => path.includes("nuxt.config.") && CONFIG.test(path));
  return configs.map((path) => {
    const [root, config] = [path.replace(CONFIG, ""), project.text(path)];
    const stated = /\bsrcDir\s*:\s*["'](?:\.\/)?([\w/-]*?)\.?\/?["']/.exec(config)?.[1];
    const app = inFolder(root, "app");
    // Nuxt 3 kept only these in `app/`.
    const isInApp = (file: string): boolean => isWithin(file, app) && !/\/router\.options\.\w+$/.test(file);
    const source = stated ? inFolder(root, stated) : stated === undefined && project.sources.some(isInApp) ? app : root;
    return { root, source, config };
  });
}

export function nuxtAliases({ root, source }: NuxtApp): [string, string][] {
  const shared = inFolder(root, "shared");
  return Object.entries({ "~~": root, "@@": root, "~": source, "@": source, "#shared": shared });
}

/** What Nuxt imports by itself: the exports of composables and utilities, and every component. */
export function nuxtOffers(project: Project, modules: Modules, apps: readonly NuxtApp[]): Offer[] {
  const roots = apps.map(({ root }) => root).sort();
  // What a layer offers is seen by the application around it.
  const outermost = (app: NuxtApp): string => roots.find((root) => isWithin(app.root, root)) ?? app.root;
  return apps.flatMap((app) => offersOf(project, modules, app, outermost(app)));
}

function offersOf(project: Project, modules: Modules, app: NuxtApp, scope: string): Offer[] {
  const listed = listedFolders(app.config);
  const scanned = new Set<string>();
  const hasPrefixes = !/\bpathPrefix\s*:\s*false/.test(app.config);
  const components = project.sources.flatMap((path) => {
    if (!isWithin(path, app.root) || project.isTest(path)) return [];
    const folder = isWithin(path, app.source) ? app.source : app.root;
    const inApp = folder === "" ? path : path.slice(folder.length + 1);
    const component = COMPONENT.exec(inApp)?.[1];
    if (AUTO_IMPORTED.test(inApp) || listed.some((folder) => isWithin(inApp, folder))) scanned.add(path);
    if (component === undefined) return [];
    const parts = component.replace(/\/index$/, "").split("/");
    // Whether a folder adds to the name is set for each scanned folder, so the bare name is offered too.
    const bare =
      !hasPrefixes || /\bcomponents\s*:\s*[[{]/.test(app.config) || /^(?:global|islands)$/.test(parts[0] ?? "");
    const names = new Set([componentName(parts), ...(bare ? [pascalCase(parts.at(-1) ?? "")] : [])]);
    return [...names].flatMap((name) => [name, `Lazy${name}`].map((tag) => componentOffer(tag, path, scope)));
  });
  for (const path of scanned) for (const passedOn of starExports(project, modules, path)) scanned.add(passedOn);
  return [...components, ...[...scanned].flatMap((path) => exportOffers(project, path, scope))];
}

/** The folders in `imports.dirs`, each up to its first wildcard. */
function listedFolders(config: string): string[] {
  const list = /\bimports\s*:\s*\{[^[\]]*?\bdirs\s*:\s*\[([^\]]*)/.exec(config)?.[1] ?? "";
  return [...list.matchAll(/["'](?:[.~@]{1,2}\/)?([\w-]+(?:\/[\w-]+)*)/g)].map(([, folder = ""]) => folder);
}

function starExports(project: Project, modules: Modules, path: string): string[] {
  return project.facts(path).wildcards.flatMap(({ value }) => {
    const target = value.op === "module" ? modules.resolve(value.specifier, path) : "outside";
    return typeof target === "string" ? [] : target.files("");
  });
}

/** Its folders come before its name, less what the name repeats: `base/BaseButton.vue` is `BaseButton`. */
function componentName(parts: readonly string[]): string {
  const name = wordsOf(parts.at(-1) ?? "");
  const prefix = parts.slice(0, -1).flatMap(wordsOf);
  const repeated = prefix.findIndex((_, from) => prefix.slice(from).every((word, at) => word === name[at]));
  return [...(repeated < 0 ? prefix : prefix.slice(0, repeated)), ...name].join("");
}

function exportOffers(project: Project, path: string, scope: string): Offer[] {
  const { definitions, bindings } = project.facts(path);
  const exported = [
    ...definitions.filter(({ exported, parent }) => exported && parent === undefined),
    ...bindings.filter(({ visible }) => visible !== "inside"),
  ];
  const stem = pascalCase(/([^/]+?)(?:\/index)?\.\w+$/.exec(path)?.[1] ?? "");
  return [...new Set(exported.map(({ name }) => name))].map((target) => {
    const name = target === DEFAULT_EXPORT ? stem.charAt(0).toLowerCase() + stem.slice(1) : target;
    return { name, words: [name], path, target, scope };
  });
}
