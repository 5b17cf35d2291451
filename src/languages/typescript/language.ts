import type { Language } from "../language.js";
import { BREAK_RULES } from "./break-rules.js";
import { production } from "./production.js";

const TEST_FILE =
  /[.-](?:test|spec|test-d|e2e|cy|stories)\.[cm]?[jt]sx?$|(?:^|\/)(?:test\.[cm]?[jt]sx?$|cypress\/|__tests?_\w*\/)/;

// A tsconfig may extend a file of any name. These are the customary ones.
const MANIFEST =
  /(?:^|[/.-])(?:package|base|paths|[jt]sconfig[^/]*|(?:tsconfigs?|typescript-config|config-typescript)\/[^/]*)\.json$/;

export const typescript: Language = {
  name: "typescript",
  extensions: [".ts", ".tsx", ".mts", ".cts", ".js", ".jsx", ".mjs", ".cjs", ".vue", ".svelte"],
  dialects: [".d.ts", ".d.mts", ".d.cts"],
  calledFrom: [".astro"],
  isTest: (path) => TEST_FILE.test(path),
  isManifest: (path) => path.endsWith(".json") && MANIFEST.test(path),
  // Angular keeps a template beside its component, under the same name.
  templates: {
    holds: (path, has) => path.endsWith(".html") && has(path.replace(/html$/, "ts")),
    dependency: /"@angular\/core"/,
  },
  resolutionSettings: async (text) => (await import("./modules/resolution-settings.js")).resolutionSettings(text),
  production,
  build: {
    scripts: /^[\w.-]+\.config\.[cm]?[jt]s$/,
    settings: /(?:^|\/)package\.json$/,
    dependencyLists: /(?:^|\/)(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|[\w.-]+\.lockb)$/,
    dependencies: [{ files: /(?:^|\/)package\.json$/, lines: /"\w*[dD]ependencies"\s*:\s*\{[^}]*/g }],
  },
  breakRules: BREAK_RULES,
  load: async () => (await import("./frontend.js")).frontend,
};
