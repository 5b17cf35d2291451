import type { Conventions } from "../../meaning.js";

export const CONVENTIONS: Conventions = {
  spellsOwnName: /\bself\.class\.name\b|\b__method__\b/,
  spellsName: /§\.(?:name|to_s)\b/,
  basesSeeSubclasses: true,
  plainBases: /^(?:Object|\w*Error)$/,
  names:
    /^\W+$|^(?:initialize\w*|method_missing|respond_to_missing\?|included|extended|prepended|inherited|each|call|hash|eql\?|inspect|coerce|(?:to|as)_\w+|ClassMethods)$/,
  // An autoloader finds a constant by its file's path, and `require` names the path.
  placeOf: (path) => path,
  ownPlace: /\b(?:__FILE__|__dir__|require_relative)\b/,
  routesInOrder: true,
};
