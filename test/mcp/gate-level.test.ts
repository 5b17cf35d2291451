import { describe, expect, test } from "vitest";
import { impactOfTarget } from "../../src/analysis/queries/impact.js";
import { Workspace } from "../../src/analysis/queries/workspace.js";
import { Repository } from "../../src/git/repository.js";
import { toolNamed } from "../../src/mcp/tools.js";
import { renderImpact } from "../../src/render/terminal/impact.js";
import { TestRepository } from "../support/repository.js";

const code = (name: string, value = 1) => `export function ${name}() {\n  return ${value};\n}\n`;
const record = (title: string, front = "") =>
  `---\nstatus: accepted\n${front}\n---\n# ${title}\n\n## Decision\n\n${"Invoices are cached for a day. ".repeat(100)}\n`;

const FILES = {
  ".github/faultline.yml": `rules:
  - { paths: ["pay/**", "db/**"], level: critical, reason: Moves money }
  - { symbols: [post], level: high }
checks:
  path-rule: { exclude: ["pay/samples/**"] }
  unknown-callers: off
`,
  "pay/charge.ts": code("charge"),
  "pay/samples/fake.ts": code("fake"),
  "src/ledger.ts": code("post") + code("list"),
  "src/keys.ts": code("sign"),
  "src/job.lua": "return 1\n",
  "db/pool.ini": "size = 1\n",
  "test/a.test.ts": 'test("a", () => 1);\n',
  "docs/adr/0100-keys.md": record("Keys", "severity: critical\npaths: [src/keys.ts]"),
  ...Object.fromEntries(Array.from({ length: 20 }, (_, n) => [`docs/adr/00${n + 10}-a.md`, record(`Cache ${n}`)])),
};

const repository = new TestRepository(FILES);
repository.commit("fix: the pool loses rows", { "db/pool.ini": "size = 2\n" });
repository.branch("topic");
const workspace = new Workspace(await Repository.open(repository.dir), undefined);
const call = (name: string, args = {}) => toolNamed(name).call(workspace, args);

async function reviewAfter(path: string) {
  const before = path === "db/pool.ini" ? "size = 2\n" : FILES[path];
  repository.write({ [path]: `${before.replace(/\d/, "7")}\n` });
  return call("review_changes", { base_branch: "main" }).finally(() => repository.write({ [path]: before }));
}

test.each([
  ["charge", "pay/charge.ts", "critical"],
  ["fake", "pay/samples/fake.ts", "low"],
  ["post", "src/ledger.ts", "high"],
  ["sign", "src/keys.ts", "critical"],
  ["src/job.lua", "src/job.lua", "low"],
  [".github/faultline.yml", ".github/faultline.yml", "high"],
  ["db/pool.ini", "db/pool.ini", "critical"],
])("the gate level of %s is the level that editing it gets", async (function_name, path, level) => {
  expect(await call("assess_risk", { function_name })).toMatchObject({ risk_level: "low", gate_level: level });
  expect(await reviewAfter(path)).toMatchObject({ level });
});

test("a file's gate level is its strictest symbol's", async () => {
  expect(await call("analyze_file_impact", { file_path: "src/ledger.ts" })).toMatchObject({
    functions: [
      { name: "list", gate_level: "low" },
      { name: "post", gate_level: "high" },
    ],
    risk_assessment: { gate_level: "high" },
  });
});

test("review_changes names the finding and its place", async () => {
  expect(await reviewAfter("pay/charge.ts")).toMatchObject({
    summary: "Critical risk: Moves money (score 0/100)",
    findings: [{ check: "path-rule", level: "critical", file: "pay/charge.ts" }],
    total: 1,
  });
});

describe("a file that is not source", () => {
  test("has its past fixes, and unknown callers", async () => {
    expect(await call("assess_risk", { function_name: "db/pool.ini" })).toMatchObject({
      unknown: ["blastRadius"],
      factors: ["Callers unknown (+0).", "No governing decisions (+0).", "1 past issue (+0)."],
      historical_issues: [{ solution: "fix: the pool loses rows" }],
    });
  });

  test("is shown to a person under the gate's level", async () => {
    const text = renderImpact(await impactOfTarget(await workspace.now(), "db/pool.ini"));
    expect(text).toMatch(/^Critical risk to change db\/pool.ini: Moves money \(score 0\/100\)\n.*the pool loses/s);
    expect(text).not.toContain("no test found");
  });
});

test("a test file has an answer too", async () => {
  expect(await call("assess_risk", { function_name: "test/a.test.ts" })).toMatchObject({ gate_level: "low" });
});

test("free text gets the best few decisions in short, and the true total", async () => {
  const result = await call("find_decisions", { target: "cached invoices" });
  expect(result).toMatchObject({ total: 21, next_offset: 5 });
  expect(JSON.stringify(result).length).toBeLessThan(5000);
});
