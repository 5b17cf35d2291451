import type { Serialisation } from "../serialisation.js";

// What a framework hands to a handler, besides the request.
const COLLABORATOR =
  /(?:Service|Repository|Context|Manager|Client|Controller|Resource|Handler|Store|Provider|Factory|Props|Options|Config|Settings|Session|Principal)$/;

/** For languages in which any type can be serialised, so that only its name tells. */
export function isNamedLikeData(name: string): boolean {
  return !COLLABORATOR.test(name);
}

/** Public fields go by their own names, and are required unless they are optional or have a default. */
export const PUBLIC_FIELDS: Serialisation = {
  isSerialised: ([declaration = ""], name) => isNamedLikeData(name) && !/^[^{]*\benum\b/.test(declaration),
  nameOf: (field, name) => (/\b(?:private|protected)\s/.test(field) ? undefined : name),
  isRequired: (field, name) => !(field.includes(`${name}?`) || /\s=\s/.test(field)),
};
