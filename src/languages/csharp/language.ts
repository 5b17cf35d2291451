import type { Language } from "../language.js";
import { BREAK_RULES } from "./break-rules.js";
import { production } from "./production.js";

// Tests live in projects of their own, named after what they test: `Shop.Tests`, `Shop.UnitTests`, `Shop.Specs`.
const TEST_PROJECT = /(?:^|\/)(?:[^/]*[._-](?:[Tt]ests?|Specs?)(?:\.[^/]*)?|[^/]*[a-zI]Tests)\//;
const TEST_CLASS = /[a-z]Tests\.cs$/;

export const csharp: Language = {
  name: "C#",
  extensions: [".cs"],
  calledFrom: [".vb", ".fs"],
  isTest: (path) => TEST_PROJECT.test(path) || TEST_CLASS.test(path),
  isManifest: (path) => /\.csproj$|(?:^|\/)Directory\.Build\.props$/.test(path),
  templates: { holds: (path) => path.endsWith(".razor") || path.endsWith(".cshtml"), isEvident: () => true },
  production,
  build: {
    settings: /\.csproj$/,
    dependencyLists: /(?:^|\/)(?:packages\.lock\.json|Directory\.Packages\.props)$/,
    dependencies: [{ files: /\.csproj$/, lines: /<PackageReference\b.*/g }],
  },
  breakRules: BREAK_RULES,
  load: async () => (await import("./frontend.js")).loadFrontend(),
};
