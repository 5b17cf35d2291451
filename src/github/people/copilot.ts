import { type GitHub, PAGE_SIZE } from "../client.js";
import { isHidden } from "../failures.js";
import { isBot, type PullRequest } from "../pull-request.js";

// The REST API uses the first, and commits the second. No person can register either.
const COPILOT_LOGINS = new Set(["copilot", "copilot-swe-agent[bot]"]);

const NOREPLY_ADDRESS = /<(?:\d+\+)?([\w-]+)@users\.noreply\./;

export function isByCopilot(pull: PullRequest): boolean {
  return COPILOT_LOGINS.has(pull.author.toLowerCase());
}

/**
 * Who asked Copilot for its pull request. The timeline names them, and nobody can edit it. Without that event,
 * they are among those whom Copilot credits: the assignees, and the commits' co-authors.
 */
export async function requestersOf(
  github: GitHub,
  pull: PullRequest,
  coAuthors: () => Promise<string[]>,
): Promise<string[]> {
  const starter = await firstStarter(github, pull.number).catch((error) => {
    if (!isHidden(error)) throw error;
  });
  if (starter) return [starter];
  const credited = (await coAuthors()).flatMap((trailer) => NOREPLY_ADDRESS.exec(trailer)?.[1] ?? []);
  return [...new Set([...pull.assignees, ...credited])].filter((login) => !COPILOT_LOGINS.has(login.toLowerCase()));
}

/** Later events of this kind also mark the reviews that others ask of Copilot. */
async function firstStarter({ api, repository }: GitHub, number: number): Promise<string | undefined> {
  const parameters = { ...repository, issue_number: number, per_page: PAGE_SIZE };
  for await (const { data } of api.paginate.iterator(api.issues.listEventsForTimeline, parameters)) {
    const started = data.find(({ event }) => event === "copilot_work_started");
    if (started) return "actor" in started && started.actor && !isBot(started.actor) ? started.actor.login : undefined;
  }
  return undefined;
}
