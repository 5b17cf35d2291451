import { Octokit } from "@octokit/rest";
import { headerOf, isThrottled, isTransient } from "./failures.js";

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
}

export const PAGE_SIZE = 100;
export const MAX_ATTEMPTS = 4;

/** Request options for a write that would take effect twice if it were repeated after a lost answer. */
export const NOT_REPEATABLE = { repeatable: false };

const TIMEOUT_MS = 30_000;
const THROTTLE_WAIT_MS = 60_000;
/** For all of a run's requests together. A longer wait holds a runner for less than a re-run costs. */
const WAIT_BUDGET_MS = 300_000;

export function connect(connection: Connection, token: string, repository: RepositoryName): GitHub {
  const { clock } = connection;
  const quiet = () => {};
  const log = { debug: quiet, info: quiet, warn: quiet, error: quiet };
  const api = new Octokit({
    auth: token,
    baseUrl: connection.apiUrl,
    userAgent: "faultline",
    request: { fetch: wholeResponses(connection.fetch), log },
    log,
  });
  let waited = 0;
  api.hook.wrap("request", async (request, options) => {
    for (let attempt = 1; ; attempt++) {
      try {
        return await request(options);
      } catch (error) {
        const wait = retryDelay(error, attempt, clock.now(), options.request.repeatable !== false);
        if (wait === undefined || attempt === MAX_ATTEMPTS || waited + wait > WAIT_BUDGET_MS) throw error;
        waited += wait;
        await clock.sleep(wait);
      }
    }
  });
  return { api, repository, clock };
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

/** Octokit turns a body that breaks off into an empty one, which would pass for "no comments" or "no reviews". */
function wholeResponses(send: typeof fetch): typeof fetch {
  return async (url, options) => {
    const response = await send(url, { ...options, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const body = await response.arrayBuffer();
    return new Response(body.byteLength > 0 ? body : null, { status: response.status, headers: [...response.headers] });
  };
}
