import { remember } from "../../../model/collections.js";
import type { Module, Project } from "../../modules.js";
import { joinPath } from "./paths.js";

const EXTENSIONS = [".ts", ".tsx", ".js", ".jsx", ".mts", ".cts", ".mjs", ".cjs", ".d.ts", ".vue", ".svelte"];

/** What TypeScript takes a specifier's extension to stand for. */
const COMPILED_FROM = new Map([
  [".js", [".ts", ".tsx", ".jsx", ".d.ts"]],
  [".jsx", [".tsx", ".ts"]],
  [".mjs", [".mts", ".d.mts"]],
  [".cjs", [".cts", ".d.cts"]],
]);

// React Native picks one of these by platform.
const PLATFORMS = [".ios", ".android", ".native", ".web"];

/** Finds the source that a path without its extension, or with that of its output, stands for. */
export class SourceFiles {
  private readonly sources: ReadonlySet<string>;
  private readonly modules = new Map<string, Module>();
  private readonly found = new Map<string, Module | undefined>();

  constructor(project: Project) {
    this.sources = new Set(project.sources);
  }

  /** A file, or else a folder's index. */
  at(path: string): Module | undefined {
    return this.file(path) ?? this.index(path);
  }

  index(folder: string): Module | undefined {
    return this.file(joinPath(folder, "./index"));
  }

  file(path: string): Module | undefined {
    return remember(this.found, path, () => {
      const files = this.candidates(path);
      const [id] = files;
      return id === undefined ? undefined : remember(this.modules, id, () => this.moduleOf(id, files));
    });
  }

  private candidates(path: string): string[] {
    if (this.sources.has(path)) return [path];
    const dot = path.lastIndexOf(".");
    const compiled = this.first(path.slice(0, dot), COMPILED_FROM.get(path.slice(dot)) ?? []);
    const found = compiled ?? this.first(path, EXTENSIONS);
    return found ? [found] : PLATFORMS.flatMap((platform) => this.first(path + platform, EXTENSIONS.slice(0, 4)) ?? []);
  }

  private first(stem: string, extensions: readonly string[]): string | undefined {
    const extension = extensions.find((candidate) => this.sources.has(stem + candidate));
    return extension && stem + extension;
  }

  /** JavaScript takes its types from the declaration file beside it. */
  private moduleOf(id: string, found: string[]): Module {
    const declarations = id.replace(/\.([cm]?)jsx?$/, ".d.$1ts");
    const files = declarations !== id && this.sources.has(declarations) ? [...found, declarations] : found;
    return { id, files: () => files };
  }
}
