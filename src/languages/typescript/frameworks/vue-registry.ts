import { posix } from "node:path";
import type { Offer, Project } from "../../modules.js";
import { inFolder } from "../../toolkit/folders.js";
import type { Packages } from "../modules/packages.js";
import { isWithin } from "../modules/paths.js";
import { componentOffer } from "./component-names.js";

const REGISTRATION = /\.component\(\s*["']([\w-]+)["']\s*,\s*([\w$]+)\s*\)/g;

/** The components that `app.component("Name", Name)` or unplugin-vue-components makes global. */
export function vueOffers(project: Project, packages: Packages): Offer[] {
  const registered = packages.dependingOn("vue").flatMap(({ folder }) => {
    const files = project.sources.filter((path) => isWithin(path, folder) && project.mentions(path, ".component("));
    return files.flatMap((path) => {
      const matches = project.isTest(path) ? [] : [...project.text(path).matchAll(REGISTRATION)];
      return matches.map(([, tag = "", target]) => componentOffer(tag, path, folder, target));
    });
  });
  const scanned = packages.dependingOn("unplugin-vue-components").flatMap(({ folder }) => {
    const root = inFolder(folder, "src/components");
    const files = project.sources.filter((path) => path.endsWith(".vue") && isWithin(path, root));
    return files.map((path) => componentOffer(posix.basename(path.replace(/(?:\/index)?\.vue$/, "")), path, folder));
  });
  return [...registered, ...scanned];
}
