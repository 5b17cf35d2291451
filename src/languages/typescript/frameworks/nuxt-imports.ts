import { DEFAULT_EXPORT } from "../../expression.js";
import type { Offer, Project } from "../../language.js";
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
export function nuxtOffers(project: Project, app: NuxtApp, scope: string): Offer[] {
  const hasPrefixes = !/\bpathPrefix\s*:\s*false/.test(app.config);
  return project.sources.flatMap((path) => {
    if (!isWithin(path, app.root) || project.isTest(path)) return [];
    const folder = isWithin(path, app.source) ? app.source : app.root;
    const inApp = folder === "" ? path : path.slice(folder.length + 1);
    const component = COMPONENT.exec(inApp)?.[1];
    if (component === undefined) return AUTO_IMPORTED.test(inApp) ? exportOffers(project, path, scope) : [];
    const parts = component.replace(/\/index$/, "").split("/");
    // Whether a folder adds to the name is set for each scanned folder, so the bare name is offered too.
    const bare = !hasPrefixes || /\bcomponents\s*:\s*[[{]/.test(app.config) || parts[0] === "global";
    const names = new Set([componentName(parts), ...(bare ? [pascalCase(parts.at(-1) ?? "")] : [])]);
    return [...names].flatMap((name) => [name, `Lazy${name}`].map((tag) => componentOffer(tag, path, scope)));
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
