import { groupBy, remember } from "../../../model/collections.js";
import type { Project } from "../../modules.js";
import { folderOf } from "../../toolkit/folders.js";
import { type NuxtApp, nuxtAliases } from "../frameworks/nuxt-imports.js";
import { readAliases } from "./bundler-config.js";
import type { Packages } from "./packages.js";
import { joinPath } from "./paths.js";

// Such as `vite.config.ts`, `config/webpack.prod.js` and `build/webpack/base.js`.
const BUNDLER_CONFIG =
  /(?:^|[/.])(?:vite|webpack|rspack|rsbuild|rollup|svelte|nuxt|next|vue|craco|astro|babel)(?:\.config|\.conf|\.[\w.-]+|\/\w+|file)\.[cm]?[jt]s$/;

interface PlacedAlias {
  key: string;
  isExact: boolean;
  /** The places that it may mean, from the repository's root. */
  targets: string[];
}

/** The aliases that bundlers and frameworks set. Each holds for the package around its configuration. */
export class Aliases {
  private configs: Map<string, string[]> | undefined;
  private readonly byPackage = new Map<string, PlacedAlias[]>();

  constructor(
    private readonly project: Project,
    private readonly packages: Packages,
    private readonly nuxtApps: () => readonly NuxtApp[],
  ) {}

  /** The paths that the specifier may stand for, by the longest alias of the nearest package that has one. */
  targetsOf(specifier: string, from: string): string[] {
    const folders = new Set([...this.packages.around(from).map(({ folder }) => folder), ""]);
    const fits = ({ key, isExact }: PlacedAlias): boolean =>
      specifier === key || (!isExact && specifier.startsWith(`${key}/`));
    for (const folder of folders) {
      const fitting = this.aliasesIn(folder).filter(fits);
      const paths = fitting.flatMap(({ key, targets }) =>
        targets.map((to) => joinPath(to, `.${specifier.slice(key.length)}`)),
      );
      if (paths.length > 0) return paths;
    }
    return [];
  }

  private aliasesIn(folder: string): PlacedAlias[] {
    return remember(this.byPackage, folder, () => {
      const written = this.configsIn(folder).flatMap((path) =>
        readAliases(this.project.text(path), path).map(({ key, target, isExact = false }) => {
          // A helper may start from the package's folder rather than its own, and a leading slash always does.
          const starts = target.startsWith("/") ? [folder] : [...new Set([folderOf(path), folder])];
          return { key, isExact, targets: starts.map((start) => joinPath(start, `./${target}`)) };
        }),
      );
      const apps = this.nuxtApps().filter(({ root }) => this.packageOf(joinPath(root, "./nuxt.config")) === folder);
      const ofNuxt = apps.flatMap(nuxtAliases).map(([key, target]) => ({ key, isExact: false, targets: [target] }));
      return [...written, ...ofNuxt].sort((a, b) => b.key.length - a.key.length);
    });
  }

  private configsIn(folder: string): string[] {
    const { project } = this;
    this.configs ??= groupBy(
      project.sources.filter((path) => BUNDLER_CONFIG.test(path) && !project.isTest(path)),
      (path) => this.packageOf(path),
    );
    return this.configs.get(folder)?.filter((path) => project.mentions(path, "alias")) ?? [];
  }

  private packageOf(path: string): string {
    return this.packages.around(path)[0]?.folder ?? "";
  }
}
