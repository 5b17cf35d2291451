import type { Serialisation } from "../../serialisation.js";
import { PUBLIC_FIELDS } from "../../toolkit/serialisation.js";

const RENAMED = /@Expose\(\{\s*name:\s*["']([^"']+)/;

/** Plain types, and the decorators of class-transformer and class-validator. */
export const SERIALISATION: Serialisation = {
  isSerialised: PUBLIC_FIELDS.isSerialised,
  nameOf(field, name) {
    if (field.includes("@Exclude(")) return undefined;
    return PUBLIC_FIELDS.nameOf(field, RENAMED.exec(field)?.[1] ?? name);
  },
  isRequired: (field, name) => PUBLIC_FIELDS.isRequired(field, name) && !field.includes("@IsOptional("),
};
