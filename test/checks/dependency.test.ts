import { expect, test } from "vitest";
import { stepBetween } from "../../src/checks/dependency/versions.js";
import { renderMarkdown } from "../../src/render/markdown/comment.js";
import { reportOn } from "../support/report.js";

const POM = (version) => `<project><properties><gson.version>${version}</gson.version></properties></project>`;
const GSON = { "A.java": "import com.google.gson.Gson;\nclass A {}\n" };

/** For each ecosystem: its manifest, the text of the declaration in it, and code that imports the package. */
const PROJECTS = {
  npm: ["package.json", '{"dependencies": {\n%}}', '"zod": "^1.2.0"', { "a.ts": "import { z } from 'zod/v4';\n" }],
  pip: ["requirements.txt", "flask\n%\n", "Pillow[x]==1.2.0 # pinned", { "a.py": "from PIL import Image\n" }],
  uv: [
    "pyproject.toml",
    "[project]\ndependencies = [%]\n",
    '"pyyaml>=1.2.0,<9"',
    { "a.py": "def f():\n    import yaml\n    yaml.load()\n" },
  ],
  poetry: ["pyproject.toml", "[tool.poetry.dependencies]\n%\n", 'httpx = "^1.2.0"', { "a.py": "import httpx\n" }],
  go: [
    "go.mod",
    "module app\n%\n",
    "require example.org/log v1.2.0",
    { "a.go": 'package a\nimport "example.org/log/sink"\n' },
  ],
  cargo: [
    "Cargo.toml",
    '[dependencies]\n%\n[package]\nname = "a"\n',
    'serde-json = "1.2.0"',
    { "src/lib.rs": "pub fn f() { serde_json::to_string(1); }\n" },
  ],
  maven: [
    "pom.xml",
    "<project><dependencies>\n%</dependencies></project>",
    "<dependency><groupId>com.google.code.gson</groupId><artifactId>gson</artifactId><version>1.2.0</version></dependency>",
    GSON,
  ],
  gradle: ["build.gradle.kts", "dependencies {\n%\n}\n", 'implementation("com.google.code.gson:gson:1.2.0")', GSON],
  catalog: [
    "gradle/libs.versions.toml",
    "[libraries]\n%\n",
    'gson = { module = "com.google.code.gson:gson", version = "1.2.0" }',
    GSON,
  ],
  nuget: [
    "a.csproj",
    "<Project><ItemGroup>\n%</ItemGroup></Project>",
    '<PackageReference Include="Dapper" Version="1.2.0" />',
    { "A.cs": "using Dapper;\nclass A {}\n" },
  ],
  bundler: ["Gemfile", 'source "x"\n%\n', 'gem "rails", "~> 1.2.0"', {}],
  composer: ["composer.json", '{"require": {\n%}}', '"acme/log": "^1.2.0"', {}],
};

async function findingsFor(before, edits) {
  return (await reportOn(before, edits)).findings.filter(({ check }) => check === "dependency");
}

test.each(Object.entries(PROJECTS))("%s: steps and removal", async (_, [path, frame, entry, code]) => {
  const after = (written) =>
    findingsFor({ ...code, [path]: frame.replace("%", entry) }, { [path]: frame.replace("%", written) });
  const evidence = Object.keys(code).map((file) => ({ file }));
  expect(await after(entry.replace("1.2.0", "2.0.0"))).toMatchObject([
    { rule: "major-upgrade", file: path, line: 2, evidence },
  ]);
  expect(await after(entry.replace("1.2.0", "1.3.0"))).toMatchObject([{ rule: "routine", level: "low" }]);
  expect(await after("")).toMatchObject([
    evidence.length > 0 ? { rule: "still-imported", level: "high", evidence } : { rule: "routine" },
  ]);
});

test.each([
  ["^0.2.0", "^0.3.0", "unstable"],
  ["0.2.1", "0.2.2", "small"],
  ["2.1", "2.0.9", "down"],
  ["==1.4", ">=1.0", "small"],
  [">=1,<2", "<3,>=1", "small"],
  ["2025.1", "2026.1", "small"],
  ["workspace:*", "2.0.0", "small"],
])("%s to %s is %s", (from, to, step) => {
  expect(stepBetween(from, to)).toBe(step);
});

const npm = (dependencies, more = {}) => JSON.stringify({ dependencies, ...more });
const ZOD = {
  "package.json": npm({ zod: "3" }),
  "a.ts": "import { z } from 'zod';\nexport const parse = () => z.string();\n",
};

test("an upgrade names the routes that reach the package, and the comment says it once", async () => {
  const app =
    "import express from 'express';\nimport { parse } from './a';\nconst app = express();\napp.get('/x', () => parse());\n";
  const report = await reportOn({ ...ZOD, "app.ts": app }, { "package.json": npm({ zod: "4" }) });
  expect(report.findings[0].message).toBe("`zod` 3 → 4, imported by 1 file and reached from `GET /x`.");
  expect(renderMarkdown(report)).not.toContain("Dependencies changed");
});

test.each([
  ["git", ZOD, { "package.json": npm({ zod: "github:eve/zod#v3" }) }, "outside-registry"],
  [
    "a development tool",
    { "package.json": npm({}, { devDependencies: { a: "1" } }) },
    { "package.json": npm({}, { devDependencies: { a: "2" } }) },
    "routine",
  ],
  ["a comment that names it", { ...ZOD, "a.ts": "// import 'zod'\n" }, { "package.json": npm({}) }, "routine"],
  [
    "an import in a test",
    { "package.json": ZOD["package.json"], "a.test.ts": ZOD["a.ts"] },
    { "package.json": npm({}) },
    "routine",
  ],
  [
    "a workspace's root",
    { "package.json": npm({ zod: "3" }), "p/package.json": npm({ zod: "3" }), "p/a.ts": ZOD["a.ts"] },
    { "p/package.json": npm({}) },
    "routine",
  ],
  [
    "another package's lock entry",
    ZOD,
    { "package.json": npm({}), "yarn.lock": 'zod@3:\n  version "3.0.0"\n' },
    "may-be-missing",
  ],
  [
    "another build of it",
    { "requirements.txt": "psycopg2\n", "a.py": "import psycopg2\n" },
    { "requirements.txt": "psycopg2-binary\n" },
    "routine",
  ],
  ["broken JSON", ZOD, { "package.json": "{" }, "unreadable"],
  ["broken XML", { "pom.xml": POM(1) }, { "pom.xml": "<project>" }, "unreadable"],
])("%s", async (_, before, edits, rule) => {
  expect(await findingsFor(before, edits)).toMatchObject([{ rule }]);
});

test("a lock file's step inside a range counts, and so does a parent's property", async () => {
  const lock = (version) => ({ "uv.lock": `[[package]]\nname = "httpx"\nversion = "${version}"\n` });
  const project = { "pyproject.toml": '[project]\ndependencies = ["httpx>=1"]\n', ...lock("1.9") };
  expect(await findingsFor(project, lock("2.0"))).toMatchObject([{ message: "`httpx` 1.9 → 2.0." }]);
  const child = PROJECTS.maven[1].replace("%", PROJECTS.maven[2].replace("1.2.0", `\${gson.version}`));
  expect(await findingsFor({ "pom.xml": POM(1), "core/pom.xml": child }, { "pom.xml": POM(2) })).toMatchObject([
    { rule: "major-upgrade" },
  ]);
});

test("a new version of the project itself is no finding", async () => {
  expect(await findingsFor(ZOD, { "package.json": npm({ zod: "3" }, { version: "2.0.0" }) })).toEqual([]);
});

test.each([
  ["a backport of a standard module goes", { "requirements.txt": "" }],
  ["a line is padded without end", { "requirements.txt": `dataclasses==0.8.1\na${" ".repeat(80_000)}b\n` }],
  ["a lock file is too large to read", { "uv.lock": "#".repeat(12_000_000) }],
])("it only informs when %s", async (_, edits) => {
  const { findings } = await reportOn(
    { "requirements.txt": "dataclasses==0.8\n", "a.py": "import dataclasses\n" },
    edits,
  );
  expect(findings).toMatchObject([{ check: "dependency", level: "low" }]);
});

const gems = (...names) => ({
  Gemfile: names.map((name) => `gem "${name}"\n`).join(""),
  "Gemfile.lock": `GEM\n  specs:\n${names.map((name) => `    ${name} (1.0.0)\n`).join("")}`,
});

test.each([
  ["httparty", { "lib/feed.rb": 'require "httparty"\n' }, "still-imported"],
  ["httparty", { "lib/feed.rb": "def feed = HTTParty.get(url)\n" }, "may-be-missing"],
  ["rack-attack", { "config/initializers/rack_attack.rb": "Rack::Attack.enabled = true\n" }, "may-be-missing"],
  ["json", { "lib/feed.rb": 'require "json"\n' }, "may-be-missing"],
  ["oj", { "lib/feed.rb": 'begin\n  require "oj"\nrescue LoadError\nend\n' }, "routine"],
  ["slugger", { "lib/feed.rb": "Slugger.call\n", "lib/slugger.rb": "module Slugger\nend\n" }, "routine"],
  ["redis", { "lib/feed.rb": 'Cache::Redis.new("Redis.new") # Redis.new\n' }, "routine"],
])("the gem %s goes from under %j", async (name, code, rule) => {
  expect(await findingsFor({ ...gems("rake", name), ...code }, gems("rake"))).toMatchObject([{ rule }]);
});

const NAMESPACES = { "guzzlehttp/guzzle": "GuzzleHttp\\", "guzzlehttp/psr7": "GuzzleHttp\\Psr7\\" };
const packages = (...names) => ({
  "composer.json": JSON.stringify({ require: Object.fromEntries(names.map((name) => [name, "^1.0"])) }),
  "composer.lock": JSON.stringify({
    packages: names.map((name) => ({ name, version: "1.0", autoload: { "psr-4": { [NAMESPACES[name] ?? ""]: "" } } })),
  }),
});

test.each([
  ["guzzlehttp/guzzle", "use GuzzleHttp\\Client;", "still-imported"],
  ["guzzlehttp/guzzle", "$client = new \\GuzzleHttp\\Client();", "still-imported"],
  ["guzzlehttp/guzzle", "use GuzzleHttp\\Psr7\\Uri;", "routine"],
  ["guzzlehttp/guzzle", "use App\\GuzzleHttp\\Client;", "routine"],
  ["symfony/yaml", "use Symfony\\Component\\Yaml\\Yaml;", "may-be-missing"],
])("the package %s goes from under %s", async (name, code, rule) => {
  const before = { ...packages(name, "guzzlehttp/psr7"), "src/Feed.php": `<?php\n${code}\n` };
  expect(await findingsFor(before, packages("guzzlehttp/psr7"))).toMatchObject([{ rule }]);
});

test("a step of a Gradle dependency finds Kotlin's imports", async () => {
  const build = (version) => ({
    "build.gradle.kts": `implementation("org.jetbrains.kotlinx:kotlinx-datetime:${version}")`,
  });
  const findings = await findingsFor({ ...build("0.6.0"), "A.kt": "import kotlinx.datetime.Clock\n" }, build("0.7.0"));
  expect(findings).toMatchObject([{ rule: "unstable-upgrade", evidence: [{ file: "A.kt" }] }]);
});

test.each([
  ["test", "routine"],
  ["compile", "major-upgrade"],
])("a step of a version that Maven manages for the scope %s is %s", async (scope, rule) => {
  const listed = (more) =>
    `<dependencies><dependency><groupId>a</groupId><artifactId>b</artifactId>${more}</dependency></dependencies>`;
  const parent = (version) => ({
    "pom.xml": `<project><dependencyManagement>${listed(`<version>${version}</version>`)}</dependencyManagement></project>`,
  });
  const child = { "api/pom.xml": `<project>${listed(`<scope>${scope}</scope>`)}</project>` };
  expect(await findingsFor({ ...parent("4.1"), ...child }, parent("5.0"))).toMatchObject([{ rule }]);
});

test("a new year is no major step of a package that counts them", async () => {
  const findings = await findingsFor(
    { "requirements.txt": "attrs==24.3.0\n" },
    { "requirements.txt": "attrs==25.1.0\n" },
  );
  expect(findings).toMatchObject([{ rule: "routine" }]);
});
