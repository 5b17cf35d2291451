import type { Language } from "../language.js";

export const go: Language = {
  name: "Go",
  extensions: [".go"],
  isTest: (path) => path.endsWith("_test.go"),
  isManifest: (path) => path === "go.mod" || path.endsWith("/go.mod"),
  load: async () => (await import("./frontend.js")).loadFrontend(),
};
