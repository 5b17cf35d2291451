import { expect, test } from "vitest";
import { forecastFloors } from "../../src/checks/forecast.js";
import { sensitiveCode } from "../../src/checks/sensitive-code/check.js";
import { diffCode } from "../../src/diff/diff-code.js";
import { classifyFiles } from "../../src/diff/files/classify-files.js";
import { SourceCache } from "../../src/source/source-cache.js";
import { changeOf } from "../support/report.js";
import { findingsOn } from "./guards/support.js";

const python = (heading: string, body = "value") => `def ${heading}:\n    return [${body}, 1]\n`;

test.each([
  [
    "accounts.py",
    `import bcrypt\n${python("matches(a)", "bcrypt.checkpw(a)")}`,
    "Edits `matches`, which handles passwords with `bcrypt.checkpw`.",
  ],
  ["accounts.py", python("reset_password()"), "Edits `reset_password`, which handles passwords."],
  ["app/oauth/google.py", python("profile()"), "Edits `profile`, which handles sign-in."],
  ["web.py", python("require_admin()"), "Edits the guard `require_admin`."],
  [
    "web.js",
    "export function gate(req, res, next) { if (!req.user) return res.sendStatus(401); next([0, 1]); }",
    "Edits the guard `gate`.",
  ],
  [
    "web.js",
    "export function greet(res) { res.cookie('a', [0, 1], { httpOnly: true }); }",
    "Edits `greet`, which handles sessions and cookies with `httpOnly`.",
  ],
  ["doctor.py", python("check_directory_permissions()"), undefined],
  ["lexer.py", python("next_token(author)"), undefined],
  ["authors/books.py", python("author_signature()"), undefined],
  ["stats.py", python("count_sessions(session)"), undefined],
  ["views.py", python("bill(request)", "require_admin(request)"), undefined],
  ["LoginForm.tsx", "export const LoginForm = () => <p>{[0, 1]}</p>;", undefined],
  ["tests/test_auth.py", python("test_password()"), undefined],
])("%s: %s", async (path, text, message) => {
  const findings = await findingsOn("sensitive-code", { [path]: text }, [[", 1]", ", 2]"]]);
  expect(findings.map((finding) => finding.message)).toEqual(message ? [message] : []);
});

test("an edit that drops the library is still noticed", async () => {
  const files = { "a.py": python("same(a, b)", "hmac.compare_digest(a, b)") };
  const findings = await findingsOn("sensitive-code", files, [["hmac.compare_digest(a, b)", "a == b"]]);
  expect(findings).toMatchObject([{ level: "medium", file: "a.py", line: 2, symbol: "a.py#same" }]);
});

test("a comment is no edit", async () => {
  const files = { "a.py": python("reset_password()") };
  expect(await findingsOn("sensitive-code", files, [["    return", "    # Why.\n    return"]])).toEqual([]);
});

test("the tools know that any edit of such a symbol is medium", async () => {
  const change = await changeOf({}, { "a.py": python("reset_password()") + python("total()") });
  const sources = new SourceCache();
  const { head: codebase } = (await diffCode(change, await classifyFiles(change, sources), sources)).comparison;
  const floors = codebase
    .file("a.py")
    .entities.map(({ symbol }) =>
      forecastFloors([sensitiveCode], { symbol, kind: "source", codebase, policy: change.policy }),
    );
  expect(floors).toMatchObject([[{ rule: "security", level: "medium" }], []]);
});
