import type { Browser, BrowserContextOptions, Page } from "playwright-core";
import { afterAll, afterEach, expect } from "vitest";
import { describeWithProgram, findProgram } from "./programs.js";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];

const executablePath = findProgram(...NAMES);

let browser: Promise<Browser> | undefined;
const visits: Visit[] = [];

export interface Visit {
  page: Page;
  /** Script errors, policy violations, dialogs and attempted requests. A test fails if it leaves any. */
  problems: string[];
}

async function leavePages() {
  const finished = visits.splice(0);
  for (const { page } of finished) await page.context().close();
  expect(finished.flatMap(({ problems }) => problems)).toEqual([]);
}

async function closeBrowser() {
  const launched = browser;
  browser = undefined;
  await (await launched)?.close();
}

/** A suite whose tests may call `visit`. It needs Chromium. */
export function describeInBrowser(title: string, suite: () => void) {
  describeWithProgram(...NAMES)(title, () => {
    afterEach(leavePages);
    afterAll(closeBrowser);
    suite();
  });
}

/** Shows the HTML in a tab that reaches no network. */
export async function visit(html: string, options: BrowserContextOptions = {}): Promise<Visit> {
  if (!executablePath) throw new Error(`Browser tests need one of these on the PATH: ${NAMES.join(", ")}.`);
  browser ??= import("playwright-core").then(({ chromium }) => chromium.launch({ executablePath, args: FLAGS }));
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
