import type { Language } from "../language.js";
import { BREAK_RULES } from "./break-rules.js";
import { production } from "./production.js";

export const go: Language = {
  name: "Go",
  extensions: [".go"],
  isTest: (path) => path.endsWith("_test.go"),
  isManifest: (path) => path === "go.mod" || path.endsWith("/go.mod"),
  production,
  build: { settings: /(?:^|\/)go\.mod$/, dependencyLists: /(?:^|\/)go\.(?:mod|sum)$/ },
  breakRules: BREAK_RULES,
  load: async () => (await import("./frontend.js")).loadFrontend(),
};
