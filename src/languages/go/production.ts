import type { ProductionRules } from "../language.js";
import { importPathsOf } from "./modules/top-level-names.js";

export const production: ProductionRules = {
  ships: (path) => (path.endsWith("_test.go") ? false : undefined),
  bringsIn: (from, project, modules) =>
    importPathsOf(project.text(from)).flatMap((specifier) => {
      const target = modules.resolve(specifier, from);
      return typeof target === "string" ? [] : target.files("");
    }),
};
