import type { BreakRules } from "../break-rules.js";
import { BREAK_RULES as JAVA } from "../java/break-rules.js";

/** Plugins write code into any package, and libraries extend any type. So a name that is new is never `closed`. */
export const BREAK_RULES: BreakRules = {
  suppliers: [...(JAVA.suppliers ?? []), { inUser: true, line: /^import .*\*\s*$/, supplies: "name" }],
  isLibraryNamespace: (namespace) => /^(?:javax?|jakarta|kotlinx?|androidx?)(?:\.|$)/.test(namespace),
  demands: "declared",
  abstractHeader: /\b(?:sealed|expect)\s/,
  overrideWord: "override",
  overrideMark: /^[^"]*\boverride\s/,
};
