// Pull requests that give one check a great deal to read and to report.
import { files, lines, times } from "./text.js";

const ROUTES_PER_FILE = 10;

/** Holds when the rule, named as `check/rule`, has this many findings. */
const finds = (name, count) => (report) =>
  report.findings.filter(({ check, rule }) => `${check}/${rule}` === name).length === count;

/** A change of one commit: `version(size, isEdited)` writes the edited files, and `shared(size)` the others. */
function edited({ size, shared = () => ({}), version, rule, count = (all) => all }) {
  return {
    size,
    build: (size) => ({
      history: [{ ...shared(size), ...version(size, false) }],
      edit: version(size, true),
      holds: finds(rule, count(size)),
    }),
  };
}

/** Express routers of ten routes each. `route(n)` writes one. */
function routers(size, route) {
  const imports = 'import { Router } from "express";\nimport { requireAdmin } from "./auth";\n';
  return files(size / ROUTES_PER_FILE, (file) => [
    `src/routes${file}.ts`,
    `${imports}export const router = Router();\n${lines(ROUTES_PER_FILE, (n) => route(file * ROUTES_PER_FILE + n))}`,
  ]);
}

function expressApp(size) {
  const count = size / ROUTES_PER_FILE;
  const imports = lines(count, (n) => `import { router as router${n} } from "./routes${n}";`);
  const mounts = lines(count, (n) => `app.use("/api", router${n});`);
  return {
    "package.json": '{ "dependencies": { "express": "^4.0.0" } }\n',
    "src/app.ts": `import express from "express";\n${imports}const app = express();\n${mounts}`,
    "src/auth.ts":
      "export function requireAdmin(req, res, next) {\n  if (!req.user) return res.sendStatus(403);\n  next();\n}\n",
  };
}

const total = (n, body) => `export function total${n}(price: number) {\n${body}  return price;\n}\n`;

export const CHECK_INPUTS = {
  "migration: dropped columns that code names": {
    size: 2000,
    build: (size) => ({
      history: [
        {
          ...files(size, (n) => [`db/migrations/${n + 1}_create.sql`, `CREATE TABLE items${n} (id int, note text);\n`]),
          ...files(size, (n) => [`src/q${n}.ts`, `export const read${n} = () => run("SELECT note FROM items${n}");\n`]),
        },
      ],
      edit: files(size, (n) => [`db/migrations/${size + n + 1}_drop.sql`, `ALTER TABLE items${n} DROP COLUMN note;\n`]),
      holds: finds("migration/drop-column", size),
    }),
  },
  "api-contract: removed routes that clients ask for": edited({
    size: 2000,
    shared: (size) => ({
      ...expressApp(size),
      ...files(size, (n) => [`web/client${n}.ts`, `export const load${n} = () => fetch("/api/items${n}");\n`]),
    }),
    version: (size, isEdited) =>
      routers(size, (n) => `router.get("/${isEdited ? "goods" : "items"}${n}", (req, res) => res.json(${n}));`),
    rule: "api-contract/route-still-used",
  }),
  "api-contract: retyped protobuf fields": edited({
    size: 5000,
    version: (size, isEdited) => ({
      "api/shop.proto": `syntax = "proto3";\n${lines(size, (n) => `message Item${n} {\n  ${isEdited ? "string" : "int32"} id = 1;\n}`)}`,
    }),
    rule: "api-contract/schema-break",
  }),
  "api-contract: removed OpenAPI operations": edited({
    size: 5000,
    version: (size, isEdited) => {
      const operation = (method) => `    ${method}:\n      responses:\n        "200":\n          description: Done`;
      const path = (n) => `  /items${n}:\n${operation("get")}${isEdited ? "" : `\n${operation("delete")}`}`;
      return { "openapi.yaml": `openapi: 3.0.0\ninfo: { title: Shop, version: "1" }\npaths:\n${lines(size, path)}` };
    },
    rule: "api-contract/schema-break",
  }),
  "guard-removed: routes that lose a guard": edited({
    size: 2000,
    shared: expressApp,
    version: (size, isEdited) =>
      routers(
        size,
        (n) => `router.get("/items${n}", ${isEdited ? "" : "requireAdmin, "}(req, res) => res.json(${n}));`,
      ),
    rule: "guard-removed/lost",
  }),
  "sensitive-code: edited password functions": edited({
    size: 2000,
    version: (size, isEdited) =>
      files(size, (n) => [
        `src/account${n}.ts`,
        `import bcrypt from "bcrypt";\nexport function hashPassword${n}(password: string) {\n  return bcrypt.hash(password, ${isEdited ? 4 : 12});\n}\n`,
      ]),
    rule: "sensitive-code/security",
    count: () => 1,
  }),
  "dependency: major upgrades of imported packages": edited({
    size: 2000,
    shared: (size) =>
      files(size, (n) => [`src/use${n}.ts`, `import { run } from "lib${n}";\nexport const use${n} = () => run();\n`]),
    version: (size, isEdited) => {
      const dependencies = files(size, (n) => [`lib${n}`, isEdited ? "^2.0.0" : "^1.0.0"]);
      return { "package.json": JSON.stringify({ dependencies }, null, 2) };
    },
    rule: "dependency/major-upgrade",
  }),
  "deployment: removed Terraform buckets": edited({
    size: 5000,
    version: (size, isEdited) => ({
      "infra/main.tf": lines(
        size,
        (n) => `resource "aws_s3_bucket" "${isEdited ? "new" : "old"}${n}" {\n  bucket = "b${n}"\n}`,
      ),
    }),
    rule: "deployment/data-removed",
  }),
  "deployment: workflows that gain write-all": edited({
    size: 2000,
    version: (size, isEdited) =>
      files(size, (n) => [
        `.github/workflows/job${n}.yml`,
        `on: push\npermissions: ${isEdited ? "write" : "read"}-all\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - run: make test${n}\n`,
      ]),
    rule: "deployment/write-all",
  }),
  "tests-weakened: deleted tests": edited({
    size: 2000,
    shared: (size) => files(size, (n) => [`src/total${n}.ts`, total(n, "")]),
    version: (size, isEdited) =>
      files(size, (n) => {
        const test = (name, price) =>
          `test("${name} ${n}", () => {\n  expect(total${n}(${price})).toBe(${price});\n});\n`;
        const tests = test("keeps a price", 1) + (isEdited ? "" : test("allows a refund", -1));
        return [`test/total${n}.test.ts`, `import { total${n} } from "../src/total${n}";\n${tests}`];
      }),
    rule: "tests-weakened/deleted",
  }),
  "reverted-before: reverts that are undone": {
    size: 2000,
    build(size) {
      const plain = (n) => [`src/total${n}.ts`, total(n, "")];
      const rounded = (n) => [`src/total${n}.ts`, total(n, `  price = Math.round(price * ${n});\n`)];
      return {
        history: [files(size, rounded), ...times(size, (n) => Object.fromEntries([plain(n)]))],
        titles: files(size, (n) => [n + 1, `Revert "Round total ${n}"`]),
        edit: files(size, rounded),
        // The check reads the newest hundred.
        holds: finds("reverted-before/brought-back", Math.min(size, 100)),
      };
    },
  },
  "large-change: added lines": {
    size: 200_000,
    build(size) {
      const steps = (file) => lines(100, (n) => `  price = price * ${file} + ${n};`);
      return {
        history: times(30, (n) => ({ [`src/old${n}.ts`]: total(n, "") })),
        edit: files(size / 100, (n) => [`src/new${n}.ts`, total(n, steps(n))]),
        holds: finds("large-change/added-lines", 1),
      };
    },
  },
  "decision-violated: forbidden uses and lines": {
    size: 2000,
    build(size) {
      const constraints =
        'constraints:\n  - from: ["src/ui/**"]\n    neverUses: ["src/db/**"]\n    neverAdds: ["console"]';
      const record = `---\nstatus: accepted\n${constraints}\n---\n# Keep the layers\n\n## Decision\n\nViews never query.\n`;
      const query = (n) => [`src/db/query${n}.ts`, `export const query${n} = () => ${n};\n`];
      const view = (n, text) => [`src/ui/view${n}.ts`, text];
      const querying = (n) =>
        `import { query${n} } from "../db/query${n}";\nexport const view${n} = () => console.log(query${n}());\n`;
      const views = files(size, (n) => view(n, `export const view${n} = () => ${n};\n`));
      return {
        history: [{ "docs/adr/0001-layers.md": record, ...files(size, query), ...views }],
        edit: files(size, (n) => view(n, querying(n))),
        holds: (report) => ["uses", "adds"].every((kind) => finds(`decision-violated/never-${kind}`, size)(report)),
      };
    },
  },
};
