import type { CheckContext } from "../check.js";
import { draftsOf, joinReviews } from "./drafts.js";
import { reviewFields } from "./fields/review.js";
import { reviewRoutes } from "./routes/review.js";
import type { ContractDraft } from "./rules.js";
import { reviewSchemas } from "./schemas/review.js";
import { reviewSettings } from "./settings/review.js";

export async function reviewContracts(context: CheckContext): Promise<ContractDraft[]> {
  const reviews = await Promise.all(
    [reviewRoutes, reviewSchemas, reviewFields, reviewSettings].map((review) => review(context)),
  );
  return draftsOf(joinReviews(reviews));
}
