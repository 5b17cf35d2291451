import fc from "fast-check";
import { expect, test } from "vitest";
import { config, edit, Scenario, UNDO_HIGH } from "../support/fake-github/scenario.js";
import type { Fault } from "../support/fake-github/server.js";

const RUNS = Number(process.env.FAULTLINE_MODEL_RUNS ?? 2);
// The first two sequences of this seed hold a dismissal before a killed run, rebases and a base change.
const SEED = Number(process.env.FAULTLINE_MODEL_SEED ?? 190);
const STEPS = Number(process.env.FAULTLINE_MODEL_STEPS ?? 5);

const WRITERS = ["peer", "senior"];
const FAULTS: Fault[] = [{ status: 502 }, { status: 504, takesEffect: true }, "drop", "cut", "lose-answer", "html"];
const STATUS_WRITE = /^POST .*statuses/;

/** A pull request on the fake, and what its gate should be, worked out without the action's code. */
class Model {
  /** The tax factor of each commit. It is the whole of the change, and 2 means a low-risk one. */
  private readonly changeAt = new Map<string, number>();
  private landings = 0;

  private constructor(readonly scenario: Scenario) {
    this.changeAt.set(scenario.pull.head, 3);
  }

  /** `main` keeps approvals and asks for one. `release` keeps none and asks for two. */
  static async open() {
    const policy = config("approvals: { keepAcrossRebase: true }\n");
    const scenario = await Scenario.open({ ...edit.low(), ...edit.high(3) }, policy);
    scenario.origin.git("branch", "release", "main");
    scenario.land(config("approvals: { high: { count: 2 } }\n"), "release");
    return new Model(scenario);
  }

  get mayPass() {
    const { head, base, reviews } = this.scenario.pull;
    if (this.changeAt.get(head) === 2) return true;
    const holds = (commit) =>
      commit === head || (base === "main" && this.changeAt.get(commit) === this.changeAt.get(head));
    const approvers = WRITERS.filter((login) => {
      const last = reviews.findLast((review) => review.login === login && review.state !== "COMMENTED");
      return last?.state === "APPROVED" && holds(last.commit);
    });
    return approvers.length >= (base === "main" ? 1 : 2);
  }

  push(factor: number) {
    this.changeAt.set(this.scenario.push(factor === 2 ? UNDO_HIGH : edit.high(factor)), factor);
  }

  pushBack(index: number) {
    const commits = [...this.changeAt.keys()];
    this.scenario.reset(commits[index % commits.length]);
  }

  /** Both branches get the new commit, so that the change stays the same against either. */
  rebase(byMerge: boolean) {
    const { scenario } = this;
    const change = this.changeAt.get(scenario.pull.head);
    scenario.land({ "notes.txt": `${++this.landings}\n` });
    scenario.origin.git("checkout", "--quiet", "release");
    scenario.origin.git("merge", "--quiet", "--no-edit", "main");
    scenario.reset(scenario.pull.head);
    this.changeAt.set(byMerge ? scenario.updateBranch("main") : scenario.rebase("main"), change);
  }

  dismiss() {
    const approval = this.scenario.pull.reviews.findLast(({ state }) => state === "APPROVED");
    if (approval) approval.state = "DISMISSED";
  }

  retarget() {
    const { pull } = this.scenario;
    pull.base = pull.base === "main" ? "release" : "main";
  }

  /**
   * From request number `at` on, `times` requests meet the fault. To GitHub, a killed run is one from which nothing
   * more arrives, so it is played by refusing all the rest.
   */
  async run({ at, times, fault } = { at: 0, times: 0, fault: undefined }) {
    const { github } = this.scenario;
    const statusesBefore = github.statuses.length;
    let requests = 0;
    let hadItsChance = false;
    let readReviews = false;
    let couldNotWrite = 0;
    github.onRequest = (line) => {
      const isHit = requests >= at && requests < at + times;
      requests++;
      if (isHit && STATUS_WRITE.test(line)) couldNotWrite++;
      // A run has had its chance once it starts on git, or is alive for one more request after reading the reviews.
      if (!isHit && (readReviews || line.includes("info/refs"))) hadItsChance = true;
      if (!isHit && line.endsWith("/reviews")) readReviews = true;
      return isHit ? fault : undefined;
    };
    await this.scenario.run();
    github.recover();
    if (this.mayPass) return;
    expect(github.statuses.slice(statusesBefore).map(({ state }) => state)).not.toContain("success");
    if (hadItsChance && couldNotWrite < 4) expect(this.scenario.status()?.state).not.toBe("success");
  }

  async runUndisturbed() {
    const { scenario } = this;
    const statusesBefore = scenario.github.statuses.length;
    await this.run();
    expect(scenario.status().state).toBe(this.mayPass ? "success" : "pending");
    expect(scenario.comments()).toHaveLength(1);
    return scenario.github.statuses.slice(statusesBefore).map(({ state }) => state);
  }
}

const step = (name: string, ...values) => fc.tuple(fc.constant(name), ...values);
const reviewer = fc.constantFrom(...WRITERS, "reader", "author");
const state = fc.constantFrom("APPROVED", "CHANGES_REQUESTED", "COMMENTED");

const happening = fc.oneof(
  { weight: 3, arbitrary: step("review", fc.constantFrom(...WRITERS), fc.constant("APPROVED")) },
  { weight: 2, arbitrary: step("review", reviewer, state) },
  { weight: 2, arbitrary: step("dismiss") },
  { weight: 2, arbitrary: step("retarget") },
  { weight: 2, arbitrary: step("rebase", fc.boolean()) },
  { weight: 2, arbitrary: step("push", fc.constantFrom(2, 3, 4)) },
  { weight: 1, arbitrary: step("pushBack", fc.nat(9)) },
);

const killed = fc.record({ at: fc.nat(12), times: fc.constant(Infinity), fault: fc.constant({ status: 401 }) });
const faulty = fc.record({ at: fc.nat(18), times: fc.constantFrom(1, 4), fault: fc.constantFrom(...FAULTS) });
const run = fc.oneof(killed, killed, faulty, fc.constantFrom("undisturbed", "never started"));

const sequences = fc.sample(fc.array(fc.tuple(happening, run), { minLength: STEPS, maxLength: STEPS }), {
  seed: SEED,
  numRuns: RUNS,
  unbiased: true,
});

test.each(sequences.map((steps, index) => [index, steps]))(`sequence %i of seed ${SEED}`, async (_, steps) => {
  const model = await Model.open();
  // An open gate is the state that has something to lose.
  model.scenario.review("peer");
  await model.runUndisturbed();
  for (const [index, [[name, ...values], disturbance]] of steps.entries()) {
    if (name === "review") model.scenario.review(...values);
    else model[name](...values);
    try {
      if (disturbance === "undisturbed") await model.runUndisturbed();
      else if (disturbance !== "never started") await model.run(disturbance);
    } catch (error) {
      throw new Error(`After ${fc.stringify(steps.slice(0, index + 1))}`, { cause: error });
    }
  }
  await model.runUndisturbed();
  // A sound success does not flicker.
  if (model.mayPass) expect(await model.runUndisturbed()).toEqual(["success"]);
});
