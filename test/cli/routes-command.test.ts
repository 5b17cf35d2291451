import { expect, test } from "vitest";
import { faultline } from "../support/bundle.js";
import { TestRepository } from "../support/repository.js";

test("lists the routes, and names a file of routes that does not parse", () => {
  const { dir } = new TestRepository({
    "app.js": `const express = require("express");
function auth() {}
const router = express.Router();
router.get("/a\\u001b[2J", auth, (req) => {});`,
    "broken.js": 'app.get("/b", (req) => {',
  });
  const { stdout, stderr } = faultline(dir, ["routes"]);
  expect(stdout).toMatch(/^GET +\/a \(in part\) +app\.js:4 +auth$/m);
  expect(stderr).toContain("broken.js");
  expect(JSON.parse(faultline(dir, ["routes", "--format", "json"]).stdout).routes).toMatchObject([
    { method: "GET", partial: true, line: 4, middleware: [{ name: "auth", symbol: "app.js#auth" }] },
  ]);
});
