import type { Module } from "../../modules.js";
import { type JsonObject, objectOf, stringsOf } from "./json.js";
import type { Package } from "./packages.js";
import { isWithin, joinPath } from "./paths.js";
import type { SourceFiles } from "./source-files.js";
import { fillStar, matchPattern, starIn } from "./specifiers.js";
import type { Tsconfigs } from "./tsconfig.js";

const MAIN_FIELDS = ["source", "module", "main", "svelte", "browser", "types", "typings"];

const OUTPUT_FOLDER = /^(?:dist|lib|build|out|es|esm|cjs|types)(?:-\w+)?(?:\/|$)/;
const FORMAT_FOLDER = /^(?:es|esm|cjs|mjs|commonjs|umd|types|src|lib)(?:\/|$)/;
const OUTPUT_EXTENSION = /(?:\.(?:d|esm?|cjs|umd|min))?\.[cm]?[jt]sx?$/;
const DECLARATIONS = /\.d\.[cm]?ts$/;

const MAX_CONDITION_DEPTH = 10;

/** Follows a package's `exports`, `imports` and `main` to source, although they mostly name output that was never built. */
export class EntryPoints {
  constructor(
    private readonly files: SourceFiles,
    private readonly tsconfigs: Tsconfigs,
  ) {}

  /** @param subpath `.` or `./a/b`. */
  exported(owner: Package, subpath: string): Module | undefined {
    const listed = this.sourceOfAny(owner, targetsIn(exportsOf(owner), subpath));
    if (listed) return listed;
    const fallbacks = subpath === "." ? [...mainsOf(owner), "src/index", "index"] : [subpath, `src/${subpath}`];
    return this.sourceOfAny(owner, fallbacks);
  }

  /** For a specifier that starts with `#`. */
  imported(owner: Package, specifier: string): Module | undefined {
    return this.sourceOfAny(owner, targetsIn(objectOf(owner.json.get("imports")), specifier));
  }

  /** Every module that the package's users can import. */
  all(owner: Package, sources: readonly string[]): Module[] {
    const exports = exportsOf(owner);
    const hasMain = exports.size === 0 && (mainsOf(owner).length > 0 || owner.json.has("files"));
    const subpaths = [...exports].flatMap(([key, value]) => {
      if (!key.includes("*")) return key;
      const patterns = leavesOf(value).flatMap((target) => this.sourcePaths(owner, target));
      const stars = patterns.flatMap((pattern) =>
        sources.flatMap((path) => starIn(pattern, path) ?? starIn(pattern, stemOf(path)) ?? []),
      );
      return [...new Set(stars)].map((star) => fillStar(key, star));
    });
    const listed = subpaths.map((subpath) =>
      subpath === "." ? this.exported(owner, ".") : this.sourceOfAny(owner, targetsIn(exports, subpath)),
    );
    return [...new Set(hasMain ? [this.exported(owner, ".")] : listed)].filter((module) => module !== undefined);
  }

  private sourceOfAny(owner: Package, targets: readonly string[]): Module | undefined {
    const codeFirst = targets.toSorted((a, b) => Number(DECLARATIONS.test(a)) - Number(DECLARATIONS.test(b)));
    for (const target of codeFirst) {
      for (const path of this.sourcePaths(owner, target)) {
        const module = this.files.at(path);
        if (module) return module;
      }
    }
    return undefined;
  }

  /** The target itself, then where its source is likely to be. */
  private sourcePaths({ folder }: Package, target: string): string[] {
    const path = joinPath(folder, target);
    const configured = this.tsconfigs.building(folder).flatMap((config) => {
      const output = config.folderOption("outDir");
      if (!output || !isWithin(path, output)) return [];
      return joinPath(
        config.folderOption("rootDir") ?? joinPath(folder, "./src"),
        stemOf(path.slice(output.length + 1)),
      );
    });
    const stem = stemOf(joinPath("", target));
    const inOutput = stem.replace(OUTPUT_FOLDER, "");
    const stems = new Set([inOutput, inOutput.replace(FORMAT_FOLDER, "")]);
    const guessed = ["src", "source", "lib", "src/lib", "."].flatMap((root) =>
      [...stems].map((rest) => joinPath(folder, `${root}/${rest}`)),
    );
    return [path, ...configured, ...guessed];
  }
}

function stemOf(path: string): string {
  return path.replace(OUTPUT_EXTENSION, "");
}

function mainsOf({ json }: Package): string[] {
  return MAIN_FIELDS.flatMap((field) => stringsOf(json.get(field)));
}

/** By subpath, also when `exports` is only a string or a set of conditions. */
function exportsOf({ json }: Package): JsonObject {
  const value = json.get("exports");
  const entries = objectOf(value);
  if ([...entries.keys()].some((key) => key.startsWith("."))) return entries;
  return new Map(value ? [[".", value]] : []);
}

function targetsIn(entries: JsonObject, key: string): string[] {
  const match = matchPattern(entries, key);
  return match ? leavesOf(match.value).map((target) => fillStar(target, match.star)) : [];
}

/** The targets under every condition, since the analysis holds for no one runtime. */
function leavesOf(value: unknown, depth = 0): string[] {
  if (typeof value === "string") return value.startsWith(".") ? [value] : [];
  if (typeof value !== "object" || value === null || depth > MAX_CONDITION_DEPTH) return [];
  return Object.values(value).flatMap((nested) => leavesOf(nested, depth + 1));
}
