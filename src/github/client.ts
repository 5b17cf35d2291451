import { Octokit } from "@octokit/rest";
import { headerOf, isThrottled, isTransient } from "./failures.js";
import { Transport } from "./transport.js";

export interface Clock {
  now(): number;
  sleep(milliseconds: number): Promise<void>;
}

export interface Connection {
  apiUrl: string;
  /** One that goes through the runner's proxy, if it has one. */
  fetch: typeof fetch;
  clock: Clock;
}

export interface RepositoryName {
  owner: string;
  repo: string;
}

/** One token's access to one repository. */
export interface GitHub {
  api: Octokit;
  repository: RepositoryName;
  clock: Clock;
  /** The same repository and connection under another token. */
  withToken(token: string): GitHub;
}

export const PAGE_SIZE = 100;
export const MAX_ATTEMPTS = 4;

/** Request options for a write that would take effect twice if it were repeated after a lost answer. */
export const NOT_REPEATABLE = { repeatable: false };

const THROTTLE_WAIT_MS = 60_000;
/** For all of a run's requests together. A longer wait holds a runner for less than a re-run costs. */
const WAIT_BUDGET_MS = 300_000;

export function connect(
  connection: Connection,
  token: string,
  repository: RepositoryName,
  transport = new Transport(connection.fetch, connection.clock.now),
): GitHub {
  const { clock } = connection;
  const quiet = () => {};
  const log = { debug: quiet, info: quiet, warn: quiet, error: quiet };
  const api = new Octokit({
    auth: token,
    baseUrl: connection.apiUrl,
    userAgent: "faultline",
    request: { fetch: transport.fetch, log },
    log,
  });
  let waited = 0;
  api.hook.wrap("request", async (request, options) => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await request(options);
      } catch (error) {
        const wait = retryDelay(error, attempt, clock.now(), options.request.repeatable !== false);
        const isLast = attempt === MAX_ATTEMPTS || transport.exhausted;
        if (wait === undefined || isLast || waited + wait > WAIT_BUDGET_MS) throw error;
        waited += wait;
        await clock.sleep(wait);
      }
    }
  });
  return { api, repository, clock, withToken: (other) => connect(connection, other, repository, transport) };
}

export function backoff(attempt: number): number {
  return 1000 * 2 ** (attempt - 1);
}

function retryDelay(error: unknown, attempt: number, now: number, repeatable: boolean): number | undefined {
  const seconds = (header: string) => Number.parseInt(headerOf(error, header) ?? "", 10) * 1000;
  const asked = seconds("retry-after");
  if (!isThrottled(error)) return repeatable && isTransient(error) ? Math.max(asked || 0, backoff(attempt)) : undefined;
  if (asked >= 0) return asked;
  const reset = seconds("x-ratelimit-reset");
  if (headerOf(error, "x-ratelimit-remaining") === "0" && reset > 0) return Math.max(0, reset - now) + 1000;
  return THROTTLE_WAIT_MS * attempt;
}
