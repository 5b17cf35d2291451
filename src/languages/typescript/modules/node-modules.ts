import { isBuiltin } from "node:module";
import { remember } from "../../../model/collections.js";
import type { Module, Modules, ModuleTarget, Offer, Project } from "../../modules.js";
import { folderOf } from "../../toolkit/folders.js";
import { angularOffers } from "../frameworks/angular.js";
import { findNuxtApps, type NuxtApp, nuxtOffers } from "../frameworks/nuxt-imports.js";
import { globbedFiles } from "../frameworks/vite-glob.js";
import { vueOffers } from "../frameworks/vue-registry.js";
import { Aliases } from "./aliases.js";
import { EntryPoints } from "./entry-points.js";
import { type Package, Packages } from "./packages.js";
import { isWithin, joinPath } from "./paths.js";
import { SourceFiles } from "./source-files.js";
import { IMPORT_META, IMPORT_META_MODULE, isRelative, OWN_MODULE, splitPackage } from "./specifiers.js";
import { Tsconfigs } from "./tsconfig.js";

const ASSET =
  /\.(?:json[5c]?|[sp]?css|sass|less|styl|svg|png|jpe?g|gif|webp|avif|ico|woff2?|ttf|mp[34]|mdx?|html?|txt|ya?ml|toml|wasm|node|g(?:raph)?ql|astro|coffee)$/i;

// What a build writes is often in no commit.
const MAY_BE_BUILT = /(?:^|\/)(?:\.[\w.-]*|dist|build|out|node_modules|gen|[$+]types)(?:\/|$)|generated|\.gen\b/i;

// Aliases that bundlers and frameworks set up in code or in generated files.
const CUSTOMARY_ALIASES = new Map([
  ["@/", ["src", "app", "."]],
  ["~/", ["src", "app", "."]],
  ["$lib", ["src/lib"]],
]);

/** Resolves specifiers as Node, TypeScript and bundlers do between them. */
export class NodeModules implements Modules {
  private readonly files: SourceFiles;
  private readonly packages: Packages;
  private readonly tsconfigs: Tsconfigs;
  private readonly entryPoints: EntryPoints;
  private readonly aliases: Aliases;
  private foundApps: NuxtApp[] | undefined;
  private readonly byFolder = new Map<string, ModuleTarget>();
  private readonly entries = new Map<Package, Module[]>();

  constructor(private readonly project: Project) {
    this.files = new SourceFiles(project);
    this.packages = new Packages(project);
    this.tsconfigs = new Tsconfigs(project, (specifier, from) => {
      const { name, subpath } = splitPackage(specifier);
      const owner = this.packages.named(name, from);
      return owner && joinPath(owner.folder, subpath);
    });
    this.entryPoints = new EntryPoints(this.files, this.tsconfigs);
    this.aliases = new Aliases(project, this.packages, () => this.nuxtApps);
  }

  private get nuxtApps(): NuxtApp[] {
    this.foundApps ??= findNuxtApps(this.project);
    return this.foundApps;
  }

  applicationOf(path: string): string | undefined {
    return this.packages.around(path)[0]?.folder;
  }

  resolve(specifier: string, from: string): ModuleTarget {
    if (specifier === OWN_MODULE) return this.files.file(from) ?? "outside";
    if (specifier === IMPORT_META_MODULE) return this.importMeta();
    // A query or a loader, as in `./a?raw` and `raw!./a`, gives something other than the module.
    if (/[?!:]/.test(specifier)) return "outside";
    const folder = folderOf(from);
    if (isRelative(specifier)) return this.relative(specifier, folder);
    const configured = this.configured(specifier, from);
    if (typeof configured === "object") return configured;
    const found = remember(
      this.byFolder,
      `${folder}\0${specifier}`,
      () => this.aliased(specifier, from) ?? this.inPackages(specifier, from) ?? "outside",
    );
    return found === "outside" ? configured : found;
  }

  /** A dot is part of a name: `lodash.get` is not `lodash`. */
  isInPackage(specifier: string, name: string): boolean {
    return [specifier, specifier.replace(/^node:/, "")].some((text) => `${text}/`.startsWith(`${name}/`));
  }

  assetAt(specifier: string, from: string): string | undefined {
    const plain = specifier.replace(/\?.*/, "");
    const paths = isRelative(plain) ? [joinPath(folderOf(from), plain)] : this.aliasTargets(plain, from);
    return paths.flatMap((path) => [path, `${path}.json`]).find((path) => this.project.has(path));
  }

  offers(): Offer[] {
    const { project, packages } = this;
    const usesAngular = packages.dependingOn("@angular/core").length > 0;
    return [
      ...nuxtOffers(project, this, this.nuxtApps),
      ...vueOffers(project, packages),
      ...(usesAngular ? angularOffers(project) : []),
    ];
  }

  autoImportsInto(path: string): boolean {
    return this.nuxtApps.some(({ root }) => isWithin(path, root));
  }

  matching(patterns: readonly string[], from: string): string[] {
    return globbedFiles(patterns, from, this.project.sources, (pattern) => {
      if (pattern.startsWith("/")) return [joinPath(this.packages.around(from)[0]?.folder ?? "", `.${pattern}`)];
      return this.aliasTargets(pattern, from);
    });
  }

  mayBeAlias(specifier: string, from: string): boolean {
    const isCode = /^[\w@~#$/][^\s?!:]*$/.test(specifier) && !ASSET.test(specifier) && !MAY_BE_BUILT.test(specifier);
    return isCode && !this.isInstalled(specifier, from);
  }

  isAmbient(name: string): boolean {
    const { project } = this;
    const declares = (text: string): boolean => /^declare global\b/m.test(text) || !/^(?:import|export)\b/m.test(text);
    return project.sources.some(
      (path) => path.endsWith(".d.ts") && project.mentions(path, name) && declares(project.text(path)),
    );
  }

  published(path: string): { name: string; entries: readonly Module[] } | undefined {
    const owner = this.packages.around(path).find(({ name }) => name !== undefined);
    if (!owner?.name || owner.json.get("private")) return undefined;
    const entries = remember(this.entries, owner, () => {
      const sources = this.project.sources.filter(
        (source) => isWithin(source, owner.folder) && !this.project.isTest(source),
      );
      return this.entryPoints.all(owner, sources);
    });
    return entries.length > 0 ? { name: owner.name, entries } : undefined;
  }

  private aliasTargets(specifier: string, from: string): string[] {
    const mapped = this.tsconfigs.governing(from).flatMap((config) => config.mapped(specifier)?.targets ?? []);
    return [...mapped, ...this.aliases.targetsOf(specifier, from)];
  }

  private importMeta(): ModuleTarget {
    return remember(this.byFolder, IMPORT_META_MODULE, () => {
      const files = this.project.sources.filter(
        (path) => path.endsWith(".d.ts") && this.project.mentions(path, IMPORT_META),
      );
      return files.length > 0 ? { id: IMPORT_META_MODULE, files: () => files } : "outside";
    });
  }

  private relative(specifier: string, folder: string): ModuleTarget {
    const path = joinPath(folder, specifier);
    const namesFolder = specifier.endsWith("/") || specifier.endsWith(".");
    return (namesFolder ? this.inFolder(path) : this.at(path)) ?? this.absent([path]);
  }

  private at(path: string): Module | undefined {
    return this.files.file(path) ?? this.inFolder(path);
  }

  private inFolder(folder: string): Module | undefined {
    const owner = this.packages.in(folder);
    return (owner && this.entryPoints.exported(owner, ".")) ?? this.files.index(folder);
  }

  /** Through `paths` and `baseUrl`. */
  private configured(specifier: string, from: string): ModuleTarget {
    let absent: ModuleTarget = "outside";
    for (const config of this.tsconfigs.governing(from)) {
      const mapped = config.mapped(specifier);
      const base = config.folderOption("baseUrl");
      const targets =
        mapped?.targets ?? (base === undefined || isBuiltin(specifier) ? [] : [joinPath(base, specifier)]);
      for (const target of targets) {
        const module = this.at(target);
        if (module) return module;
      }
      if (mapped && !mapped.isCatchAll && !this.isInstalled(specifier, from)) absent = this.absent(targets);
    }
    return absent;
  }

  private aliased(specifier: string, from: string): Module | undefined {
    const modules = this.aliases.targetsOf(specifier, from).map((path) => this.at(path));
    return modules.find((module) => module !== undefined);
  }

  private isInstalled(specifier: string, from: string): boolean {
    const { name } = splitPackage(specifier);
    return isBuiltin(specifier) || this.packages.around(from).some(({ dependencies }) => dependencies.has(name));
  }

  private inPackages(specifier: string, from: string): Module | undefined {
    if (isBuiltin(specifier)) return undefined;
    const [nearest] = this.packages.around(from);
    if (specifier.startsWith("#")) return nearest && this.entryPoints.imported(nearest, specifier);
    for (const [alias, roots] of CUSTOMARY_ALIASES) {
      if (!specifier.startsWith(alias)) continue;
      const paths = roots.map((root) => joinPath(nearest?.folder ?? "", `${root}/${specifier.slice(alias.length)}`));
      return paths.map((path) => this.files.at(path)).find((module) => module !== undefined);
    }
    const { name, subpath } = splitPackage(specifier);
    const owner = this.packages.named(name, from);
    return owner && !ASSET.test(subpath) ? this.entryPoints.exported(owner, subpath) : undefined;
  }

  /** No source is at these paths. The module is missing unless something else may be. */
  private absent(paths: readonly string[]): "missing" | "outside" {
    const mayExist = (path: string): boolean =>
      ASSET.test(path) ||
      MAY_BE_BUILT.test(path) ||
      ["", ".json", ".node", ".js", ".ts", "/index.json", "/package.json"].some((end) => this.project.has(path + end));
    return paths.length === 0 || paths.some(mayExist) ? "outside" : "missing";
  }
}
