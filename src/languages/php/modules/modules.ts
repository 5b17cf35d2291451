import { remember } from "../../../model/collections.js";
import type { Declaration, Module, Modules, ModuleTarget, Offer, Project } from "../../modules.js";
import { DeclarationIndex, filesOf } from "../../toolkit/modules/declaration-index.js";
import { nearestFiles } from "../../toolkit/modules/nearest-files.js";
import { applicationAmong } from "../../toolkit/routes/applications.js";
import { laravelModule } from "../frameworks/laravel-modules.js";
import { frameworkOffers } from "../frameworks/registry.js";
import { type Package, packagesOf } from "./composer.js";

// The libraries whose containers the prelude declares.
const IN_PRELUDE = /^(?:Illuminate|Doctrine\.Common\.Collections)(?:\.|$)/;

// A member follows its modifiers, so a function or constant counts only at the start of a line.
const DECLARATION =
  /(?:^|<\?php|[;}])[ \t]*namespace(?:\s+([\w\\]+))?\s*[;{]|\b(?:class|interface|trait|enum)[ \t]+(?=(\w+))|(?:^|<\?php|[;{}])[ \t]*(?:function\s+&?|const\s+)(\w+)/gim;

export function scanDeclarations(text: string): Declaration[] {
  let namespace = "";
  return [...text.matchAll(DECLARATION)].map(([, opened = "", type, name = type]) => {
    if (name === undefined) namespace = opened.replaceAll("\\", ".");
    return { name: name ?? "", namespace };
  });
}

/** A name is found wherever a file declares it, which covers PSR-4, class maps and plain `require` alike. */
export class PhpModules implements Modules {
  private index: DeclarationIndex | undefined;
  private readonly packages: Package[];
  private readonly modules = new Map<string, Module>();

  constructor(private readonly project: Project) {
    this.packages = packagesOf(project);
  }

  private get declared(): DeclarationIndex {
    this.index ??= new DeclarationIndex(this.project, this.project.sources);
    return this.index;
  }

  resolve(specifier: string, from: string): ModuleTarget {
    const madeUp = laravelModule(specifier, from, this.project, this.declared);
    if (madeUp) return madeUp;
    const isAutoloaded = this.packages.some(({ prefixes }) => prefixes.some((it) => `${specifier}.`.startsWith(it)));
    if (isAutoloaded || this.declared.namespaces.has(specifier)) return this.module(specifier, from);
    return IN_PRELUDE.test(specifier) ? "prelude" : "outside";
  }

  offers(): readonly Offer[] {
    return frameworkOffers(this.project);
  }

  applicationOf(path: string): string | undefined {
    const folders = this.packages.map(({ folder }) => folder).filter((folder) => this.project.has(`${folder}artisan`));
    return applicationAmong(folders, path);
  }

  published(path: string): { name: string; entries: readonly Module[] } | undefined {
    const home = this.packageOf(path);
    if (!home?.isLibrary || this.project.isTest(path)) return undefined;
    const prefixes = home.prefixes.map((prefix) => prefix.slice(0, -1));
    const own = this.project.declarations(path).map(({ namespace }) => namespace);
    const offered = own.filter((it) => prefixes.some((prefix) => it.startsWith(prefix)) && !/\bInternal\b/.test(it));
    return { name: home.name, entries: [...new Set(offered)].map((namespace) => this.module(namespace, path)) };
  }

  private packageOf(path: string): Package | undefined {
    return this.packages.find(({ folder }) => path.startsWith(folder));
  }

  /** Where several packages declare one name, the nearest wins. PHP itself adds to the global namespace. */
  private module(namespace: string, from: string): Module {
    const home = this.packageOf(from)?.folder ?? "";
    const id = `${home}\0${namespace}`;
    const files = (name: string): readonly string[] => {
      const declared = name === "" ? [] : this.declared.named(name).filter((it) => it.namespace === namespace);
      return nearestFiles(filesOf(declared), home);
    };
    return remember(this.modules, id, () => (namespace === "" ? { id, files } : { id, files, namespace }));
  }
}
