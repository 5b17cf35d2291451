import { expect, test } from "vitest";
import { reportOn } from "../support/report.js";

const PROJECT = {
  "package.json": '{"workspaces": ["db"]}',
  "db/package.json": '{"name": "@shop/db", "main": "rows.ts"}',
  "db/rows.ts": "export function rows() {}\n",
  "go.mod": "module example.com/m\n",
  "Cargo.toml": '[package]\nname = "m"\n',
};

test.each([
  ["lodash", "a.ts", "import get from 'lodash/get';", true],
  ["lodash", "a.ts", "import get from 'lodash.get';", false],
  ["@aws-sdk/*", "a.ts", "import { S3 } from '@aws-sdk/client-s3';", true],
  ["crypto", "a.ts", "import { hash } from 'node:crypto';", true],
  ["crypto", "a.ts", "crypto.randomUUID();", false],
  ["@shop/db", "a.ts", "import { rows } from '@shop/db';", true],
  ["@shop/db", "db/a.ts", "import { rows } from '@shop/db';", false],
  ["PyYAML", "a.py", "import yaml", true],
  ["requests", "a.py", "from requests import *", true],
  ["requests", "a.py", "import requests_mock", false],
  ["os.system", "a.py", "import os\nos.system(1)", true],
  ["os.system", "a.py", "import os\nos.getcwd()", false],
  ["github.com/lib/pq", "a.go", 'package m\nimport _ "github.com/lib/pq/oid"', true],
  ["log", "a.go", 'package m\nimport "log"', true],
  ["log", "a.go", 'package m\nimport "log/slog"', false],
  ["org.joda.time", "A.java", "import org.joda.time.*;\nclass A {}", true],
  ["org.joda.time", "A.java", "class A { Object a = org.joda.time.DateTime.now(); }", true],
  ["java.util.Date", "A.java", "import java.util.Date;\nclass A {}", true],
  ["java.util.Date", "A.java", "import java.util.*;\nclass A {}", false],
  ["Newtonsoft.Json", "A.cs", "using Newtonsoft.Json.Linq;\nclass A {}", true],
  ["Newtonsoft.Json", "A.cs", "using System.Text.Json;\nclass A {}", false],
  ["serde-json", "src/lib.rs", "use serde_json::Value;", true],
  ["serde_json", "src/lib.rs", "fn a() { serde_json::to_string(&1); }", true],
  ["serde", "src/lib.rs", "use serde_json::Value;", false],
  ["log", "src/lib.rs", "mod log {}\nfn a() { log::made!(); }", false],
])("package:%s in %s: %j breaks it: %s", async (name, path, code, breaks) => {
  const record = `---\nconstraints:\n  - neverUses: ["package:${name}"]\n---\n# Libraries\n`;
  const { findings } = await reportOn({ ...PROJECT, "docs/adr/0001-libraries.md": record }, { [path]: `${code}\n` });
  expect(findings.filter(({ rule }) => rule === "never-uses")).toHaveLength(breaks ? 1 : 0);
});
