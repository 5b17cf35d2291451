import { groupBy, remember } from "../../../model/collections.js";
import type { Project } from "../../modules.js";
import { folderOf } from "../../toolkit/folders.js";
import { nearestFiles } from "../../toolkit/modules/nearest-files.js";
import { type JsonObject, objectOf, readJson, stringsOf } from "./json.js";
import { joinPath, Nearest } from "./paths.js";

const DEPENDENCY_FIELDS = ["dependencies", "devDependencies", "peerDependencies", "optionalDependencies"];
const MANIFEST = /(?:^|\/)package\.json$/;
const WORKSPACE_FILES = ["./pnpm-workspace.yaml", "./lerna.json", "./rush.json"];

export interface Package {
  folder: string;
  name: string | undefined;
  json: JsonObject;
  /** The version or protocol of each. */
  dependencies: JsonObject;
}

/** The `package.json` files, and which of them a package name means. */
export class Packages {
  private readonly loaded = new Map<string, Package | undefined>();
  private readonly nearest = new Nearest((folder) => this.in(folder));
  private byName: Map<string | undefined, string[]> | undefined;

  constructor(private readonly project: Project) {}

  in(folder: string): Package | undefined {
    return remember(this.loaded, folder, () => {
      const path = joinPath(folder, "./package.json");
      if (!this.project.has(path)) return undefined;
      const json = readJson(this.project.text(path));
      const dependencies = new Map(DEPENDENCY_FIELDS.flatMap((field) => [...objectOf(json.get(field))]));
      return { folder, name: stringsOf(json.get("name"))[0], json, dependencies };
    });
  }

  /** Innermost first. */
  around(path: string): Package[] {
    const found: Package[] = [];
    for (let next = this.nearest.from(folderOf(path)); next; next = this.nearest.above(next.folder)) found.push(next);
    return found;
  }

  /** The repository's own package that an import of this name reaches. */
  named(name: string, from: string): Package | undefined {
    const around = this.around(from);
    const dependent = around.find((candidate) => candidate.dependencies.has(name) || candidate.name === name);
    const [version] = stringsOf(dependent?.dependencies.get(name));
    if (dependent && version === undefined) return dependent;
    const linked = /^(?:file|link|portal):(.*)/s.exec(version ?? "")?.[1];
    if (dependent && linked !== undefined) return this.in(joinPath(dependent.folder, linked));
    const aliased = /^(?:npm|workspace):(@?[a-z][^@]*)(?:@|$)/.exec(version ?? "")?.[1];
    // `"a": "npm:a@1"` is how a workspace asks for the registry's copy of its own package.
    if (version?.startsWith("npm:") && (aliased ?? name) === name) return undefined;
    const namesakes = this.manifestsNamed(aliased ?? name);
    if (namesakes.length === 0) return undefined;
    // A version number means the registry's copy unless a workspace links its own, and a fixture may bear any name.
    const isExplicit = version?.startsWith("workspace:");
    if (!isExplicit && version !== undefined && version !== "*" && !this.hasWorkspace(around)) return undefined;
    const [path] = nearestFiles(isExplicit ? namesakes : namesakes.filter((path) => !this.project.isTest(path)), from);
    return path === undefined ? undefined : this.in(folderOf(path));
  }

  /** The packages outside tests that depend on this one. */
  dependingOn(name: string): Package[] {
    const { project } = this;
    const manifests = project.manifests.filter(
      (path) => MANIFEST.test(path) && !project.isTest(path) && project.mentions(path, name),
    );
    return manifests
      .flatMap((path) => this.in(folderOf(path)) ?? [])
      .filter(({ dependencies }) => dependencies.has(name));
  }

  private hasWorkspace(around: readonly Package[]): boolean {
    return around.some(
      ({ json, folder }) =>
        json.has("workspaces") || WORKSPACE_FILES.some((file) => this.project.has(joinPath(folder, file))),
    );
  }

  private manifestsNamed(name: string): readonly string[] {
    this.byName ??= groupBy(
      this.project.manifests.filter((path) => MANIFEST.test(path)),
      (path) => this.in(folderOf(path))?.name,
    );
    return this.byName.get(name) ?? [];
  }
}
