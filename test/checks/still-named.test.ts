import { describe, expect, test } from "vitest";
import { renderMarkdown } from "../../src/render/markdown/comment.js";
import { renderTerminal } from "../../src/render/terminal/report.js";
import { reportOn, symbolIn } from "../support/report.js";

const FEES = "export function lateFee(days: number) {\n  return days * 2;\n}\nexport const GRACE = 2;\n";
const NO_FEE = "export const GRACE = 2;\n";
const PACKAGE = { "package.json": '{ "private": true, "dependencies": { "fees": "1" } }', "src/fees.ts": FEES };
const ALIASED = { ...PACKAGE, "src/loans.ts": 'import { lateFee } from "@lib/fees";\nlateFee(2);\n' };

const TASK = "def send_reminders():\n    return 1\n";
const JOBS = { "desk/tasks.py": TASK, "jobs.yaml": "daily:\n  task: desk.tasks.send_reminders\n" };

const FILTER = "register = template.Library()\n\n@register.filter\ndef cents(n):\n    return n\n";
const DJANGO = { "manage.py": "", "tags.py": FILTER, "templates/loan.html": "{{ fee|cents }}\n" };

const NUXT = {
  "nuxt.config.ts": "export default {};\n",
  "components/Badge.vue": "<template><b /></template>\n",
  "utils/fees.ts": FEES,
  "pages/index.vue": "<template>\n<Badge />\n{{ lateFee(1) }}</template>\n",
};

async function findingsOn(...sides: Parameters<typeof reportOn>) {
  const { findings } = await reportOn(...sides);
  return findings
    .filter(({ rule }) => rule === "still-named")
    .map((f) => `${f.level} ${f.file}:${f.line} ${f.message}`);
}

describe("a possible caller that may break", () => {
  test.each([
    [
      ALIASED,
      { "src/fees.ts": NO_FEE },
      "src/loans.ts:1 `lateFee` is removed, and an import that cannot be followed may still use it.",
    ],
    [
      ALIASED,
      { "src/fees.ts": FEES.replace("number", "number, rate: number") },
      "src/loans.ts:1 `lateFee` has a new signature, and an import that cannot be followed may still use the old one.",
    ],
    [
      { ...PACKAGE, "src/loans.ts": 'import { lateFee } from "./fees";\nfunction half( {\n' },
      { "src/fees.ts": NO_FEE },
      "src/loans.ts:1 `lateFee` is removed, and a file that cannot be parsed may still use it.",
    ],
    [
      {
        ...PACKAGE,
        "src/fees.ts": "export default class Fees { waive() {} }\n",
        "src/loans.ts": 'import Desk from "@lib/fees";\nnew Desk().waive();\n',
      },
      { "src/fees.ts": "export default class Fees {}\n" },
      "src/loans.ts:2 `Fees.waive` is removed, and an import that cannot be followed may still use it.",
    ],
    [
      { "Clock.cs": "class Clock {}\nclass Other {}\n", "Page.razor": "@inject Clock Time\n" },
      { "Clock.cs": "class Other {}\n" },
      "Page.razor:1 `Clock` is removed, and a template may still use it.",
    ],
    [
      JOBS,
      { "desk/tasks.py": TASK.replace("send_", "mail_") },
      "jobs.yaml:2 `send_reminders` is renamed to `mail_reminders`, and a configuration file may still use the old name.",
    ],
    [
      JOBS,
      { "desk/tasks.py": null, "desk/mail.py": TASK },
      "jobs.yaml:2 `send_reminders` moved, and a configuration file may still use its old place.",
    ],
    [
      DJANGO,
      { "tags.py": "register = template.Library()\n" },
      "templates/loan.html:1 `cents` is removed, and a template may still use it.",
    ],
    [
      { ...DJANGO, "views.py": 'PAGE = "loan.html"\n' },
      { "templates/loan.html": null },
      "views.py:1 `loan.html` is removed, and a string may still use it.",
    ],
    [
      NUXT,
      { "components/Badge.vue": null },
      "pages/index.vue:2 `Badge.vue` is removed, and a template may still use it.",
    ],
    [
      NUXT,
      { "utils/fees.ts": NO_FEE },
      "pages/index.vue:3 `lateFee` is removed, and an import that cannot be followed may still use it.",
    ],
  ])("is found at medium: %#", async (before, edits, finding) => {
    expect(await findingsOn(before, edits)).toEqual([`medium ${finding}`]);
  });

  test.each([
    [
      "the configuration follows a rename",
      JOBS,
      { "desk/tasks.py": TASK.replace("send_", "mail_"), "jobs.yaml": "task: desk.tasks.mail_reminders\n" },
    ],
    [
      "the old module passes the name on",
      JOBS,
      { "desk/tasks.py": "from desk.mail import send_reminders\n", "desk/mail.py": TASK },
    ],
    [
      "top-level statements replace the class `Program`",
      { "Program.cs": "class Program { static void Main() {} }\n", "App.razor": "@typeof(Program)\n" },
      { "Program.cs": "Start();\n" },
    ],
    ["a parameter is renamed", ALIASED, { "src/fees.ts": FEES.replaceAll("days", "late") }],
    ["the new parameter is optional", ALIASED, { "src/fees.ts": FEES.replace("number", "number, rate = 2") }],
    ["only the result's type is added", ALIASED, { "src/fees.ts": FEES.replace("number)", "number): number") }],
    [
      "the import is of a declared dependency",
      { ...PACKAGE, "src/loans.ts": 'import { lateFee } from "fees";\n' },
      { "src/fees.ts": NO_FEE },
    ],
    [
      "the change takes the name from elsewhere",
      { ...PACKAGE, "src/loans.ts": 'import { lateFee } from "./fees";\n' },
      { "src/fees.ts": NO_FEE, "src/loans.ts": 'import { lateFee } from "tariffs";\n' },
    ],
  ])("is not reported when %s", async (_, before, edits) => {
    expect(await findingsOn(before, edits)).toEqual([]);
  });
});

test("an edited body shows its possible callers with their lines, and stays low", async () => {
  const report = await reportOn(JOBS, { "desk/tasks.py": TASK.replace("1", "2") });
  expect(report).toMatchObject({ level: "low", score: 0, findings: [] });
  expect(report.symbols[0].possibleUses).toEqual([
    { kind: "configuration", file: "jobs.yaml", line: 2, text: "task: desk.tasks.send_reminders" },
  ]);
  expect(renderMarkdown(report)).toContain("`send_reminders` may be used at `jobs.yaml:2`");
  expect(renderTerminal(report)).toMatch(/send_reminders +modified +1 possible/);
});

describe("scripts, examples and benchmarks", () => {
  const user = (from: string) => `import { lateFee } from "${from}/fees";\nexport const seed = () => lateFee(1);\n`;
  const callersWith = async (files: Record<string, string>) => {
    const report = await reportOn({ ...PACKAGE, ...files }, { "src/fees.ts": FEES.replace("* 2", "* 3") });
    return symbolIn(report, "src/fees.ts#lateFee").callers.map(({ file }) => file);
  };

  test("are no callers", async () => {
    const files = { "scripts/a.ts": user("../src"), "examples/b.ts": user("../src"), "src/scripts/c.ts": user("..") };
    expect(await callersWith(files)).toEqual(["src/scripts/c.ts"]);
  });

  test("count when production code uses them", async () => {
    const files = { "scripts/a.ts": user("../src"), "src/main.ts": 'import { seed } from "../scripts/a";\nseed();\n' };
    expect(await callersWith(files)).toEqual(["scripts/a.ts", "src/main.ts"]);
  });
});
