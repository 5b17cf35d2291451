import type { Platform } from "../frontend.js";
import { SPRING_EVENTS } from "./frameworks/spring-events.js";
import { JavaModules } from "./modules/modules.js";

/** For every language of the family. */
export const JVM: Platform = {
  modules: (project) => new JavaModules(project),
  messages: SPRING_EVENTS,
  overloads: true,
  separateNames: true,
  closedStatics: true,
  writtenNamespaces: true,
  constructors: "own",
};
