import { expect, test } from "vitest";
import { reportOn } from "../support/report.js";

const FILES = {
  ".github/workflows/ci.yml": `on: [pull_request]
permissions:
  contents: read
jobs:
  test:
    steps:
      - uses: actions/checkout@v5
      - run: npm test
  ship:
    steps:
      - uses: actions/setup-node@v5
      - run: npm publish
`,
  ".github/workflows/risk.yml": "on:\n  pull_request:\njobs:\n  assess:\n    steps:\n      - uses: acme/faultline@v1\n",
  "infra/main.tf": `resource "aws_db_instance" "main" {
  instance_class      = "small"
  deletion_protection = true
}
resource "aws_s3_bucket" "logs" {
  lifecycle { prevent_destroy = true }
}
resource "aws_s3_bucket_policy" "logs" {}
`,
  Dockerfile: "FROM node:22.1.0 AS app\nUSER node\nRUN npm ci && \\\n  npm test\n",
  "k8s/web.yaml": "apiVersion: apps/v1\nkind: Deployment\nmetadata:\n  name: web\nspec:\n  replicas: 2\n",
  "chart/Chart.yaml": "name: web\n",
  "chart/values.yaml": "image:\n  tag: one\n",
  "chart/templates/web.yaml": "{{- if .Values.on }}\nreplicas: {{ .Values.count }}\n{{- end }}\n",
  ".github/CODEOWNERS": "* @ada\n/billing/ @grace\n",
  "settings.yaml": "colour: red\n",
};
const [CI, RISK, TF] = Object.keys(FILES);
const BOMB = `a0: &a0 [x, x]\n${Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]\n`).join("")}`;

async function findingsFor(path, from, to, more = {}) {
  expect(FILES[path]).toContain(from);
  return (await reportOn(FILES, { [path]: to === null ? null : FILES[path].replace(from, to), ...more })).findings;
}

test.each([
  [CI, ":\n  contents: read", ": write-all", "write-all", 2, "`write-all`"],
  [CI, "[pull_request]", "[pull_request_target]", "pull-request-target", 1, "forks"],
  [CI, "contents: read", "contents: write", "more-access", 3, "gains `contents: write`."],
  [
    CI,
    "npm test",
    `npm test \${{ secrets.KEY }} \${{ secrets.GITHUB_TOKEN }}`,
    "more-access",
    8,
    "gains `secrets.KEY`.",
  ],
  [CI, "npm publish", "npm publish --tag next", "release-edited", 12, "`steps.run` in `ship`"],
  [CI, "jobs:", "jobs: [", "unreadable", expect.any(Number), "not valid YAML"],
  [CI, "jobs:", `${BOMB}jobs:`, "unreadable", expect.any(Number), "without end"],
  [CI, "jobs:", "a: &a [*a]\njobs:", "unreadable", 4, "without end"],
  [RISK, "on", null, "faultline-removed", 1, "no longer runs Faultline"],
  [RISK, "    steps", "    if: false\n    steps", "faultline-removed", 1, "no longer runs Faultline"],
  [RISK, "pull_request", "workflow_dispatch", "faultline-removed", 1, "no longer runs Faultline"],
  [RISK, "pull_request:", "pull_request:\n    paths: [docs]", "release-edited", 3, "`pull_request.paths`"],
  [TF, /resource "aws_db[^}]*\}\n/.exec(FILES[TF])[0], "", "data-removed", 1, "`aws_db_instance.main`"],
  [TF, "protection = true", "protection = false", "protection-off", 3, "`deletion_protection`"],
  [TF, "lifecycle { prevent_destroy = true }", "", "protection-off", 5, "`lifecycle.prevent_destroy`"],
  [TF, "small", "large", "infrastructure", 2, "Changes `instance_class` in `aws_db_instance.main`."],
  [TF, 'resource "aws_s3_bucket_policy" "logs" {}', "", "infrastructure", 8, "Removes `aws_s3_bucket_policy.logs`."],
  [TF, '"small"', "= =", "unreadable", 2, "syntax error"],
  ["Dockerfile", "USER node\n", "", "infrastructure", 1, "Changes `USER`"],
  ["Dockerfile", "22.1.0", "24.0.0", "infrastructure", 1, "from `node:22.1.0` to `node:24.0.0`"],
  ["Dockerfile", "22.1.0", "22.1.3", "image-patch", 1, "`node:22.1.3`"],
  ["k8s/web.yaml", "2", "0", "infrastructure", 6, "Changes `spec.replicas` in `Deployment/web`."],
  ["chart/values.yaml", "one", "two", "infrastructure", 2, "`image.tag`"],
  ["chart/templates/web.yaml", "count", "size", "infrastructure", 2, "`replicas`"],
  [".github/CODEOWNERS", "@grace", "@eve", "code-owners", 2, "`/billing/`"],
])("%s: replacing %j", async (path, from, to, rule, line, words) => {
  expect(await findingsFor(path, from, to)).toMatchObject([
    { rule, file: path, line, message: expect.stringContaining(words) },
  ]);
});

test.each([
  [CI, "setup-node@v5", "setup-node@v6"],
  [CI, "npm test", "npm run check"],
  [CI, "jobs:", "# permissions: write-all\njobs:"],
  [TF, 'instance_class      = "small"', 'instance_class = "small" # for now'],
  ["Dockerfile", "\\\n  npm test", "npm test\n# USER root"],
  ["k8s/web.yaml", "name: web", 'name: "web"'],
  [".github/CODEOWNERS", "* @ada", "# Everything\n*   @ada"],
  ["settings.yaml", "red", "blue"],
])("%s: replacing %j says nothing", async (path, from, to) => {
  expect(await findingsFor(path, from, to)).toEqual([]);
});

test("a resource that moves to another file is no change, and a rename needs a moved block", async () => {
  const [block] = /resource "aws_db[^}]*\}\n/.exec(FILES[TF]);
  expect(await findingsFor(TF, block, "", { "infra/db.tf": block })).toEqual([]);
  const levelsOf = async (more) => (await findingsFor(TF, '"main"', '"primary"', more)).map(({ level }) => level);
  expect(await levelsOf()).toContain("high");
  const moved = "moved {\n  from = aws_db_instance.main\n  to = aws_db_instance.primary\n}\n";
  expect(await levelsOf({ "infra/moved.tf": moved })).not.toContain("high");
});

const ADOPTION = `permissions:\n  statuses: write\n${FILES[RISK]}`;
const NEW = ".github/workflows/new.yml";
const SIGNAL = 'name: Signal\non: [pull_request]\njobs:\n  signal:\n    steps:\n      - run: "true"\n';
const RELAY = FILES[RISK].replace("pull_request:", "workflow_run:\n    workflows: [Signal]");
const MOVED = "moved {\n  from = module.db.aws_db_instance.old\n  to = aws_db_instance.old\n}\n";

test.each([
  ["adopting Faultline", { [NEW]: ADOPTION }, ["faultline-added"]],
  ["the same with another step", { [NEW]: `${ADOPTION}      - run: make\n` }, ["more-access"]],
  ["the same with more access", { [NEW]: ADOPTION.replace("statuses", "contents") }, ["more-access"]],
  ["dropping `permissions`", { [CI]: FILES[CI].replace(/permissions:\n.*\n/, "") }, ["more-access"]],
  ["the setup for forks", { [RISK]: RELAY, [NEW]: SIGNAL }, ["release-edited"]],
  ["the same without its signal", { [RISK]: RELAY }, ["faultline-removed"]],
  ["a resource that leaves its module", { "db/main.tf": null, "moved.tf": MOVED }, ["infrastructure"]],
  ["endless nesting", { "deep.tf": "a {\n".repeat(9000) + "}\n".repeat(9000) }, ["unreadable"]],
])("%s", async (_, edits, rules) => {
  const { findings } = await reportOn({ ...FILES, "db/main.tf": 'resource "aws_db_instance" "old" {}\n' }, edits);
  expect([...new Set(findings.map(({ rule }) => rule))]).toEqual(rules);
});

test.each([
  ["is deleted", { [NEW]: null }, [NEW]],
  ["takes another name", { [NEW]: SIGNAL.replace("Signal", "Ping") }, [NEW]],
  ["leaves pull requests", { [NEW]: SIGNAL.replace("pull_request", "push") }, [NEW]],
  ["loses its relay", { [RISK]: null }, [RISK]],
  [
    "is renamed in the relay too",
    { [NEW]: SIGNAL.replace("Signal", "Ping"), [RISK]: RELAY.replace("Signal", "Ping") },
    [],
  ],
  ["moves to another file", { [NEW]: null, ".github/workflows/ping.yml": SIGNAL }, []],
  ["stays while another workflow goes", { [CI]: null }, []],
])("the signal of the setup for forks %s", async (_, edits, files) => {
  const { findings } = await reportOn({ ...FILES, [RISK]: RELAY, [NEW]: SIGNAL }, edits);
  expect(findings.filter(({ rule }) => rule === "faultline-removed").map(({ file }) => file)).toEqual(files);
});
