import type { Language } from "../language.js";
import { BREAK_RULES } from "./break-rules.js";
import { production } from "./production.js";

const TEST_NAME = /(?:^|\/)(?:tests?(?:[_-][^/]*)?|[^/]+[_-](?:unit)?tests?)\.[ch]$/;

export const c: Language = {
  name: "C",
  extensions: [".c", ".h"],
  calledFrom: [".cpp", ".cc", ".cxx", ".hpp", ".hh", ".hxx", ".m", ".mm", ".cu"],
  isTest: (path) => TEST_NAME.test(path),
  // A pkg-config template is the sign of a library that others install.
  isManifest: (path) => path.endsWith(".pc.in"),
  production,
  breakRules: BREAK_RULES,
  load: async () => (await import("./frontend.js")).FRONTEND,
};
