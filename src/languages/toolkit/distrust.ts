import type { Facts } from "../facts.js";

/**
 * For a file with a syntax error, in a grammar where that can cut a class or a call short anywhere. Nothing in it is
 * then certainly missing or unfit.
 */
export function distrust(facts: Facts): void {
  facts.open = true;
  for (const definition of facts.definitions) {
    definition.open = true;
    if (definition.signature) definition.signature.checked = false;
  }
  for (const { arguments: args } of facts.references) if (args) args.unchecked = true;
}
