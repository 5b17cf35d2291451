import type { Language } from "../language.js";
import { TOML_DEPENDENCIES } from "../toolkit/modules/toml-dependencies.js";
import { BREAK_RULES } from "./break-rules.js";
import { production } from "./production.js";

// `#[cfg(test)] mod tests;` puts a unit test module in a file of its own.
const TEST_PATH = /(?:^|\/)(?:benches\/|(?:\w+_)?tests?\.rs$)/;

export const rust: Language = {
  name: "Rust",
  extensions: [".rs"],
  isTest: (path) => TEST_PATH.test(path),
  isManifest: (path) => path === "Cargo.toml" || path.endsWith("/Cargo.toml"),
  production,
  build: { dependencies: [{ files: /(?:^|\/)Cargo\.toml$/, lines: TOML_DEPENDENCIES }] },
  breakRules: BREAK_RULES,
  load: async () => (await import("./frontend.js")).loadRust(),
};
