import type { Serialisation } from "../../serialisation.js";

const DERIVED = /derive\([^)]*(?:Des|S)erialize/;
const LEFT_OUT = /serde\([^)]*\b(?:skip|flatten)\b/;
const RENAMED = /\brename\s*=\s*"([^"]+)/;

/** Structs that derive serde's traits. */
export const SERIALISATION: Serialisation = {
  isMarked: true,
  isSerialised: (declarations) => declarations.some((text) => DERIVED.test(text) && /\bstruct\b/.test(text)),
  nameOf: (field, name) => (LEFT_OUT.test(field) ? undefined : (RENAMED.exec(field)?.[1] ?? name)),
  isRequired: (field) => !/:\s*Option<|serde\([^)]*\bdefault\b/.test(field),
};
