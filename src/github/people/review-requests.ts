import { isTeam } from "../../gate/panel.js";
import { nameKey } from "../../gate/reviews.js";
import type { GitHub } from "../client.js";
import type { PullRequest } from "../pull-request.js";

// A pull request takes no more requested reviewers than this.
const MAX_REVIEWERS = 15;

/**
 * Asks those of `names` who have not been asked yet. One name that GitHub refuses loses its whole request,
 * so teams, which need the token that can see them, go in a request of their own.
 */
export async function requestReviews(
  tokens: { github: GitHub; members: GitHub },
  pull: PullRequest,
  names: readonly string[],
): Promise<void> {
  const { repository } = tokens.github;
  const target = { ...repository, pull_number: pull.number };
  const notIn = (asked: string[]) => (name: string) => !asked.some((other) => nameKey(other) === nameKey(name));
  const room = Math.max(0, MAX_REVIEWERS - pull.requested.users.length);
  const users = names.filter((name) => !isTeam(name)).filter(notIn(pull.requested.users));
  const teams = names
    .filter((name) => nameKey(name).startsWith(`${nameKey(repository.owner)}/`))
    .map((name) => nameKey(name).slice(repository.owner.length + 1))
    .filter(notIn(pull.requested.teams));
  if (users.length > 0 && room > 0) {
    await tokens.github.api.pulls.requestReviewers({ ...target, reviewers: users.slice(0, room) });
  }
  if (teams.length > 0) {
    await tokens.members.api.pulls.requestReviewers({ ...target, team_reviewers: teams.slice(0, MAX_REVIEWERS) });
  }
}
