import type { Platform } from "../frontend.js";
import { PhpModules } from "./modules/modules.js";

export const PHP: Platform = {
  modules: (project) => new PhpModules(project),
  duckTyped: true,
  constructors: "inherited",
};
