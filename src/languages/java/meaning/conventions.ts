import type { Conventions } from "../../meaning.js";

export const CONVENTIONS: Conventions = {
  spellsOwnName: /(?<![\w.])(?:this\.)?getClass\(\)\.get\w*Name\b/,
  spellsName: /§\.class\.get\w*Name\b/,
  plainBases: /^(?:Object|Serializable|Cloneable|Comparable|(?:Auto)?Closeable|Runnable|Iterable|\w*Exception)$/,
  names:
    /^(?:main|premain|serialVersionUID|serialPersistentFields|(?:read|write)(?:Object|Resolve|Replace)|valueOf|fromString|CREATOR)$/,
  // JSON libraries, templates and mappers take a bean's property names from its accessors.
  serialises: ({ name, parameters }) =>
    (parameters === 0 ? /^(?:get|is)[A-Z]/ : /^set[A-Z]/).test(name) && (parameters ?? 2) < 2,
  placeOf: (path) => /(?:^|\/)src\/(?!main\/)([^/]+)\/java\//.exec(path)?.[1] ?? "",
  positionReaders: ["ordinal", "Enumerated", "ORDINAL"],
};
