import { remember } from "../../../model/collections.js";
import type { Project } from "../../modules.js";
import { folderOf } from "../../toolkit/folders.js";
import { type JsonObject, listOf, objectOf, readJson, stringsOf } from "./json.js";
import { isWithin, joinPath, Nearest } from "./paths.js";
import { fillStar, isRelative, matchPattern } from "./specifiers.js";

/** A compiler option, with the folder of the file that set it. */
interface Option {
  value: unknown;
  folder: string;
}

/** A `tsconfig.json` or `jsconfig.json`, with all that it extends. */
export class Tsconfig {
  readonly folder: string;
  private readonly paths: JsonObject;

  constructor(
    path: string,
    readonly json: JsonObject,
    readonly options: ReadonlyMap<string, Option>,
  ) {
    this.folder = folderOf(path);
    this.paths = objectOf(options.get("paths")?.value);
  }

  /** An option that holds a folder. */
  folderOption(name: string): string | undefined {
    const option = this.options.get(name);
    return typeof option?.value === "string" ? this.locate(option.folder, option.value) : undefined;
  }

  /** Where `paths` sends the specifier. `isCatchAll` for the pattern `*`, which packages match too. */
  mapped(specifier: string): { targets: string[]; isCatchAll: boolean } | undefined {
    const match = matchPattern(this.paths, specifier);
    if (!match) return undefined;
    const base = this.folderOption("baseUrl") ?? this.options.get("paths")?.folder ?? this.folder;
    const targets = stringsOf(match.value).map((target) => this.locate(base, fillStar(target, match.star)));
    return { targets, isCatchAll: match.key.startsWith("*") };
  }

  /** Judged by the folders in `include`, whatever patterns follow them. */
  covers(path: string): boolean {
    const listed = [...stringsOf(this.json.get("include")), ...stringsOf(this.json.get("files"))];
    const roots = listed.length > 0 ? listed : ["."];
    return roots.some((root) => isWithin(path, joinPath(this.folder, root.split("*")[0] ?? "")));
  }

  private locate(folder: string, path: string): string {
    const [, inConfigDir] = path.split(/^\$\{configDir\}/);
    return inConfigDir === undefined ? joinPath(folder, path) : joinPath(this.folder, `.${inConfigDir}`);
  }
}

export class Tsconfigs {
  private readonly loaded = new Map<string, Tsconfig | undefined>();
  private readonly nearest = new Nearest((folder) => this.projectsIn(folder));

  /** @param inPackage The path that a specifier such as `@acme/config/base.json` stands for. */
  constructor(
    private readonly project: Project,
    private readonly inPackage: (specifier: string, from: string) => string | undefined,
  ) {}

  /** The nearest configuration, then the projects that it refers to which hold the file. */
  governing(path: string): readonly Tsconfig[] {
    const configs = this.nearest.from(folderOf(path)) ?? [];
    return configs.length > 1 ? configs.filter((config, position) => position === 0 || config.covers(path)) : configs;
  }

  /** The configurations that a package may be built with. */
  building(folder: string): Tsconfig[] {
    return ["./tsconfig.build.json", "./tsconfig.json"].flatMap((name) => this.load(joinPath(folder, name)) ?? []);
  }

  private projectsIn(folder: string): Tsconfig[] | undefined {
    const names = ["./tsconfig.json", "./jsconfig.json", "./tsconfig.base.json"];
    const [root] = names.flatMap((name) => this.load(joinPath(folder, name)) ?? []);
    if (!root) return undefined;
    const paths = listOf(root.json.get("references")).flatMap((reference) =>
      stringsOf(objectOf(reference).get("path")),
    );
    return [root, ...paths.flatMap((path) => this.find(joinPath(folder, path)) ?? [])];
  }

  private find(path: string): Tsconfig | undefined {
    return this.load(path) ?? this.load(`${path}.json`) ?? this.load(joinPath(path, "./tsconfig.json"));
  }

  private load(path: string): Tsconfig | undefined {
    if (!this.project.has(path)) return undefined;
    return remember(this.loaded, path, () => {
      // Ends a ring of `extends`.
      this.loaded.set(path, undefined);
      const json = readJson(this.project.text(path));
      const folder = folderOf(path);
      const inherited = stringsOf(json.get("extends")).flatMap((base) => {
        const location = isRelative(base) ? joinPath(folder, base) : this.inPackage(base, path);
        return [...((location !== undefined && this.find(location)?.options) || [])];
      });
      const own = [...objectOf(json.get("compilerOptions"))].map(([name, value]) => [name, { value, folder }] as const);
      return new Tsconfig(path, json, new Map([...inherited, ...own]));
    });
  }
}
