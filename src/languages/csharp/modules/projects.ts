import { remember, sortedUnique } from "../../../model/collections.js";
import type { Project } from "../../modules.js";
import { folderPrefixOf, prefixesOf } from "../../toolkit/folders.js";
import { applicationAmong } from "../../toolkit/routes/applications.js";

const USING_ITEM = /<Using\s+Include="([\w.]+)"\s*\/>/g;

const PACKS = /<(?:IsPackable|GeneratePackageOnBuild)>\s*true|<Package(?:Id|Version|LicenseExpression|Tags)>/i;

const KEPT_BACK = /<IsPackable>\s*false|<OutputType>\s*(?:Win)?Exe|Sdk="Microsoft\.NET\.Sdk\.(?:Web|Worker)/i;

const WEB_SDK = /Sdk="Microsoft\.NET\.Sdk\.Web/i;

const STARTS_UP = ["WebApplication", "IApplicationBuilder"];

/** What the `.csproj` files say. A project holds the source files below its folder. */
export class Projects {
  private readonly byFolder = new Map<string, string>();
  private readonly roots = new Map<string, string>();
  private applications: string[] | undefined;

  constructor(private readonly project: Project) {
    for (const path of project.manifests) if (path.endsWith(".csproj")) this.byFolder.set(folderPrefixOf(path), path);
  }

  /** The folder of the file's project, with its final slash; the repository's root when it has none. */
  rootOf(path: string): string {
    const find = (): string => prefixesOf(path).find((folder) => this.byFolder.has(folder)) ?? "";
    return remember(this.roots, folderPrefixOf(path), find);
  }

  /** The web application that holds the file, or the only one that refers to its project. */
  applicationOf(path: string): string | undefined {
    this.applications ??= this.findApplications();
    const root = this.rootOf(path);
    const library = this.byFolder.get(root)?.slice(root.length);
    const users = this.applications.filter((folder) => library && this.settingsOf(folder)[0]?.includes(library));
    const isLibrary = users.length === 1 && !this.applications.includes(root);
    return applicationAmong(this.applications, isLibrary ? (users[0] as string) : path);
  }

  private findApplications(): string[] {
    const { project } = this;
    const starts = (path: string): boolean =>
      !project.isTest(path) && STARTS_UP.some((word) => project.mentions(path, word));
    const roots = sortedUnique(project.sources.filter(starts).map((path) => this.rootOf(path)));
    return roots.filter((root) => WEB_SDK.test(this.settingsOf(root)[0] ?? ""));
  }

  /** The namespaces that the build imports into every file. */
  usingsOf(root: string): string[] {
    return this.settingsOf(root).flatMap((text) => [...text.matchAll(USING_ITEM)].map(([, name]) => name as string));
  }

  /** The NuGet package that the project builds. */
  packageOf(root: string): string | undefined {
    const file = this.byFolder.get(root);
    const settings = this.settingsOf(root);
    const decisive = settings.find((text) => KEPT_BACK.test(text) || PACKS.test(text));
    if (!file || !decisive || KEPT_BACK.test(decisive)) return undefined;
    return /<PackageId>\s*([\w.-]+)\s*</.exec(settings[0] ?? "")?.[1] ?? file.slice(root.length, -".csproj".length);
  }

  /** The project file's text, then that of the shared settings above it. */
  private settingsOf(root: string): string[] {
    const shared = prefixesOf(root).map((folder) => `${folder}Directory.Build.props`);
    return [this.byFolder.get(root) ?? "", ...shared].map((path) => this.project.text(path));
  }
}
