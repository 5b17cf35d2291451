import type { ProductionRules } from "../language.js";
import { folderOf, foldersAbove, inFolder } from "../toolkit/folders.js";

/** Files that a framework serves because of their place. Where the place is a common one, it must be a dependency. */
const SERVED: readonly [place: RegExp, dependency?: RegExp][] = [
  [/(?:^|\/)app\/(?:.*\/)?(?:route|page|layout)\.[jt]sx?$/],
  [/(?:^|\/)routes\/(?:.*\/)?\+(?:page|server|layout)[^/]*$/],
  [/(?:^|\/)pages\/api\//],
  [/(?:^|\/)pages\//, /"(?:next|nuxt|astro|gatsby)"\s*:/],
  [/(?:^|\/)server\/(?:api|routes|middleware)\//, /"(?:nuxt|nitro|nitropack)"\s*:/],
  [/(?:^|\/)(?:app|src)\/routes\//, /"@(?:remix-run\/\w+|react-router\/dev|tanstack\/\w+-(?:router|start))"\s*:/],
];

const KEPT_BESIDE_ROUTES = /\.(?:test|spec|stories|cy)\.\w+$|\/__\w+__\//;

export const production: ProductionRules = {
  ships(path, project) {
    if (KEPT_BESIDE_ROUTES.test(path)) return undefined;
    const manifests = (): string[] => foldersAbove(folderOf(path)).map((folder) => inFolder(folder, "package.json"));
    const isServed = SERVED.some(([place, dependency]) => {
      const start = place.exec(path)?.index;
      // An application inside a test folder is a fixture.
      if (start === undefined || project.isTest(inFolder(path.slice(0, start), "_.ts"))) return false;
      return !dependency || manifests().some((manifest) => dependency.test(project.text(manifest)));
    });
    return isServed || undefined;
  },
};
