import { posix } from "node:path";
import { parse, TomlError } from "smol-toml";
import { remember } from "../../../model/collections.js";
import type { Project } from "../../modules.js";

type Table = Record<string, unknown>;

export interface Package {
  folder: string;
  name: string;
  /** What other crates call its library. */
  libraryName: string;
  /** The root file of its library. */
  library: string | undefined;
  /** Root files that the manifest names. */
  targets: ReadonlySet<string>;
  isPublished: boolean;
  /** Paths in `use` start at the crate's root. */
  isEdition2015: boolean;
}

/** One line of a dependency table. Without a folder it comes from a registry. */
interface Dependency {
  folder: string | undefined;
  isRenamed: boolean;
}

const DEPENDENCY_TABLES = ["dependencies", "dev-dependencies", "build-dependencies"];

/** The packages of a repository and their dependencies on each other. Each manifest is read on first use. */
export class Cargo {
  private readonly manifests = new Map<string, Table>();
  private readonly packages = new Map<string, Package | undefined>();
  private readonly dependencies = new Map<Package, Map<string, Package | undefined>>();

  constructor(private readonly project: Project) {}

  packageOf(path: string): Package | undefined {
    return this.nearest(posix.dirname(path), (folder) => this.packageIn(folder));
  }

  /** The crates that a package can name, its own library among them. Another project's maps to undefined. */
  cratesOf(from: Package): ReadonlyMap<string, Package | undefined> {
    return remember(this.dependencies, from, () => {
      const crates = new Map<string, Package | undefined>([[from.libraryName, from]]);
      const manifest = this.manifestIn(from.folder);
      const platforms = [manifest, ...Object.values(table(manifest.target)).map(table)];
      for (const lines of platforms.flatMap((platform) => DEPENDENCY_TABLES.map((key) => table(platform[key])))) {
        for (const [key, line] of Object.entries(lines)) {
          const { folder, isRenamed } = this.dependency(key, table(line), from.folder);
          const found = folder === undefined ? undefined : this.packageIn(folder);
          const name = found && !isRenamed ? found.libraryName : crateName(key);
          crates.set(name, found ?? crates.get(name));
        }
      }
      return crates;
    });
  }

  private dependency(key: string, line: Table, folder: string): Dependency {
    const workspace = this.workspaceOf(folder);
    const root = this.manifestIn(workspace);
    const [source, base] =
      line.workspace === true ? [table(table(table(root.workspace).dependencies)[key]), workspace] : [line, folder];
    const patch = table(table(table(root.patch)["crates-io"])[text(source.package) ?? key]);
    const [path, from] = source.path === undefined ? [text(patch.path), workspace] : [text(source.path), base];
    return {
      folder: path === undefined ? undefined : posix.join(from, path, "."),
      isRenamed: source.package !== undefined,
    };
  }

  private workspaceOf(folder: string): string {
    return this.nearest(folder, (above) => (this.manifestIn(above).workspace ? above : undefined)) ?? folder;
  }

  private packageIn(folder: string): Package | undefined {
    return remember(this.packages, folder, () => {
      const manifest = this.manifestIn(folder);
      const about = table(manifest.package);
      const name = text(about.name);
      if (name === undefined) return undefined;
      const inherited = table(table(this.manifestIn(this.workspaceOf(folder)).workspace).package);
      const publish = table(about.publish).workspace ? inherited.publish : about.publish;
      const library = posix.join(folder, text(table(manifest.lib).path) ?? "src/lib.rs");
      const others = ["bin", "test", "example", "bench"]
        .flatMap((kind) => manifest[kind])
        .map((target) => table(target).path);
      return {
        folder,
        name,
        libraryName: crateName(text(table(manifest.lib).name) ?? name),
        library: this.project.has(library) ? library : undefined,
        targets: new Set([
          library,
          ...[...others, about.build].flatMap((path) => (typeof path === "string" ? posix.join(folder, path) : [])),
        ]),
        isPublished: publish !== false && !(Array.isArray(publish) && publish.length === 0),
        isEdition2015: (about.edition ?? "2015") === "2015",
      };
    });
  }

  /** Empty when there is none, or when Cargo could not read it either. */
  private manifestIn(folder: string): Table {
    return remember(this.manifests, folder, () => {
      try {
        return parse(this.project.text(posix.join(folder, "Cargo.toml")));
      } catch (error) {
        if (error instanceof TomlError) return {};
        throw error;
      }
    });
  }

  private nearest<T>(start: string, find: (folder: string) => T | undefined): T | undefined {
    for (let folder = start; ; folder = posix.dirname(folder)) {
      const found = find(folder);
      if (found !== undefined || folder === posix.dirname(folder)) return found;
    }
  }
}

function crateName(packageName: string): string {
  return packageName.replaceAll("-", "_");
}

function table(value: unknown): Table {
  return typeof value === "object" && value !== null ? (value as Table) : {};
}

function text(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}
