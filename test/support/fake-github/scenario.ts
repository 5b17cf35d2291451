import type { ChildProcess } from "node:child_process";
import { type Files, TestRepository } from "../repository.js";
import { pullEvent } from "./events.js";
import { type RunOptions, runBundle, runInProcess } from "./runners.js";
import { FakeGitHub } from "./server.js";
import { OWNER, type Pull, WORKFLOW_ACCOUNT } from "./state.js";

const source = (name: string, factor: number) =>
  `export function ${name}(cents: number) {\n  return cents * ${factor};\n}\n`;

function callers(name: string, path: string, count: number) {
  const functions = Array.from(
    { length: count },
    (_, n) => `export function ${name}${n}() {\n  return ${name}(${n});\n}\n`,
  );
  return `import { ${name} } from "${path}";\n\n${functions.join("")}`;
}

export const RECORD_PATH = "docs/adr/0001-round-tax-once.md";

/** A decision that governs `src/tax.ts`. */
export function record(frontMatter = "", title = "Round tax once") {
  return `---\nstatus: accepted\npaths: ["src/tax.ts"]\n${frontMatter}\n---\n# ${title}\n\n## Decision\n\nRound at the end.\n`;
}

const PROJECT = {
  "src/tax.ts": source("addTax", 2),
  "src/prices.ts": callers("addTax", "./tax", 21),
  "src/discount.ts": source("applyDiscount", 2),
  "src/offers.ts": callers("applyDiscount", "./discount", 6),
  "src/banner.ts": source("bannerWidth", 2),
  [RECORD_PATH]: record(),
};

/** Edits that score 0, 25 and 55 in the project. */
export const edit = {
  low: (factor = 3) => ({ "src/banner.ts": source("bannerWidth", factor) }),
  medium: (factor = 3) => ({ "src/discount.ts": source("applyDiscount", factor) }),
  high: (factor = 3) => ({ "src/tax.ts": source("addTax", factor) }),
};

export const UNDO_HIGH = edit.high(2);

export function config(yaml: string) {
  return { ".github/faultline.yml": yaml };
}

/** One open pull request on a fake GitHub. */
export class Scenario {
  private running: ChildProcess;

  private constructor(
    readonly github: FakeGitHub,
    readonly origin: TestRepository,
    readonly pull: Pull,
  ) {}

  static async open(changes: Files, base: Files = {}, details: Partial<Pull> = {}, objectFormat = "sha1") {
    const origin = new TestRepository({ ...PROJECT, ...base }, objectFormat);
    const github = await FakeGitHub.start(origin.dir);
    const pull: Pull = {
      ...{ number: 7, title: "Change the prices", author: "author", state: "open", draft: false },
      ...{ head: "", branch: "topic", headOwner: OWNER, base: "main" },
      ...{ labels: [], reviews: [], comments: [], requested: [] },
      ...details,
    };
    github.pulls.push(pull);
    // No branch holds the head, as with a fork: only the pull request's ref leads to it.
    origin.git("checkout", "--quiet", "--detach");
    const scenario = new Scenario(github, origin, pull);
    scenario.push(changes);
    return scenario;
  }

  push(files: Files, message = "Change the prices") {
    this.origin.commit(message, files);
    return this.moveHead();
  }

  /** Replays the pull request on a branch. No ref leads to its earlier commits afterwards. */
  rebase(onto = this.pull.base, from = onto) {
    this.origin.git("rebase", "--quiet", "--onto", onto, from);
    return this.moveHead();
  }

  /** The "Update branch" button. */
  updateBranch(from = this.pull.base) {
    this.origin.git("merge", "--quiet", "--no-edit", from);
    return this.moveHead();
  }

  /** Force-pushes a commit. */
  reset(commit: string) {
    this.origin.git("checkout", "--quiet", "--detach", commit);
    return this.moveHead();
  }

  private moveHead() {
    this.pull.head = this.origin.git("rev-parse", "HEAD");
    this.origin.git("update-ref", `refs/pull/${this.pull.number}/head`, this.pull.head);
    return this.pull.head;
  }

  /** Commits to a branch of the base repository. */
  land(files: Files, branch = "main") {
    this.origin.git("checkout", "--quiet", branch);
    this.origin.commit("Land other work", files);
    this.origin.git("checkout", "--quiet", "--detach", this.pull.head);
  }

  review(login: string | null, state = "APPROVED", commit: string | null = this.pull.head) {
    const submittedAt = new Date(this.pull.reviews.length * 60_000).toISOString();
    this.pull.reviews.push({ login, state, commit, submittedAt });
    return this.pull.reviews.at(-1);
  }

  event(name = "pull_request", action = "synchronize", changes = {}) {
    return pullEvent(this.pull, this.github.url, name, action, changes);
  }

  run(inputs = {}, options: Partial<RunOptions> = {}) {
    return runInProcess({ event: this.event(), serverUrl: this.github.url, inputs, ...options });
  }

  runBundle(inputs = {}, options: Partial<RunOptions> = {}) {
    const onStart = (child: ChildProcess) => {
      this.running = child;
      this.github.onHang = () => void child.kill("SIGUSR2");
    };
    return runBundle({ event: this.event(), serverUrl: this.github.url, inputs, onStart, ...options });
  }

  /** Signals the next bundled run while it waits for git's first answer, which never comes. */
  signalDuringFetch(signal: NodeJS.Signals) {
    this.github.fail(/info\/refs/, "hang");
    this.github.onRequest = (line) => {
      if (line.includes("info/refs")) this.github.onHang = () => void this.running.kill(signal);
      return undefined;
    };
  }

  status(commit = this.pull.head, context = "faultline/gate") {
    return this.github.statuses.findLast((status) => status.sha === commit && status.context === context);
  }

  checkRun(commit = this.pull.head) {
    return this.github.checkRuns.findLast((run) => run.head_sha === commit);
  }

  /** The status's state and the check run's conclusion. */
  gate() {
    return [this.status()?.state, this.checkRun()?.conclusion];
  }

  /** The bodies of the action's comments. */
  comments() {
    return this.pull.comments.filter(({ login }) => login === WORKFLOW_ACCOUNT).map(({ body }) => body);
  }

  labels() {
    return this.pull.labels.toSorted();
  }
}

export const OPEN = ["success", "success"];
export const SHUT = ["pending", "action_required"];
export const BROKEN = ["error", "failure"];
