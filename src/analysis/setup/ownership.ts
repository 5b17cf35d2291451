import type { OwnersOf } from "../../gate/tiers.js";
import { tally } from "../../model/collections.js";
import type { Ownership } from "../../model/setup.js";

export function ownershipOf(paths: readonly string[], ownersOf: OwnersOf): Ownership {
  const owned = tally(paths.flatMap((path) => [...new Set(ownersOf(path))]));
  // CODEOWNERS also takes e-mail addresses, which a review does not show.
  const mainOwners = [...owned].filter(([owner, files]) => owner.startsWith("@") && files > paths.length / 2);
  return {
    mainOwners: mainOwners.map(([owner]) => owner),
    coversWorkflows: ownersOf(".github/workflows/faultline.yml").length > 0,
  };
}
