import type { Platform } from "../frontend.js";
import { MEDIATR } from "./frameworks/mediatr.js";
import { CSharpModules } from "./modules/modules.js";

export const DOTNET: Platform = {
  modules: (project) => new CSharpModules(project),
  messages: MEDIATR,
  overloads: true,
  separateNames: true,
  closedStatics: true,
  constructors: "own",
};
