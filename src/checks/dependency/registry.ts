import type { Ecosystem } from "./ecosystem.js";

/** Known without loading a parser. Patterns match the end of a path. */
export interface EcosystemFiles {
  manifest: RegExp;
  lock?: RegExp;
  load(): Promise<{ ecosystem: Ecosystem }>;
}

const named = (names: string): RegExp => new RegExp(`(?:^|/)(?:${names})$`);

export const ECOSYSTEMS: readonly EcosystemFiles[] = [
  {
    manifest: named("package\\.json|pnpm-workspace\\.yaml"),
    lock: named("package-lock\\.json|npm-shrinkwrap\\.json|pnpm-lock\\.yaml|yarn\\.lock"),
    load: () => import("./ecosystems/npm.js"),
  },
  {
    manifest: named("pyproject\\.toml|Pipfile|(?:[\\w.-]*requirements[\\w.-]*|requirements/[\\w.-]+)\\.(?:txt|in)"),
    lock: named("poetry\\.lock|uv\\.lock|pdm\\.lock"),
    load: () => import("./ecosystems/python.js"),
  },
  { manifest: named("go\\.mod"), load: () => import("./ecosystems/go.js") },
  { manifest: named("Cargo\\.toml"), lock: named("Cargo\\.lock"), load: () => import("./ecosystems/cargo.js") },
  {
    manifest: named("pom\\.xml|build\\.gradle(?:\\.kts)?|gradle\\.properties|[\\w.-]+\\.versions\\.toml"),
    load: () => import("./ecosystems/jvm.js"),
  },
  {
    manifest: named("[^/]+\\.(?:cs|fs|vb)proj|Directory\\.(?:Packages|Build)\\.props|packages\\.config"),
    load: () => import("./ecosystems/nuget.js"),
  },
  {
    manifest: named("Gemfile|[^/]+\\.gemspec"),
    lock: named("Gemfile\\.lock"),
    load: () => import("./ecosystems/bundler.js"),
  },
  {
    manifest: named("composer\\.json"),
    lock: named("composer\\.lock"),
    load: () => import("./ecosystems/composer.js"),
  },
];

export function belongsTo({ manifest, lock }: EcosystemFiles, path: string): boolean {
  return manifest.test(path) || (lock?.test(path) ?? false);
}
