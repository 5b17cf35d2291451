import { camelize, pluralize } from "inflection";
import { remember } from "../../../model/collections.js";
import {
  type DefinitionSite,
  fileModule,
  type Module,
  type ModuleTarget,
  type Offer,
  type Project,
} from "../../modules.js";
import { applicationAmong } from "../../toolkit/routes/applications.js";
import { fileNameOf } from "../../toolkit/templates/markup.js";
import type { ConstantPath } from "../modules/specifiers.js";
import { DRAWN, parseDraw } from "./routes.js";
import { HELPERS, templateName } from "./views.js";

const APPLICATION = /(?<=^|\/)config\/application\.rb$/;
const HELPER_METHODS = /\bhelper_method\b(?:[^\n]*,\s*\n)*[^\n]*/g;

/** What Rails finds by the places of files: applications, helpers, views and the files of routes. */
export class RailsProject {
  private folders: string[] | undefined;
  private readonly helpers = new Map<string, Module>();

  constructor(private readonly project: Project) {}

  applicationOf(path: string): string | undefined {
    this.folders ??= this.project.sources.filter((it) => APPLICATION.test(it)).map((it) => it.replace(APPLICATION, ""));
    return applicationAmong(this.folders, path);
  }

  /** Undefined for a specifier that is not one of the framework's. */
  moduleFor(specifier: string, from: string): ModuleTarget | undefined {
    if (specifier === HELPERS) return this.helpersOf(this.applicationOf(from) ?? "");
    const drawn = parseDraw(specifier);
    if (!drawn) return undefined;
    const path = `${configOf(from)}routes/${drawn.file}.rb`;
    return this.project.has(path) ? fileModule(path) : "outside";
  }

  /** The controllers of a file of routes lie in the module in which another file draws it. */
  placed(constant: ConstantPath, from: string): ConstantPath {
    if (constant.nesting[0] !== DRAWN) return constant;
    const { routing = [] } = this.project.facts(`${configOf(from)}routes.rb`);
    const draws = routing.flatMap((fact) => {
      const source = fact.kind === "mount" && fact.child.op === "member" ? fact.child.of : undefined;
      return (source?.op === "module" && parseDraw(source.specifier)) || [];
    });
    const module = draws.find(({ file }) => from.endsWith(`/routes/${file}.rb`))?.module;
    return { nesting: module ? [module] : [], path: constant.path };
  }

  templateOffers(): Offer[] {
    return this.project.templates.map((path) => {
      const { name, application } = templateName(path);
      const word = fileNameOf(name).replace(/^_/, "");
      // The class that a layout is named after need not spell its name.
      const owners = name.startsWith("layouts/") ? [`${camelize(word)}Controller`, camelize(word)] : [];
      const records = name.endsWith(`${pluralize(word)}/_${word}`) ? [pluralize(word)] : [];
      return { name, words: [word, ...owners, ...records], path, target: fileNameOf(path), scope: application };
    });
  }

  /** The methods of the modules in `app/helpers` and of what they include, and those that a controller lends with `helper_method`. */
  private helpersOf(application: string): Module {
    const { project } = this;
    return remember(this.helpers, application, () => {
      const own = project.sources.filter((path) => path.startsWith(application) && !project.isTest(path));
      const helpers = own.filter((path) => /(?:^|\/)app\/helpers\//.test(path));
      const lenders = own.filter((path) => project.mentions(path, "helper_method"));
      const lends = (path: string, name: string): boolean =>
        project
          .text(path)
          .match(HELPER_METHODS)
          ?.some((line) => line.split(/[^\w?!]+/).includes(name)) ?? false;
      const including = new Set(helpers.filter((path) => /^\s*include [A-Z:]/m.test(project.text(path))));
      const typesIn = (path: string, modulesOnly: boolean): DefinitionSite[] =>
        project
          .facts(path)
          .definitions.flatMap(({ kind, mixin }, index) =>
            kind === "class" && (mixin || !modulesOnly) ? { path, index } : [],
          );
      const types = (name: string): DefinitionSite[] => [
        ...helpers
          .filter((path) => including.has(path) || project.mentions(path, name))
          .flatMap((path) => typesIn(path, true)),
        ...lenders.filter((path) => lends(path, name)).flatMap((path) => typesIn(path, false)),
      ];
      return { id: `${HELPERS} ${application}`, files: () => [], types };
    });
  }
}

function configOf(routesFile: string): string {
  return routesFile.replace(/routes(?:\.rb|\/.*)$/, "");
}
