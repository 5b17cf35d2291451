import { execFileSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { bundleFolder, PROJECT_ROOT } from "../support/bundle.js";
import { TestRepository, temporaryFolder } from "../support/repository.js";

test("the packed package installs without a network and its command runs", () => {
  const project = new TestRepository();
  cpSync(bundleFolder(), join(project.dir, "dist"), { recursive: true });
  for (const file of ["package.json", "action.yml"]) cpSync(join(PROJECT_ROOT, file), join(project.dir, file));
  const target = temporaryFolder();
  const npm = (cwd: string, ...args: string[]) =>
    execFileSync("npm", [...args, "--offline", "--silent"], { cwd, encoding: "utf8" });
  const tarball = join(project.dir, npm(project.dir, "pack").trim());
  npm(target, "install", "--prefix", target, tarball);
  const demo = execFileSync(join(target, "node_modules/.bin/faultline"), ["demo"], { cwd: target, encoding: "utf8" });
  expect(demo).toContain("High risk: a reference would break (score 50/100)");
});
