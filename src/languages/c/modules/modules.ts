import { posix } from "node:path";
import type { Module, Modules, ModuleTarget, Project } from "../../modules.js";
import { folderOf, foldersAbove } from "../../toolkit/folders.js";
import { nearestFiles } from "../../toolkit/modules/nearest-files.js";
import { FILE_SCOPE, type View } from "../extract/file.js";
import { LIBRARY_NAMES } from "../standard-library.js";
import { Includes, isHeader, withoutMocks } from "./includes.js";
import { NameIndex, type Role } from "./name-index.js";

/** No file of the repository, so that the name counts as another project's and not as missing. */
const ELSEWHERE = ["<elsewhere>"];

const TEMPLATE_ENDINGS = [".in", ".cmake", ".cmake.in", ".meson"];

const IN_HEADERS: readonly Role[] = ["local", "type", "alias"];

/** Finds names as the preprocessor and the linker would, without knowing how the repository is built. */
export class CModules implements Modules {
  private readonly includes: Includes;
  private readonly index: NameIndex;

  constructor(private readonly project: Project) {
    this.includes = new Includes(project);
    this.index = new NameIndex(project);
  }

  resolve(specifier: string, from: string): ModuleTarget {
    const id = `${specifier} ${from}`;
    switch (specifier as View) {
      case "linked":
        return { id, files: (name) => this.linked(name, from) };
      case "tags":
        return { id, files: (name) => orElsewhere(this.tagged(name, from)) };
      case "tested":
        return { id, namespace: FILE_SCOPE, files: (name) => orElsewhere(this.inSight(name, from, ["local"])) };
      default:
        return this.included(specifier, from);
    }
  }

  /** A library's interface is what the headers in its `include` folder declare. */
  published(path: string): { name: string; entries: readonly Module[] } | undefined {
    const templates = this.project.manifests;
    const above = foldersAbove(folderOf(path));
    const template = templates.find((found) => above.includes(folderOf(found))) ?? templates[0];
    if (template === undefined) return undefined;
    const isPublic = (file: string): boolean => isHeader(file) && /(?:^|\/)include\//.test(file);
    const files = (name: string): string[] => {
      const sites = this.index.sitesOf(name);
      if (!sites.some((site) => isPublic(site.path))) return [];
      return sites
        .filter((site) => (site.role === "external" || isPublic(site.path)) && site.role !== "prototype")
        .map((site) => site.path);
    };
    return { name: posix.basename(template, ".pc.in"), entries: [{ id: "published", files }] };
  }

  /** What a header holds is found through `linked`. An included `.c` file shows its `static` names too. */
  private included(specifier: string, from: string): ModuleTarget {
    const found = this.includes.find(specifier, from);
    const sources = found.filter((path) => !isHeader(path));
    if (sources.length > 0) {
      const files = (name: string): string[] => sources.filter((path) => this.project.mentions(path, name));
      return { id: `source ${sources.join(" ")}`, namespace: FILE_SCOPE, files };
    }
    const beside = posix.join(posix.dirname(from), specifier.slice(1, -1));
    const isGenerated = TEMPLATE_ENDINGS.some((ending) => this.project.has(beside + ending));
    return found.length > 0 || isGenerated || specifier.startsWith("<") ? "outside" : "missing";
  }

  private linked(name: string, from: string): readonly string[] {
    const included = this.inSight(name, from, IN_HEADERS).filter((path) => path !== from && isHeader(path));
    const declaring = this.inSight(name, from, ["prototype"]);
    if (declaring.length > 0) {
      const found = [...included, ...this.definitionsOf(name, from, declaring)];
      return found.length > 0 ? found : this.sites(name, from, ["handed to a macro"]);
    }
    if (included.length > 0) return included;
    if (LIBRARY_NAMES.has(name)) return [];
    // A header may lean on what its includers have included before it.
    const inOtherHeaders = this.sites(name, from, IN_HEADERS).filter((path) => path !== from && isHeader(path));
    const undeclared = this.definitionsOf(name, from, []).filter((path) => this.isDeclaredSomewhere(name, from, path));
    const found = [...undeclared, ...(isHeader(from) ? this.includedTogether(inOtherHeaders, from) : [])];
    if (found.length > 0) return found;
    return this.sites(name, from, ["handed to a macro"]).length + inOtherHeaders.length > 0 ? ELSEWHERE : [];
  }

  /** The `.c` files that the linker may take the name from. Where several programs define it, the nearest wins. */
  private definitionsOf(name: string, from: string, declaring: readonly string[]): readonly string[] {
    const isProgram = (path: string): boolean => this.index.rolesIn(path, "main").has("external");
    const all = this.sites(name, from, ["external"]).filter(
      (path) => path !== from && !(isProgram(path) && isProgram(from)),
    );
    if (all.length < 2) return all;
    const sharingHeader = all.filter((path) => declaring.some((header) => this.includes.closureOf(path).has(header)));
    const candidates = sharingHeader.length > 0 ? sharingHeader : all;
    // A file with its own `main` belongs to one program, and a test's stand-in to a few.
    const shared = candidates.filter((path) => !isProgram(path));
    const nearest = nearestFiles(candidates, from);
    const nearestShared = nearest.filter((path) => shared.includes(path));
    if (nearestShared.length > 0) return nearestShared;
    return nearest.length > 1 && shared.length > 0 ? nearestFiles(shared, from) : nearest;
  }

  /** Without a prototype in sight, a function may still be declared by a macro or in a generated header. */
  private isDeclaredSomewhere(name: string, from: string, definer: string): boolean {
    if (this.sites(name, from, ["prototype"]).some(isHeader)) return true;
    return this.project.facts(definer).definitions.some((found) => found.name === name && found.kind === "function");
  }

  private tagged(name: string, from: string): readonly string[] {
    if (this.index.rolesIn(from, name).has("type")) return [from];
    const included = this.inSight(name, from, ["type"]);
    if (included.length > 0 || !isHeader(from)) return included;
    // A header may only name a struct that its implementation defines.
    return this.includedTogether(this.sites(name, from, ["type"]), from);
  }

  /** The nearest of the files that include the header, or else of the headers, which something may include with it. */
  private includedTogether(paths: readonly string[], header: string): readonly string[] {
    const includers = paths.filter((path) => this.includes.closureOf(path).has(header));
    return nearestFiles(includers.length > 0 ? includers : paths.filter(isHeader), header);
  }

  private inSight(name: string, from: string, roles: readonly Role[]): string[] {
    const closure = this.includes.closureOf(from);
    const sites = this.index.sitesOf(name).filter(({ path, role }) => closure.has(path) && roles.includes(role));
    return [...new Set(sites.map(({ path }) => path))];
  }

  private sites(name: string, from: string, roles: readonly Role[]): readonly string[] {
    const paths = this.index.sitesOf(name).flatMap(({ path, role }) => (roles.includes(role) ? [path] : []));
    return withoutMocks([...new Set(paths)], from, this.project);
  }
}

function orElsewhere(paths: readonly string[]): readonly string[] {
  return paths.length > 0 ? paths : ELSEWHERE;
}
