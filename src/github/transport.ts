// GitHub gives up on a request after ten seconds. Each silence shortens the next wait, so that a run against
// a server that never answers ends within three minutes, with a try left for each of its writes.
const TIMEOUTS_MS = [20_000, 20_000, 10_000, 10_000];
const LAST_TIMEOUT_MS = 4000;

/** Sends a run's requests, whichever token they carry. An answer is whole and is JSON, or else an error. */
export class Transport {
  private silences = 0;

  constructor(private readonly send: typeof fetch) {}

  /** Whether so many requests went unanswered that none is worth repeating. */
  get exhausted(): boolean {
    return this.silences >= TIMEOUTS_MS.length;
  }

  readonly fetch: typeof fetch = async (url, options) => {
    const timeout = TIMEOUTS_MS[this.silences] ?? LAST_TIMEOUT_MS;
    const signal = AbortSignal.timeout(timeout);
    try {
      return await wholeResponse(await this.send(url, { ...options, signal }));
    } catch (error) {
      if (!signal.aborted) throw error;
      this.silences++;
      throw new Error(`GitHub's API did not answer within ${timeout / 1000} seconds. Run the job again.`);
    }
  };
}

/** Octokit passes on a body that breaks off as an empty one, and a web page as text. Either could pass for data. */
async function wholeResponse(response: Response): Promise<Response> {
  const body = await response.text();
  if (response.ok && body !== "" && !isJson(body)) {
    const remedy = "Check the runner's proxy and GITHUB_API_URL, and run the job again.";
    throw new Error(`GitHub's API answered with something other than JSON, such as a sign-in page. ${remedy}`);
  }
  return new Response(body || null, { status: response.status, headers: [...response.headers] });
}

function isJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}
