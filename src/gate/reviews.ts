export interface Review {
  login: string;
  bot: boolean;
  /** As the REST API spells it: `APPROVED`, `COMMENTED`, … */
  state: string;
  commit: string | null;
}

/** A person, and the commit that their review is of. */
export type Reviewed = Pick<Review, "login" | "commit">;

/** Each person's last decisive review, oldest first. Whether they have write access is not known yet. */
export interface StandingReviews {
  approvals: Reviewed[];
  /** GitHub does not say whether these were approvals. Its setting for stale approvals makes most of them. */
  dismissed: Reviewed[];
}

// GitHub rewrites a dismissed review's state, so it hides that reviewer's older approvals too.
const DECISIVE_STATES = new Set(["APPROVED", "CHANGES_REQUESTED", "DISMISSED"]);

/** Logins and team names are case-insensitive. */
export function nameKey(name: string): string {
  return name.toLowerCase();
}

/** Takes reviews in the order they were given. */
export function standingReviews(reviews: readonly Review[], author: string): StandingReviews {
  const latest = new Map<string, Review>();
  for (const review of reviews) {
    if (review.bot || !DECISIVE_STATES.has(review.state)) continue;
    // A map would keep the place of the person's first review.
    latest.delete(nameKey(review.login));
    latest.set(nameKey(review.login), review);
  }
  latest.delete(nameKey(author));
  const inState = (wanted: string): Reviewed[] =>
    [...latest.values()].filter(({ state }) => state === wanted).map(({ login, commit }) => ({ login, commit }));
  return { approvals: inState("APPROVED"), dismissed: inState("DISMISSED") };
}
