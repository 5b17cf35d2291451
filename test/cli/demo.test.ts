import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { describeInBrowser, visit } from "../support/browser.js";
import { faultline } from "../support/bundle.js";
import { temporaryFolder } from "../support/repository.js";

function demo(format: string, env: Record<string, string> = {}) {
  const { status, stdout, stderr } = faultline(temporaryFolder(), ["demo", "--format", format], env);
  expect(status, stderr).toBe(0);
  return stdout;
}

test("reports on the sample pull request, and leaves nothing behind", async () => {
  const TMPDIR = temporaryFolder();
  await expect(demo("terminal", { TMPDIR })).toMatchFileSnapshot("__snapshots__/demo.txt");
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test("gives the same bytes whatever the user's git settings, time zone and locale", async () => {
  const HOME = temporaryFolder();
  const settings = [
    "[user]\nname = Other\nemail = other@host.test",
    "[init]\ndefaultBranch = trunk\ndefaultObjectFormat = sha256",
    "[commit]\ngpgSign = true",
    "[core]\nautocrlf = true\nabbrev = 12",
    "[color]\nui = always",
    "[diff]\nnoprefix = true",
    "[i18n]\ncommitEncoding = ISO-8859-1",
    "[log]\ndate = relative\nshowSignature = true",
  ];
  writeFileSync(join(HOME, ".gitconfig"), settings.join("\n"));
  const unusual = { HOME, TZ: "Pacific/Kiritimati", LC_ALL: "tr_TR.UTF-8", GIT_DEFAULT_HASH: "sha256", GIT_DIR: HOME };
  const markdown = demo("markdown");
  await expect(markdown).toMatchFileSnapshot("__snapshots__/demo.md");
  expect(demo("markdown", unusual)).toBe(markdown);
});

describeInBrowser("the demo's page", () => {
  test("runs from the bundle, and traces a route through the broken caller", async () => {
    const { page } = await visit(demo("html"));
    await page.getByRole("button", { name: "POST /renewals" }).click();
    expect(await page.locator(".chain code").allInnerTexts()).toEqual(["POST /renewals", "renew", "priceOrder"]);
  });
});
