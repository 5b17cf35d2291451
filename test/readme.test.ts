import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { faultline, PROJECT_ROOT } from "./support/bundle.js";

const read = (path: string) => readFileSync(join(PROJECT_ROOT, path), "utf8");

test("the README shows the demo's real comment and the workflow that is linted", () => {
  const [aboveTheFolds] = faultline(PROJECT_ROOT, ["demo", "--format", "markdown"]).stdout.split("\n<details>");
  expect(read("README.md").replace(/^> ?/gm, "")).toContain(aboveTheFolds.trim());
  expect(read("README.md")).toContain(read("docs/workflows/faultline.yml"));
});

test("every link in the manual leads to a file and a heading that exist", () => {
  const pages = [
    "README.md",
    ...readdirSync(join(PROJECT_ROOT, "docs"), { recursive: true, encoding: "utf8" })
      .filter((name) => name.endsWith(".md"))
      .map((name) => `docs/${name}`),
  ];
  const anchorsOf = (page: string) =>
    [...read(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  const dead = pages.flatMap((page) =>
    [
      ...read(page)
        .replace(/```.*?```|`[^`\n]*`/gs, "")
        .matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g),
    ]
      .filter(([, path, anchor]) => {
        const target = path ? join(dirname(page), path) : page;
        return (
          !existsSync(join(PROJECT_ROOT, target)) || (anchor && !anchorsOf(target).includes(anchor.replace(/-\d$/, "")))
        );
      })
      .map(([link]) => `${page}: ${link}`),
  );
  expect(dead).toEqual([]);
});
