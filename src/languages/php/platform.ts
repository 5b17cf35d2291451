import type { Platform } from "../frontend.js";
import { MESSAGES } from "./frameworks/magic-members.js";
import { PhpModules } from "./modules/modules.js";

export const PHP: Platform = {
  modules: (project) => new PhpModules(project),
  messages: MESSAGES,
  duckTyped: true,
  constructors: "inherited",
};
