// Runs the whole Action against the fake GitHub on loopback, with a delay for each round trip, and counts what it
// downloads. Each commit stands for a pull request into its first parent.
//
//   node bench/action.js CLONE [COMMIT...] [--delay MS] [--action PATH]
//   node bench/action.js --old-commits N
//
// The second form makes a repository whose history is nearly all too old to count.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { parse } from "yaml";
import { EXTREMES, importStream } from "./extremes/extremes.js";
import { git, scratchFolder } from "./support/process.js";
import { importProduct } from "./support/product.js";

const SECONDS_PER_DAY = 86_400;
const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    delay: { type: "string", default: "100" },
    action: { type: "string", default: inProject("dist/action.js") },
    "old-commits": { type: "string" },
  },
});
const fakeModules = ["server", "state", "events"].map((name) => `../test/support/fake-github/${name}.ts`);
const { FakeGitHub, OWNER, REPO, TOKEN, pullEvent } = await importProduct(...fakeModules);

/** A bare repository, and the commits to judge in it. */
function openOrigin() {
  const dir = scratchFolder();
  if (values["old-commits"] === undefined) {
    const [clone = ".", ...commits] = positionals;
    git(dir, ["clone", "--quiet", "--bare", "--shared", resolve(clone), "."]);
    return { dir, heads: git(dir, ["rev-parse", ...(commits.length > 0 ? commits : ["HEAD"])]).split("\n") };
  }
  const { history, edit } = EXTREMES["commits in the year"].build(Number(values["old-commits"]));
  const timeOf = (n) => n * 60 + (n < history.length - 1 ? 0 : 1000 * SECONDS_PER_DAY);
  git(dir, ["init", "--quiet", "--bare"]);
  git(dir, ["fast-import", "--quiet"], importStream({ history, edit, timeOf }));
  return { dir, heads: [git(dir, ["rev-parse", "topic"])] };
}

function environmentFor(github, pull, folder) {
  const file = (name, contents = "") => {
    writeFileSync(join(folder, name), contents);
    return join(folder, name);
  };
  const { inputs } = parse(readFileSync(inProject("action.yml"), "utf8"));
  const defaults = Object.entries(inputs).map(([name, input]) => [`INPUT_${name.toUpperCase()}`, input.default ?? ""]);
  const { name, payload } = pullEvent(pull, github.url, "pull_request", "opened");
  return {
    ...Object.fromEntries(defaults),
    "INPUT_GITHUB-TOKEN": TOKEN,
    PATH: process.env.PATH,
    GITHUB_REPOSITORY: `${OWNER}/${REPO}`,
    GITHUB_SERVER_URL: github.url,
    GITHUB_API_URL: `${github.url}/api/v3`,
    GITHUB_GRAPHQL_URL: `${github.url}/api/graphql`,
    GITHUB_EVENT_NAME: name,
    GITHUB_EVENT_PATH: file("event.json", JSON.stringify(payload)),
    GITHUB_OUTPUT: file("output"),
    GITHUB_STEP_SUMMARY: file("summary"),
    GITHUB_WORKSPACE: scratchFolder(),
    RUNNER_TEMP: folder,
  };
}

async function judge(dir, head) {
  git(dir, ["update-ref", "refs/heads/main", `${head}^`]);
  git(dir, ["update-ref", "refs/pull/1/head", head]);
  const github = await FakeGitHub.listen(dir);
  const pull = {
    ...{ number: 1, title: "A change", author: "author", state: "open", draft: false },
    ...{ head, branch: "topic", headOwner: OWNER, base: "main" },
    ...{ labels: [], reviews: [], comments: [], requested: [] },
  };
  Object.assign(github, { pulls: [pull], supportsFilters: true, roundTripMs: Number(values.delay) });
  github.createLabels();
  const folder = scratchFolder();
  const env = environmentFor(github, pull, folder);
  const usage = join(folder, "usage");
  const start = performance.now();
  const run = spawn("time", ["-f", "%U %S", "-o", usage, process.execPath, resolve(values.action)], { env });
  const [log, errors, [status]] = await Promise.all([text(run.stdout), text(run.stderr), once(run, "close")]);
  const seconds = (performance.now() - start) / 1000;
  github.close();
  if (status !== 0) throw new Error(log + errors);
  const [user, system] = readFileSync(usage, "utf8").split(" ").map(Number);
  const [, reportPath] = /^report-path<<.*\n(.*)/m.exec(readFileSync(env.GITHUB_OUTPUT, "utf8"));
  return {
    commit: head.slice(0, 10),
    MB: Number((github.bytesSent / 2 ** 20).toFixed(1)),
    fetches: github.gitRequests.filter((line) => line.startsWith("GET")).length,
    "git requests": github.gitRequests.length,
    "API requests": github.requests.length,
    "CPU s": Number((user + system).toFixed(1)),
    "wall s": Number(seconds.toFixed(1)),
    report: createHash("sha256").update(readFileSync(reportPath)).digest("hex").slice(0, 8),
  };
}

const { dir, heads } = openOrigin();
const rows = [];
for (const head of heads) rows.push(await judge(dir, head));
console.table(rows);
