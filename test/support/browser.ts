import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { afterAll, afterEach, describe, expect } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

const executablePath = NAMES.flatMap((name) =>
  (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, name)),
).find(existsSync);

let browser: Promise<Browser> | undefined;
const visits: Visit[] = [];

export interface Visit {
  page: Page;
  /** Script errors, policy violations, dialogs and attempted requests. A test fails if it leaves any. */
  problems: string[];
}

afterEach(async () => {
  const finished = visits.splice(0);
  for (const { page } of finished) await page.context().close();
  expect(finished.flatMap(({ problems }) => problems)).toEqual([]);
});

afterAll(async () => {
  await (await browser)?.close();
});

/** A suite that needs Chromium. Without it the suite is skipped, except in CI, where it fails. */
export function describeInBrowser(name: string, suite: () => void) {
  const skipped = !executablePath && !process.env.CI;
  if (skipped) process.stderr.write(`Skipping "${name}": Chromium is not on the PATH.\n`);
  describe.skipIf(skipped)(name, suite);
}

/** Shows the HTML in a tab that reaches no network. */
export async function visit(html: string, options: BrowserContextOptions = {}): Promise<Visit> {
  if (!executablePath) throw new Error(`Browser tests need one of these on the PATH: ${NAMES.join(", ")}.`);
  browser ??= chromium.launch({ executablePath, args: FLAGS });
  const page = await (await browser).newPage(options);
  const problems: string[] = [];
  visits.push({ page, problems });
  page.on("pageerror", (error) => problems.push(`error: ${error.message}`));
  page.on("console", (message) => message.type() === "error" && problems.push(`console: ${message.text()}`));
  page.on("dialog", (dialog) => {
    problems.push(`dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  await page.route("**/*", (route) => {
    problems.push(`request: ${route.request().url()}`);
    return route.abort();
  });
  await page.setContent(html);
  return { page, problems };
}
