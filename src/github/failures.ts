import { messageOf } from "../model/errors.js";

/** The parts of Octokit's error that matter here. It gives a lost connection the status 500. */
interface ApiError {
  status?: number;
  response?: { headers: Record<string, string | undefined> };
}

export function statusOf(error: unknown): number | undefined {
  return error instanceof Error ? (error as ApiError).status : undefined;
}

export function headerOf(error: unknown, name: string): string | undefined {
  return error instanceof Error ? (error as ApiError).response?.headers[name] : undefined;
}

/** The request may or may not have taken effect. */
export function isTransient(error: unknown): boolean {
  return (statusOf(error) ?? 0) >= 500;
}

/** GitHub throttles with 429, or with the same 403 that it uses for a missing permission. */
export function isThrottled(error: unknown): boolean {
  if (statusOf(error) !== 403) return statusOf(error) === 429;
  const exhausted = headerOf(error, "x-ratelimit-remaining") === "0";
  return exhausted || headerOf(error, "retry-after") !== undefined || /rate limit/i.test(messageOf(error));
}

export function isForbidden(error: unknown): boolean {
  return statusOf(error) === 403 && !isThrottled(error);
}

/** GitHub answers 404 for much of what a token may not see. */
export function isHidden(error: unknown): boolean {
  return isForbidden(error) || statusOf(error) === 404;
}

export function describeFailure(error: unknown): string {
  const answered = error instanceof Error && (error as ApiError).response !== undefined;
  // An outage answers with a whole HTML page.
  return answered ? `GitHub answered ${statusOf(error)}: ${messageOf(error).slice(0, 200)}` : messageOf(error);
}

/** For removing something that another run may have removed first. */
export function ignoreMissing(error: unknown): void {
  if (statusOf(error) !== 404) throw error;
}
