import { expect, test } from "vitest";
import { findTextMentions } from "../../src/graph/mentions/text-mentions.js";
import { commitCodebase } from "../support/codebase.js";

const CODE = {
  "desk/fees.py": `def late_fee(): ...
def run(): ...
class Loan:
    def total(self): ...
    def days_late(self): ...
    def due_date(self): ...
class Hold:
    def due_date(self): ...
`,
  "src/main/java/desk/Shelf.java": "package desk;\nclass Shelf { void start() {} int getBookCount() { return 0; } }\n",
  "web/page.js": "function openDrawer() {}\n",
};

async function mentionsOf(id: string, path: string, text: string) {
  const codebase = await (await commitCodebase({ ...CODE, [path]: `\n${text}\n` }))();
  const symbols = codebase.searches.flatMap(({ project }) => project.files.flatMap((file) => file.symbols));
  return findTextMentions(
    codebase,
    symbols.find((symbol) => symbol.id.endsWith(`#${id}`)),
  );
}

test.each([
  ["late_fee", "jobs.yaml", "task: desk.fees.late_fee", "configuration"],
  ["run", "Procfile", "web: serve fees:run", "configuration"],
  ["run", "serverless.yml", "handler: desk/fees.run", "configuration"],
  ["run", "desk/settings.py", 'TASKS = ["desk.fees.run"]', "string"],
  ["late_fee", "mail.j2", "{{ days | late_fee }}", "template"],
  ["Loan.total", "mail.html", "<b>{{ loan.total }}</b>", "template"],
  ["Loan.days_late", "mail.html", "{% if row.days_late %}", "template"],
  ["Shelf", "beans.xml", '<bean class="desk.Shelf"/>', "configuration"],
  ["Shelf.start", "beans.xml", '<bean class="desk.Shelf" init-method="start"/>', "configuration"],
  ["Shelf.getBookCount", "shelf.jsp", "<b>#{it.bookCount}</b>", "template"],
  ["openDrawer", "index.html", '<a onclick="openDrawer()">', "template"],
])("%s may be used by %s: %s", async (id, file, text, kind) => {
  expect(await mentionsOf(id, file, text)).toEqual([{ kind, file, line: 2, text }]);
});

test.each([
  ["a bare word in configuration", "run", "ci.yml", "- run: make"],
  ["a setting's key", "run", "app.properties", "fees.run=true"],
  ["another package's function", "late_fee", "jobs.yaml", "task: other.fees.late_fee"],
  ["a comment", "late_fee", "jobs.yaml", "# desk.fees.late_fee"],
  ["a file's name", "late_fee", "jobs.yaml", "path: desk/fees/late_fee.csv"],
  ["documentation", "late_fee", "docs/api.yaml", "see: desk.fees.late_fee"],
  ["a test's data", "late_fee", "tests/jobs.yaml", "task: desk.fees.late_fee"],
  ["a log message", "run", "desk/log.py", 'log("starting desk.fees.run")'],
  ["prose in a page", "Loan.total", "mail.html", "<p>See loan.total below</p>"],
  ["one common word on any receiver", "Loan.total", "mail.html", "{{ page.total }}"],
  ["a name that two classes have", "Loan.due_date", "mail.html", "{{ row.due_date }}"],
  ["another bean's method", "Shelf.start", "beans.xml", '<bean class="other.Shelf" init-method="start"/>'],
])("%s is no mention", async (_, id, file, text) => {
  expect(await mentionsOf(id, file, text)).toEqual([]);
});
