import type { Serialisation } from "../../serialisation.js";

const TAG = /\b(?:json|form|query|xml):"([^",]*)/;
const EMBEDDED = /^\*?[\w.]+$/;

/** Struct tags, as the standard library and the common routers read them. */
export const SERIALISATION: Serialisation = {
  isMarked: true,
  isReturnedByHelpers: true,
  isSerialised: (declarations) => declarations.some((text) => TAG.test(text)),
  nameOf(field, name) {
    const tag = TAG.exec(field)?.[1];
    return tag === "-" || /^[a-z]/.test(name) || EMBEDDED.test(field) ? undefined : tag || name;
  },
  isRequired: (field) => /\b(?:binding|validate):"(?:[^"]*,)?required[",]/.test(field),
};
