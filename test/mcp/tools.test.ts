import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { Workspace } from "../../src/analysis/queries/workspace.js";
import { Repository } from "../../src/git/repository.js";
import { toolNamed } from "../../src/mcp/tools.js";
import { UserError } from "../../src/model/errors.js";
import { bundleFolder, faultline, PROJECT_ROOT } from "../support/bundle.js";
import { describeWithProgram } from "../support/programs.js";
import { reportOnRepository, symbolIn } from "../support/report.js";
import { temporaryFolder } from "../support/repository.js";
import { price, shopRepository } from "../support/shop.js";

async function openShop() {
  const repository = shopRepository();
  const workspace = new Workspace(await Repository.open(repository.dir), undefined);
  return { repository, workspace, call: (name: string, args = {}) => toolNamed(name).call(workspace, args) };
}

test("assess_risk gives the score that the report gives once the function is edited", async () => {
  const { repository, call } = await openShop();
  const before = await call("assess_risk", { function_name: "toCents" });
  repository.commit("fix: a fix of the branch's own does not count", { "src/price.ts": price(1000) });
  const { score, level, points } = symbolIn(await reportOnRepository(repository), "src/price.ts#toCents");
  expect(points).toEqual({ blastRadius: 10, decisions: 15, history: 10 });
  expect(before).toMatchObject({ risk_score: score, risk_level: level });
  expect(await call("assess_risk", { function_name: "toCents" })).toEqual(before);
});

test("answers follow an edit, a new file, a deletion and a branch switch, and reuse what did not change", async () => {
  const { repository, workspace, call } = await openShop();
  const callers = async () => {
    const { results } = await call("trace_path", { function_name: "toCents", direction: "inbound", depth: 1 });
    return results.slice(1).map(({ name }) => name);
  };
  const factsOfPrice = async () => (await (await workspace.now()).view.graph()).codebase.file("src/price.ts")?.facts;
  const user = (name: string) => `import { toCents } from "./price";\nexport const ${name} = () => toCents(3);\n`;
  expect(await callers()).toEqual(["total", "tax"]);
  const facts = await factsOfPrice();
  repository.write({ "src/new.ts": user("aaa") });
  expect(await callers()).toEqual(["total", "tax", "aaa"]);
  repository.write({ "src/new.ts": user("bbb") });
  expect(await callers()).toEqual(["total", "tax", "bbb"]);
  repository.commit("Drop the cart", { "src/cart.ts": null });
  expect(await callers()).toEqual(["bbb"]);
  repository.git("checkout", "--quiet", "main");
  expect(await callers()).toEqual(["total", "tax"]);
  expect(await factsOfPrice()).toBe(facts);
});

test("versions of a file that are gone are forgotten once they outgrow their allowance", async () => {
  const { repository, workspace } = await openShop();
  const fourMegabytes = `// ${"x".repeat(996)}\n`.repeat(4000);
  const fileAfterWriting = async (rate: number) => {
    repository.write({ "src/price.ts": price(rate) + fourMegabytes });
    return (await (await workspace.now()).view.graph()).codebase.file("src/price.ts");
  };
  const first = await fileAfterWriting(1);
  for (const rate of [2, 3, 4, 5, 6]) await fileAfterWriting(rate);
  expect((await fileAfterWriting(1)) === first).toBe(false);
});

describe("on one repository", async () => {
  const { repository, call } = await openShop();

  test("a long list comes in pages, with its true total", async () => {
    const args = { function_name: "toCents", limit: 2 };
    expect(await call("analyze_impact", args)).toMatchObject({
      callers: [{ hop: 1 }, { hop: 1 }],
      total: 3,
      next_offset: 2,
    });
    expect(await call("analyze_impact", { ...args, offset: 2 })).toMatchObject({
      callers: [{ name: "checkout" }],
      next_offset: null,
    });
  });

  test("leaving out indirect callers leaves the score alone", async () => {
    expect(await call("analyze_impact", { function_name: "toCents", include_indirect: false })).toMatchObject({
      blast_radius: { total_affected: 2, indirect_callers: 0 },
      risk_assessment: { risk_score: 35 },
    });
  });

  test.each(["toCents", "src/price.ts", "src", "src/price.ts#toCents"])(
    "find_decisions links %s by its scope",
    async (target) => {
      expect(await call("find_decisions", { target })).toMatchObject({ decision_constraints: [{ link: "confirmed" }] });
    },
  );

  test.each([
    ["assess_risk", { function_name: "save" }, /ambiguous.*\n.*src\/cart\.ts#Cart\.save\n.*src\/order\.ts#save/],
    ["assess_risk", { function_name: "toCent" }, /Did you mean src\/price\.ts#toCents\?/],
    ["assess_risk", { functon_name: "tax" }, /Did you mean "function_name"\?/],
    ["trace_path", { function_name: "tax", depth: 99 }, /depth: .*10/],
    ["analyze_file_impact", { file_path: "../elsewhere.ts" }, /outside the repository/],
    ["analyze_file_impact", { file_path: "src/prise.ts" }, /Did you mean "src\/price\.ts"\?/],
    ["find_decisions", { target: "../elsewhere.ts" }, /outside the repository/],
    ["detect_changes", { base_branch: "--output=made" }, /--output=made/],
    ["detect_changes", { base_branch: "main; touch made" }, /main; touch made/],
  ])("%s refuses %j with the cause", async (name, args, message) => {
    const error = await call(name, args).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UserError);
    expect(error.message).toMatch(message);
    expect(existsSync(join(repository.dir, "made"))).toBe(false);
  });
});

const MIXED_CHANGE = { "src/price.ts": price(1000), "src/round.ts": null, "task.ex": "puts 1\n" };

test("every changed symbol can be traced, also a removed one and one in another language", async () => {
  const { repository, call } = await openShop();
  repository.write(MIXED_CHANGE);
  const { impacted_symbols } = await call("detect_changes", { base_branch: "main" });
  const ids = impacted_symbols.map(({ qualified_name }) => qualified_name);
  expect(ids.toSorted()).toEqual(["src/price.ts#toCents", "src/round.ts#round", "task.ex#<file>"]);
  for (const id of ids) {
    const { results } = await call("trace_path", { function_name: id, direction: "inbound" });
    expect(results[0]).toMatchObject({ hop: 0, qualified_name: id });
  }
});

describeWithProgram("jq")("the manual's shell pipeline", () => {
  test("lists the callers of every changed symbol", () => {
    const repository = shopRepository();
    repository.write(MIXED_CHANGE);
    const [, script] =
      /```sh\n(faultline tool detect_changes.*?)```/s.exec(readFileSync(join(PROJECT_ROOT, "docs/tools.md"), "utf8")) ??
      [];
    const bin = temporaryFolder();
    symlinkSync(join(bundleFolder(), "cli.js"), join(bin, "faultline"));
    const env = { PATH: bin + delimiter + process.env.PATH };
    const lines = execFileSync("bash", ["-eo", "pipefail", "-c", script], {
      cwd: repository.dir,
      env,
      encoding: "utf8",
    }).split("\n");
    expect(lines.filter((line) => line.startsWith("0 "))).toEqual([
      "0 src/price.ts#toCents",
      "0 src/round.ts#round",
      "0 task.ex#<file>",
    ]);
    expect(lines).toContain("2 src/order.ts#checkout");
  });
});

test.each(["toCents", "src/cart.ts"])("impact %s is written for a person", async (target) => {
  const { stdout } = faultline(shopRepository().dir, ["impact", target]);
  await expect(stdout).toMatchFileSnapshot(`__snapshots__/impact-${target.replace(/\W/g, "-")}.txt`);
});
