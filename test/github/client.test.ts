import { expect, test } from "vitest";
import { connect } from "../../src/github/client.js";
import { listReviews } from "../../src/github/pull-request.js";
import { departure } from "../support/fake-github/description.js";
import { fakeClock, START_TIME } from "../support/fake-github/runners.js";
import { FakeGitHub } from "../support/fake-github/server.js";
import { OWNER, REPO, TOKEN } from "../support/fake-github/state.js";

const exhausted = (seconds) => ({
  "x-ratelimit-remaining": "0",
  "x-ratelimit-reset": String(START_TIME / 1000 + seconds),
});

async function readThrough(fault, times) {
  const fake = await FakeGitHub.start("");
  fake.pulls.push({ number: 1, reviews: [{ login: "peer", state: "APPROVED" }] });
  fake.fail(/reviews/, fault, times);
  const clock = fakeClock();
  const github = connect({ apiUrl: `${fake.url}/api/v3`, fetch, clock }, TOKEN, { owner: OWNER, repo: REPO });
  const result = await listReviews(github, 1).then(
    (reviews) => reviews[0].login,
    (error) => error.status,
  );
  return { result, waits: clock.waits };
}

test.each([
  ["a 500", { status: 500 }, [1000, 2000]],
  ["a 502", { status: 502 }, [1000, 2000]],
  ["a dropped connection", "drop", [1000, 2000]],
  ["an answer that breaks off", "cut", [1000, 2000]],
  ["a 403 with retry-after", { status: 403, headers: { "retry-after": "7" } }, [7000, 7000]],
  ["a 429 with retry-after", { status: 429, headers: { "retry-after": "3" } }, [3000, 3000]],
  ["a spent rate limit", { status: 403, headers: exhausted(20) }, [21_000, 1000]],
  [
    "throttling that names no time",
    { status: 403, message: "You have exceeded a secondary rate limit" },
    [60_000, 120_000],
  ],
])("waits out %s", async (_, fault, waits) => {
  expect(await readThrough(fault, 2)).toEqual({ result: "peer", waits });
});

test.each([
  ["a lasting outage", { status: 502 }, [1000, 2000, 4000]],
  ["a missing permission", { status: 403 }, []],
  ["a limit that resets in an hour", { status: 403, headers: exhausted(3600) }, []],
  [
    "throttling that would add up to more than five minutes",
    { status: 429, headers: { "retry-after": "200" } },
    [200_000],
  ],
])("gives up on %s", async (_, fault, waits) => {
  expect(await readThrough(fault, Number.POSITIVE_INFINITY)).toEqual({ result: fault.status, waits });
});

test("connections that are never accepted use up the patience of every token together", async () => {
  const clock = fakeClock();
  let attempts = 0;
  const neverAccepted = async () => {
    attempts++;
    await clock.sleep(10_000);
    throw new TypeError("fetch failed");
  };
  const connection = { apiUrl: "http://127.0.0.1/api/v3", fetch: neverAccepted, clock };
  const github = connect(connection, TOKEN, { owner: OWNER, repo: REPO });
  for (const client of [github, github.withToken("other")]) {
    await expect(listReviews(client, 1)).rejects.toThrow("did not answer within 10 seconds");
  }
  expect(attempts).toBe(5);
});

test("the fake notices a request that GitHub's description does not allow", () => {
  const check = (body, query = {}) =>
    departure("POST /repos/{owner}/{repo}/statuses/{sha}", { owner: "a", repo: "b", sha: "c", ...query }, body);
  expect(check({ state: "pending" })).toBeUndefined();
  expect(check({ state: "neutral" })).toContain("allowed values");
  expect(check({ state: "pending", targetUrl: "x" })).toContain("additional properties");
  expect(check({ state: "pending" }, { page: "1" })).toContain("additional properties");
});
