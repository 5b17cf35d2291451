import { describe, expect, test } from "vitest";
import { DEFAULT_SETTINGS } from "../../src/config/settings.js";
import { decide } from "../../src/gate/approval.js";
import { standingReviews } from "../../src/gate/reviews.js";
import { requirementOf } from "../../src/gate/tiers.js";
import { parseCodeOwners } from "../../src/github/code-owners.js";

const HEAD = "head";
const WRITERS = ["author", "peer", "senior", "architect", "owner"];

function verdict({
  level = "high",
  rules = {},
  codeOwners = "",
  decisionOwners = undefined,
  approved = [],
  writers = WRITERS,
  readers = [],
  teams = {},
  accessComplete = true,
  soleMaintainer = false,
  requesters = [],
  report = {},
} = {}) {
  const decisions = decisionOwners ? [{ scored: true, owners: decisionOwners }] : [];
  const symbols = [
    { file: "src/tax.ts", level, change: "modified", decisions },
    { file: "src/banner.ts", level: "low", change: "modified", decisions: [] },
  ];
  const full = {
    level,
    symbols,
    files: [],
    findings: [],
    records: [],
    adrReviewNeeded: !!decisionOwners,
    ...report,
  };
  const owners = typeof codeOwners === "string" ? parseCodeOwners(codeOwners) : codeOwners;
  return decide(requirementOf(full, { ...DEFAULT_SETTINGS.approvals, ...rules }, owners), {
    author: "Author",
    requesters,
    approvers: approved,
    soleMaintainer,
    access: new Map([...writers.map((login) => [login, true]), ...readers.map((login) => [login, false])]),
    accessComplete,
    teams: new Map(Object.entries(teams)),
  });
}

const awaited = (setup) => verdict(setup).shortfalls.map(({ approvers }) => approvers);
const high = (from, count = 1) => ({ high: { count, from } });

describe("which reviews stand", () => {
  const standing = (...reviews) =>
    standingReviews(
      reviews.map(([login, state, commit = HEAD]) => ({ login, state, commit, bot: login.endsWith("[bot]") })),
      "author",
    )
      .approvals.filter(({ commit }) => commit === HEAD)
      .map(({ login }) => login);

  test.each([
    ["the author's", [["Author", "APPROVED"]]],
    ["a bot's", [["helper[bot]", "APPROVED"]]],
    ["one for an older commit", [["peer", "APPROVED", "older"]]],
    ["one for no commit", [["peer", "APPROVED", null]]],
    [
      "one before a dismissed one",
      [
        ["peer", "APPROVED"],
        ["peer", "DISMISSED"],
      ],
    ],
    [
      "one followed by a request for changes",
      [
        ["peer", "APPROVED"],
        ["Peer", "CHANGES_REQUESTED"],
      ],
    ],
  ])("an approval does not count: %s", (_, reviews) => {
    expect(standing(...reviews)).toEqual([]);
  });

  test("a later comment or unfinished review does not undo an approval", () => {
    expect(standing(["peer", "APPROVED"], ["peer", "COMMENTED"], ["peer", "PENDING"])).toEqual(["peer"]);
  });

  test("approving twice counts once, also after asking for changes", () => {
    expect(standing(["peer", "CHANGES_REQUESTED"], ["peer", "APPROVED"], ["peer", "APPROVED"])).toEqual(["peer"]);
  });
});

describe("who may approve", () => {
  test("low and medium ask for nobody, unless medium is given a count", () => {
    expect(verdict({ level: "low" }).state).toBe("not-required");
    expect(verdict({ level: "medium" }).state).toBe("not-required");
    expect(verdict({ level: "medium", rules: { medium: { count: 1, from: [] } } }).state).toBe("waiting");
  });

  test("the configured list comes before code owners, in any letter case", () => {
    const setup = { rules: high(["@Senior"]), codeOwners: "* @owner" };
    expect(verdict({ ...setup, approved: ["owner"] })).toMatchObject({
      state: "waiting",
      shortfalls: [{ approvers: { source: "configuration", names: ["Senior"] } }],
      notes: [expect.stringContaining("`owner`")],
    });
    expect(verdict({ ...setup, approved: ["senior"] })).toMatchObject({ state: "approved", approvedBy: ["senior"] });
  });

  test.each([[[]], [["@author"]]])("critical falls back to the list for high when its owners are %j", (owners) => {
    const [approvers] = awaited({ level: "critical", decisionOwners: owners, rules: high(["@senior"]) });
    expect(approvers).toMatchObject({ source: "configuration", names: ["senior"] });
  });

  test("decision owners join the list at critical only", () => {
    const rules = { ...high(["@senior"]), critical: { count: 1, from: ["@senior"] } };
    const setup = { rules, decisionOwners: ["@architect"], approved: ["architect"] };
    expect(verdict(setup).state).toBe("waiting");
    expect(verdict({ ...setup, level: "critical" }).state).toBe("approved");
    expect(awaited({ level: "critical", decisionOwners: ["@architect"] })[0].source).toBe("decision-owners");
  });

  test("only the owners of the files that set the level count", () => {
    expect(verdict({ codeOwners: "src/tax.ts @owner\nsrc/banner.ts @peer", approved: ["peer"] })).toMatchObject({
      state: "waiting",
      shortfalls: [{ approvers: { source: "code-owners", names: ["owner"], files: ["src/tax.ts"] } }],
    });
  });

  test("a finding's causes set the level too", () => {
    const report = {
      symbols: [],
      findings: [
        { level: "high", causes: ["db/1.sql"], owners: [] },
        { level: "medium", causes: ["a"], owners: ["@peer"] },
      ],
    };
    expect(awaited({ codeOwners: "* @peer\ndb/ @owner", report })[0].names).toEqual(["owner"]);
  });

  test("a finding's owners come first when it sets the level", () => {
    const report = { findings: [{ level: "high", causes: [], owners: ["@owner"] }] };
    const [approvers] = awaited({ codeOwners: "* @peer", rules: { high: { count: 1, from: ["@peer"] } }, report });
    expect(approvers).toMatchObject({ source: "finding-owners", names: ["owner"] });
  });

  test("moving a file or a symbol does not take it from its owners", () => {
    const codeOwners = "* @peer\nold/ @owner";
    const renamed = { files: [{ path: "src/tax.ts", previousPath: "old/tax.ts" }] };
    expect(awaited({ codeOwners, report: renamed })[0].names).toEqual(["owner"]);
    const symbols = [{ file: "src/tax.ts", previousId: "old/c#/tax.ts#Tax.#rate", level: "high", decisions: [] }];
    const moved = { symbols, files: [{ path: "old/c#/tax.ts" }, { path: "src/tax.ts" }] };
    expect(awaited({ codeOwners, report: moved })[0].names).toEqual(["owner"]);
  });

  test("a team's members count one by one", () => {
    const setup = { rules: high(["@acme/seniors"], 2), teams: { "acme/seniors": ["senior", "architect", "author"] } };
    expect(verdict({ ...setup, approved: ["senior", "peer"] })).toMatchObject({
      state: "waiting",
      shortfalls: [{ missing: 1 }],
    });
    expect(verdict({ ...setup, approved: ["senior", "architect"] }).state).toBe("approved");
  });

  test("a configured team that cannot be read keeps the gate shut and names the token", () => {
    const setup = { rules: high(["@acme/seniors"]), teams: { "acme/seniors": "hidden" }, approved: ["peer"] };
    expect(verdict(setup).state).toBe("waiting");
    expect(verdict(setup).notes[0]).toMatch(/`acme\/seniors`.*`team-token`.*Members: read/);
  });

  test("such a team in CODEOWNERS alone falls back to write access", () => {
    const setup = { codeOwners: "* @acme/core @owner", teams: { "acme/core": "hidden" }, approved: ["peer"] };
    expect(verdict(setup)).toMatchObject({
      state: "approved",
      notes: [expect.stringContaining("anyone with write access")],
    });
    expect(verdict({ ...setup, rules: { critical: { count: 1, from: ["@acme/core"] } } }).state).toBe("waiting");
  });

  test("a team whose lookup failed falls back to nobody", () => {
    expect(verdict({ codeOwners: "* @acme/core", approved: ["peer"] }).state).toBe("waiting");
  });
});

describe("when several things set the level", () => {
  const finding = (owners, cause = "a", level = "high") => ({ level, causes: [cause], owners });
  const found = (...findings) => ({ report: { symbols: [], findings } });
  const waitsFor = (setup, ...approved) => awaited({ ...setup, approved }).map(({ names }) => names.join());

  test.each([
    ["another finding's owners", found(finding(["@owner"]), finding(["@senior"]))],
    ["a finding without owners", { ...found(finding(["@owner"]), finding([])), rules: high(["@senior"]) }],
    ["a score", { report: { findings: [finding(["@owner"])] }, codeOwners: "a @peer\nsrc/ @senior" }],
    [
      "the fallback for owners who wrote the change",
      { ...found(finding(["@owner"]), finding(["@author"], "b")), codeOwners: "a @peer\nb @senior" },
    ],
  ])("a finding's owner does not approve for %s", (_, setup) => {
    expect(waitsFor(setup)).toEqual(["owner", "senior"]);
    expect(waitsFor(setup, "owner", "peer")).toEqual(["senior"]);
    expect(waitsFor(setup, "senior")).toEqual(["owner"]);
    expect(verdict({ ...setup, approved: ["owner", "senior"] })).toMatchObject({ state: "approved", quorum: 2 });
  });

  test("one person can approve for each set that they are in, and is asked once", () => {
    const setup = found(finding([]), finding(["@Owner", "@peer"]), finding(["@owner"]), finding(["@peer", "@owner"]));
    expect(waitsFor(setup)).toEqual(["owner"]);
    expect(verdict({ ...setup, approved: ["owner"] })).toMatchObject({ state: "approved", quorum: 1 });
  });

  test("each set gives the level's count, or all that it has", () => {
    const setup = { ...found(finding(["@owner"]), finding([])), rules: high([], 2) };
    expect(verdict({ ...setup, approved: ["owner"] }).shortfalls).toMatchObject([
      { approvers: { source: "write-access" }, missing: 1 },
    ]);
    expect(verdict({ ...setup, approved: ["owner", "peer"] }).state).toBe("approved");
  });

  test("an approval is spare only if every set can do without it", () => {
    const setup = found(finding(["@owner", "@peer"]), finding(["@senior", "@architect"]));
    const quorum = (...approved) => verdict({ ...setup, approved }).quorum;
    expect([quorum("owner", "peer", "senior"), quorum("owner", "peer", "senior", "architect")]).toEqual([3, 3]);
  });
});

test("a CODEOWNERS that was not read holds only the changes that its owners would approve", () => {
  const setup = { codeOwners: { unread: "It is not text." }, approved: ["senior"] };
  expect(verdict(setup)).toMatchObject({ state: "waiting", notes: expect.arrayContaining(["It is not text."]) });
  expect(verdict({ ...setup, rules: high(["@senior"]) })).toMatchObject({ state: "approved", notes: [] });
  expect(verdict({ ...setup, level: "low" })).toMatchObject({ state: "not-required", notes: [] });
});

describe("the gate never deadlocks", () => {
  test.each([
    ["the author is the only code owner", { codeOwners: "* @author" }],
    ["the author is the only one configured", { rules: high(["@author"]) }],
    ["the author is a team's only member", { rules: high(["@acme/one"]), teams: { "acme/one": ["author"] } }],
    ["the only one configured has lost access", { rules: high(["@gone"]), readers: ["gone"] }],
    ["the only code owner is an address", { codeOwners: "* someone@example.com" }],
  ])("write access suffices when %s", (_, setup) => {
    expect(verdict(setup)).toMatchObject({ state: "waiting", shortfalls: [{ approvers: { source: "write-access" } }] });
    expect(verdict({ ...setup, approved: ["peer"] }).state).toBe("approved");
  });

  test("it asks for no more approvals than there are people", () => {
    expect(verdict({ rules: high(["@senior", "@author"], 3), approved: ["senior"] })).toMatchObject({
      state: "approved",
      notes: [expect.stringContaining("only 1 person")],
    });
  });

  test("a solo maintainer passes, but only when GitHub confirms it", () => {
    expect(verdict({ writers: ["author"] })).toMatchObject({
      state: "not-required",
      notes: [expect.stringContaining("only person with write access")],
    });
    expect(verdict({ writers: ["author"], accessComplete: false }).state).toBe("waiting");
    expect(verdict({ writers: [] }).state).toBe("waiting");
    expect(verdict({ writers: ["owner"] }).state).toBe("waiting");
  });
});

describe("the review of decisions", () => {
  test("waits for an owner, whoever opened the gate", () => {
    const setup = { decisionOwners: ["@architect"] };
    expect(verdict({ ...setup, approved: ["peer"] })).toMatchObject({
      state: "approved",
      adrReviewPending: true,
      notes: [expect.stringContaining("`architect`")],
    });
    expect(verdict({ ...setup, approved: ["architect"] }).adrReviewPending).toBe(false);
  });

  test("without another owner, takes whoever may approve at this level or at high", () => {
    const rules = { ...high(["@senior"]), critical: { count: 1, from: ["@architect"] } };
    const setup = { level: "critical", decisionOwners: ["@author"], rules };
    const pending = (login) => verdict({ ...setup, approved: [login] }).adrReviewPending;
    expect(["peer", "senior", "architect"].map(pending)).toEqual([true, false, false]);
  });

  test("the owners of a violated decision are asked", () => {
    const findings = [{ check: "decision-violated", level: "medium", causes: [], owners: ["@architect"] }];
    const pending = (login) => verdict({ report: { adrReviewNeeded: true, findings }, approved: [login] });
    expect(pending("peer")).toMatchObject({ adrReviewPending: true, notes: [expect.stringContaining("`architect`")] });
    expect(pending("architect").adrReviewPending).toBe(false);
  });

  test("an edited record's owners are asked too", () => {
    const report = { adrReviewNeeded: true, records: [{ owners: ["@architect"] }] };
    expect(verdict({ level: "low", report, approved: ["peer"] }).adrReviewPending).toBe(true);
  });
});

test.each([
  ["their own change", ["author"], { state: "not-required" }],
  ["someone else's change, seen", ["owner"], { state: "waiting", shortfalls: [{ missing: 1 }] }],
  ["someone else's change, hidden", [], { state: "waiting", shortfalls: [{ missing: 1 }] }],
  ["a second writer in sight", ["author", "peer"], { state: "waiting", shortfalls: [{ missing: 2 }] }],
])("`sole-maintainer` with two approvals configured and %s", (_, writers, expected) => {
  expect(verdict({ soleMaintainer: true, accessComplete: false, writers, rules: high([], 2) })).toMatchObject(expected);
});

test("the only writer must approve what they asked Copilot for, and may", () => {
  const alone = { requesters: ["owner"], writers: ["owner"] };
  expect(verdict(alone).state).toBe("waiting");
  expect(verdict({ ...alone, approved: ["owner"] }).state).toBe("approved");
});
