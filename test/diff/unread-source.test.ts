import { expect, test } from "vitest";
import { reportOn } from "../support/report.js";

const levelOfEdit = async (path: string, before: string | Buffer, after: string | Buffer) =>
  (await reportOn({ [path]: before }, { [path]: after })).level;

test.each([
  ["bin/deploy", "#!/bin/sh\nexit 1\n"],
  ["bin/config", "#!/bin/sh\nexit 1\n"],
  ["scripts/deploy.sh", "exit 1\n"],
  ["bin/RELEASE", "#!/bin/sh\nexit 1\n"],
  ["boot/start.S", "mov r0, 1\n"],
  ["src/parse.y", "e: NUM { $$ = 1; };\n"],
  ["src/config.h.in", "#define MAX 1\n"],
  ["src/main.neverheardof", "limit := 1\n"],
  ["src/OrderSpec.scala", "class OrderSpec { def ok() = 1 }\n"],
  ["lib/e2e/seal.ex", "@rounds 1\n"],
  ["src/vendor/Pay.scala", "val fee = 1\n"],
  ["mail/receipt.hbs", "{{ total1 }}\n"],
  ["templates/a.html", "{% if user.level > 1 %}<p>x</p>{% endif %}\n"],
  ["templates/a.html", "<script>retry(1)</script>\n"],
  ["Pages/Admin.cshtml", "@if (User.Level > 1) { <p>x</p> }\n"],
  ["views/a.html.erb", "<%= price * 1 %>\n"],
])("an edit of the code in %s asks for a look", async (path, text) => {
  expect(await levelOfEdit(path, text, text.replace("1", "2"))).toBe("medium");
});

test.each([
  ["templates/a.html", '{% if user %}<h1>{% trans "Step 1 - if you like" %}</h1>{% endif %}\n'],
  ["src/OrderSpec.scala", "import org.scalatest.funsuite.AnyFunSuite\nval a = 1\n"],
  ["Pages/Admin.cshtml", "<p>Step 1</p>\n"],
  ["app/src/test/Robot.scala", "val a = 1\n"],
  ["src/vendor/zip.cpp", "// Copyright Zip Ltd\nint a = 1;\n"],
  ["mail/receipt.hbs", "Step 1: {{ total }}\n"],
  ["locale/de.po", 'msgstr "1"\n'],
  ["app.scss", "a { top: 1px }\n"],
  [".env.example", "PORT=1\n"],
  [".husky/pre-commit", "#!/bin/sh\nexit 1\n"],
  [".bundle/config", "JOBS: 1\n"],
  ["deploy/Caddyfile.pre", "max_size 1MB\n"],
  ["config/scanner.ignore", "1\n"],
  ["data/sample.dump", "1\n"],
  ["scripts/lint.sh", "exit 1\n"],
  ["Makefile", "JOBS = 1\n"],
  ["LICENSE-MIT", "1\n"],
  ["config/app.yml", "port: 1\n"],
])("an edit of %s does not", async (path, text) => {
  expect(await levelOfEdit(path, text, text.replace("1", "2"))).toBe("low");
});

test("a dump of the schema is left to the migrations that come with it", async () => {
  const before = { "db/schema.sql": "CREATE VIEW a AS SELECT 1;\n" };
  const dump = { "db/schema.sql": "CREATE VIEW a AS SELECT 1;\nCREATE TABLE b (id int);\n" };
  expect((await reportOn(before, dump)).level).toBe("medium");
  expect((await reportOn(before, { ...dump, "db/migrations/02_b.sql": "CREATE TABLE b (id int);\n" })).level).toBe(
    "low",
  );
});

test("Windows line ends break a script, and are only layout in other source", async () => {
  expect(await levelOfEdit("run", "#!/bin/sh\nexit\n", "#!/bin/sh\r\nexit\r\n")).toBe("medium");
  expect(await levelOfEdit("a.scala", "val a = 1\n", "val a = 1\r\n")).toBe("low");
});

test("bytes of an unknown format are an asset, and a script saved as UTF-16 is not", async () => {
  expect(await levelOfEdit("a.model", Buffer.from([0, 0, 0, 0, 1]), Buffer.from([0, 0, 0, 0, 2]))).toBe("low");
  expect(await levelOfEdit("a.ps1", Buffer.from("exit 1", "utf16le"), Buffer.from("exit 2", "utf16le"))).toBe("medium");
});

test("an unchanged source file that is not text is said to hide callers", async () => {
  const hidden = Buffer.from("from a import f\nf()\n", "utf16le");
  const report = await reportOn({ "a.py": "def f(): 1\n", "b.py": hidden }, { "a.py": "def f(): 2\n" });
  expect(report.notices).toContainEqual(expect.objectContaining({ code: "caller-not-parsed", file: "b.py" }));
});

test.each(["docs/adr/0001-cents.md", "docs/architecture/cents.md", ".decispher/decisions.md"])(
  "%s is not dropped silently when it cannot be read",
  async (path) => {
    const report = await reportOn({ [path]: Buffer.from("# Cents\n", "utf16le") }, { "a.py": "def f(): 2\n" });
    expect(report.notices).toContainEqual(expect.objectContaining({ code: "unreadable-record", file: path }));
    expect(report.symbols[0].unknown).toContain("decisions");
  },
);
