import { expect, test } from "vitest";
import { php } from "../../../src/languages/php/language.js";

const frontend = await php.load();

test("the outline has the calls of an anonymous class, with their chains, closures and literals", () => {
  const text = `<?php return new class extends Migration {
    public function up(): void {
      \\Schema::table('users', function (Blueprint $table) {
        $table->string("mail_$kind", length: 80)->nullable(FALSE);
        $table->dropColumn(['a', 'b' . 'c']);
      });
    }
  };`;
  const string = (...parts) => ({ kind: "text", parts });
  const table = { kind: "name", name: "table" };
  const column = { name: "string", receiver: table, positional: [string("mail_", { name: "kind" })] };
  const chain = { name: "nullable", receiver: column, positional: [{ name: "false" }] };
  const drop = { name: "dropColumn", positional: [{ items: [string("a"), string(string("b"), string("c"))] }] };
  const closure = { kind: "function", parameters: ["table"], body: [{ items: [chain, drop] }] };
  const call = { name: "table", receiver: { name: "Schema" }, positional: [string("users"), closure] };
  const anonymousClass = frontend.outline(text, "m.php").items[1];
  expect(anonymousClass.items).toMatchObject([{ name: "Migration" }, { name: "up", value: { body: [call] } }]);
});

test("the control flow has conditions, calls, attributes and exits", () => {
  const text = `<?php class A { #[Auth\\IsGranted('ADMIN')] function f(#[CurrentUser] $user) {
    $this->authorize('edit');
    if (!$user || $user?->banned()) { throw new Denied(); } elseif ($late) { Gate::deny(); }
  } }`;
  const { arms, calls, annotations, exits } = frontend.controlFlow(text, "a.php");
  const at = ({ start, end }) => text.slice(start, end);
  expect(arms.filter(({ negated }) => !negated).map(({ tests }) => tests.map(at))).toEqual([
    ["!$user", "$user?->banned()"],
    ["$late"],
  ]);
  expect(calls.map(({ callee, discarded }) => [at(callee), discarded])).toEqual([
    ["$this->authorize", true],
    ["$user?->banned", false],
    ["Gate::deny", true],
  ]);
  expect(annotations.map((it) => [it.name, it.arguments.map(at)])).toEqual([["IsGranted", ["'ADMIN'"]]]);
  expect(exits.map(at)).toEqual(["throw new Denied()"]);
});
