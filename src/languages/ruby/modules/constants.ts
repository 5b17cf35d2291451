import { remember } from "../../../model/collections.js";
import type { Definition } from "../../facts.js";
import type { Project } from "../../modules.js";
import { DeclarationIndex, filesOf } from "../../toolkit/modules/declaration-index.js";
import { inNamespace, lastPart } from "../../toolkit/modules/namespaces.js";
import { type ConstantPath, constantIn } from "./specifiers.js";

/** One place that defines or reopens a constant. */
export interface Site {
  path: string;
  definition: Definition;
}

// Bases and aliases may go round in a circle.
const MAX_STEPS = 6;

/** Ruby's lookup of constants, as if every file were loaded. That is what autoloading comes to. */
export class Constants {
  private index: DeclarationIndex | undefined;
  private readonly found = new Map<string, Site[]>();

  constructor(
    private readonly project: Project,
    private readonly applicationOf: (path: string) => string | undefined,
  ) {}

  /** In the scopes around it, then in the ancestors of the innermost, then at the top. */
  find({ nesting, path }: ConstantPath, from: string, steps = MAX_STEPS): Site[] {
    if (steps === 0 || this.filesDeclaring(lastPart(path), from).length === 0) return [];
    return remember(this.found, `${from} ${nesting} ${path} ${steps}`, () => {
      const inAny = (scopes: readonly string[]): Site[] | undefined =>
        scopes.map((scope) => this.declared(inNamespace(scope, path), from)).find((sites) => sites.length > 0);
      const [innermost] = nesting;
      const ancestors = (): string[] => (innermost ? this.ancestors(this.declared(innermost, from), steps) : []);
      const direct = inAny(nesting) ?? inAny(ancestors()) ?? inAny([""]);
      if (direct || !path.includes(".")) return direct ?? [];
      const owner = this.find({ nesting, path: path.slice(0, path.lastIndexOf(".")) }, from, steps - 1);
      const scopes = [...owner.slice(0, 1).map(fullName), ...this.ancestors(owner, steps)];
      const inherited = scopes.map((scope) => this.declared(`${scope}.${lastPart(path)}`, from));
      return inherited.find((sites) => sites.length > 0) ?? [];
    });
  }

  /** Production code sees no tests, and an application sees no other. Nothing is parsed. */
  filesDeclaring(name: string, from: string): string[] {
    const { project } = this;
    this.index ??= new DeclarationIndex(project, project.sources);
    const home = this.applicationOf(from);
    const isInSight = (path: string): boolean =>
      (project.isTest(from) || !project.isTest(path)) && (!home || (this.applicationOf(path) ?? home) === home);
    return filesOf(this.index.named(name)).filter(isInSight);
  }

  /** The file that is named after it comes first, and stands for a class that is reopened. */
  private declared(name: string, from: string): Site[] {
    const { project } = this;
    const all = this.filesDeclaring(lastPart(name), from).flatMap((path) => {
      const named = project.facts(path).definitions.filter((it) => it.parent === undefined && it.exported);
      return named.map((definition) => ({ path, definition })).filter((site) => isNamed(site, name));
    });
    const real = all.filter(({ definition }) => definition.kind !== "namespace");
    // Tests make up classes of the same names, each for itself.
    const isOwnTest = real.every(({ path }) => project.isTest(path)) && real.some(({ path }) => path === from);
    const sites = real.length === 0 ? all.slice(0, 1) : real.filter(({ path }) => !isOwnTest || path === from);
    const ending = `/${lastPart(name).toLowerCase()}.rb`;
    const rank = ({ path }: Site): number =>
      project.isTest(path) ? 2 : Number(!path.replaceAll("_", "").endsWith(ending));
    return sites.toSorted((a, b) => rank(a) - rank(b));
  }

  /** The full names of what these inherit, include or are an alias of, nearest first. */
  private ancestors(sites: readonly Site[], steps: number): string[] {
    return sites.flatMap(({ path, definition: { bases = [], value } }) =>
      [...bases, value].flatMap((base) => {
        const written = constantIn(base);
        const found = written ? this.find(written, path, steps - 1) : [];
        return [...found.slice(0, 1).map(fullName), ...this.ancestors(found, steps - 1)];
      }),
    );
  }
}

function fullName({ definition }: Site): string {
  return inNamespace(definition.namespace ?? "", definition.name);
}

/** A route's `api/` may be `Api` or `API`. */
function isNamed(site: Site, name: string): boolean {
  return site.definition.name === lastPart(name) && fullName(site).toLowerCase() === name.toLowerCase();
}
