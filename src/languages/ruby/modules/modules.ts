import type { Definition } from "../../facts.js";
import type { Module, Modules, ModuleTarget, Offer, Project } from "../../modules.js";
import { folderPrefixOf } from "../../toolkit/folders.js";
import { RailsProject } from "../frameworks/rails-project.js";
import { Constants } from "./constants.js";
import { parseSpecifier } from "./specifiers.js";

/** Finds the namespace that answers for a constant. `require` plays no part, as it brings in no names of its own. */
export class RubyModules implements Modules {
  private readonly rails: RailsProject;
  private readonly constants: Constants;

  constructor(private readonly project: Project) {
    this.rails = new RailsProject(project);
    this.constants = new Constants(project, (path) => this.applicationOf(path));
  }

  resolve(specifier: string, from: string): ModuleTarget {
    const provided = this.rails.moduleFor(specifier, from);
    if (provided) return provided;
    const sites = this.constants.find(this.rails.placed(parseSpecifier(specifier), from), from);
    const files = [...new Set(sites.map(({ path }) => path))];
    const namespace = sites[0]?.definition.namespace ?? "";
    return files.length === 0 ? "missing" : { id: `${namespace} ${files}`, namespace, files: () => files };
  }

  extenders(path: string, type: Definition): readonly string[] {
    return this.constants.filesDeclaring(type.name, path);
  }

  offers(): readonly Offer[] {
    return this.rails.templateOffers();
  }

  applicationOf(path: string): string | undefined {
    return this.rails.applicationOf(path);
  }

  /** A gem offers every constant below its `lib/`. */
  published(path: string): { name: string; entries: readonly Module[] } | undefined {
    const isOwn = (manifest: string): boolean =>
      manifest.endsWith(".gemspec") && path.startsWith(`${folderPrefixOf(manifest)}lib/`);
    const gemspec = this.project.manifests.find(isOwn);
    if (gemspec === undefined) return undefined;
    const name = /\.name\s*=\s*["']([\w.-]+)/.exec(this.project.text(gemspec))?.[1];
    const files = (wanted: string): string[] => this.constants.filesDeclaring(wanted, gemspec);
    return { name: name ?? gemspec.replace(/^.*\/|\.gemspec$/g, ""), entries: [{ id: gemspec, files }] };
  }
}
