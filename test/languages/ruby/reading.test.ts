import { expect, test } from "vitest";
import type { Span } from "../../../src/languages/facts.js";
import { ruby } from "../../../src/languages/ruby/language.js";

const frontend = await ruby.load();

test("an outline has a call's symbols, keywords, block and heredoc", () => {
  const text = "create_table :users, id: nil do |t|\n  execute(<<~SQL)\n    drop a\n  SQL\nend\n";
  const sql = {
    kind: "call",
    name: "execute",
    positional: [{ kind: "text", parts: [expect.stringContaining("drop a")] }],
  };
  expect(frontend.outline?.(text, "a.rb")).toMatchObject({
    kind: "call",
    name: "create_table",
    positional: [
      { kind: "text", parts: ["users"] },
      { kind: "function", parameters: ["t"], body: [sql] },
    ],
    named: new Map([["id", { kind: "name", name: "null" }]]),
  });
});

test("control flow has modifiers, `or`, and calls without brackets", () => {
  const text = "def show\n  authorize\n  return deny unless admin? && active?\n  owner? or raise Denied\nend\n";
  const flow = frontend.controlFlow?.(text, "a.rb");
  const at = ({ start, end }: Span) => text.slice(start, end);
  expect(flow?.arms.map((arm) => [at(arm), arm.tests.map(at), arm.negated])).toEqual([
    ["return deny", ["admin?", "active?"], true],
    ["raise Denied", ["owner?"], true],
  ]);
  expect(flow?.calls.filter(({ discarded }) => discarded).map(at)).toEqual(["authorize"]);
  expect(flow?.exits.map(({ throws }) => throws)).toEqual([false, true]);
});
