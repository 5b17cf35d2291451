// GitHub gives up on a request after ten seconds. Each silence shortens the next wait, so that a run against
// a server that never answers ends within three minutes, with a try left for each of its writes.
const TIMEOUTS_MS = [20_000, 20_000, 10_000, 10_000];
const LAST_TIMEOUT_MS = 4000;

/** Sends a run's requests, whichever token they carry. An answer is whole and is JSON, or else an error. */
export class Transport {
  private silences = 0;

  constructor(
    private readonly send: typeof fetch,
    private readonly now: () => number,
  ) {}

  /** Whether so many requests went unanswered that none is worth repeating. */
  get exhausted(): boolean {
    return this.silences >= TIMEOUTS_MS.length;
  }

  readonly fetch: typeof fetch = async (url, options) => {
    const timeout = TIMEOUTS_MS[this.silences] ?? LAST_TIMEOUT_MS;
    const signal = AbortSignal.timeout(timeout);
    const start = this.now();
    try {
      return await wholeResponse(await this.send(url, { ...options, signal }));
    } catch (error) {
      // A connection that is never accepted has a time limit of its own, which can come first.
      const waited = signal.aborted ? timeout : this.now() - start;
      if (waited < LAST_TIMEOUT_MS) throw error;
      this.silences++;
      const remedy = "Check that the runner can reach it, and run the job again.";
      throw new Error(`GitHub's API did not answer within ${Math.floor(waited / 1000)} seconds. ${remedy}`);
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
