import { expect, test } from "vitest";
import { languageOf } from "../../src/languages/registry.js";

test.each([
  ["A.java", "class A { void f() { try { ask(); } catch (SecurityException e) { log(); } } }", "{ log(); }"],
  ["A.cs", "class A { void F() { try { Ask(); } catch (SecurityException e) { Log(); } } }", "{ Log(); }"],
  ["A.kt", "fun f() {\n  try { ask() } catch (e: SecurityException) { log() }\n}\n", "{ log() }"],
  ["a.php", "<?php\ntry { ask(); } catch (SecurityException $e) { note(); }\n", "{ note(); }"],
  ["a.py", "try:\n    ask()\nexcept PermissionError:\n    log()\n", "log()"],
])("in %s, the type that is caught is not read as the branch's refusal", async (path, text, branch) => {
  const frontend = await languageOf(path).load();
  const caught = frontend.controlFlow(text, path).arms.filter(({ catches }) => catches);
  expect(caught.map(({ start, end }) => text.slice(start, end))).toEqual([branch]);
});
