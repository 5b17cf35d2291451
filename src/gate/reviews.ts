export interface Review {
  login: string;
  bot: boolean;
  /** As the REST API spells it: `APPROVED`, `COMMENTED`, … */
  state: string;
  commit: string | null;
}

export interface StandingApprovals {
  /** Those who approve the head. Whether they have write access is not known yet. */
  current: string[];
  /** Those whose approval is for another commit. */
  outdated: string[];
}

// GitHub rewrites a dismissed review's state, so it hides that reviewer's older approvals too.
const DECISIVE_STATES = new Set(["APPROVED", "CHANGES_REQUESTED", "DISMISSED"]);

/** Logins and team names are case-insensitive. */
export function nameKey(name: string): string {
  return name.toLowerCase();
}

/** Each person's last decisive review, from reviews in the order they were given. */
export function standingApprovals(reviews: readonly Review[], author: string, head: string): StandingApprovals {
  const latest = new Map<string, Review>();
  for (const review of reviews) {
    if (review.bot || !DECISIVE_STATES.has(review.state)) continue;
    // A map would keep the place of the person's first review.
    latest.delete(nameKey(review.login));
    latest.set(nameKey(review.login), review);
  }
  latest.delete(nameKey(author));
  const approvals = [...latest.values()].filter((review) => review.state === "APPROVED");
  return {
    current: approvals.filter((review) => review.commit === head).map((review) => review.login),
    outdated: approvals.filter((review) => review.commit !== head).map((review) => review.login),
  };
}
