import type { Location } from "../../../model/finding.js";
import { formerPlaceOf, placeOf } from "../drafts.js";
import type { ContractDraft } from "../rules.js";

export function breaks(about: string, message: string, where: Location, remedy?: string): ContractDraft {
  return { rule: "schema-break", about, message, ...placeOf(where), ...(remedy && { remedy }) };
}

export function mayBreak(about: string, message: string, where: Location): ContractDraft {
  return { rule: "schema-may-break", about, message, ...placeOf(where) };
}

/** @param what Such as "the field `Order.id`". */
export function removal(about: string, what: string, former: Location, wasDeprecated: boolean): ContractDraft {
  const where = { about, ...formerPlaceOf(former) };
  if (wasDeprecated) return { rule: "retired", message: `Removes ${what}, which was deprecated.`, ...where };
  const remedy = "Mark it deprecated, and remove it once no client uses it.";
  return { rule: "schema-break", message: `Removes ${what}.`, remedy, ...where };
}

/** A whole schema may go because it is now generated, or kept elsewhere. */
export function schemaGone(format: string, file: string): ContractDraft {
  const message = `Removes the ${format} in \`${file}\`. Clients may still rely on what it described.`;
  return { rule: "schema-may-break", about: file, message, file, at: "mergeBase" };
}
