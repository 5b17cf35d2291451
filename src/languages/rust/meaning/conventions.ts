import type { Conventions } from "../../meaning.js";

export const CONVENTIONS: Conventions = {
  spellsName: /stringify!\(§\)|type_name::<§>/,
  names: /^main$/,
  // Cargo builds these without being told.
  placeOf: (path) => /(?:^|\/)(build\.rs|src\/main\.rs|src\/bin\/[^/.]+)/.exec(path)?.[1] ?? "",
  ownPlace: /\binclude(?:_str|_bytes)?!/,
  routesInOrder: true,
};
