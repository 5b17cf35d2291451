import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { lastName } from "../../../src/languages/expression.js";
import type { Facts } from "../../../src/languages/facts.js";
import type { Language } from "../../../src/languages/language.js";
import { languageOf } from "../../../src/languages/registry.js";
import { SourceText } from "../../../src/source/source-text.js";

async function readerOf(path: string) {
  const frontend = await (languageOf(path) as Language).load();
  return (text: string, tokens = false): Facts => frontend.extract(text, path, { tokens });
}

const namesIn = ({ references, definitions }: Facts): string[] =>
  references.map(({ kind, target, offset }) => `${kind} ${lastName(target, definitions)} ${offset}`).sort();

const shapeOf = ({ definitions, bindings, wildcards, routing }: Facts) => [
  definitions.map(({ name, kind, start, end, bodyStart }) => [name, kind, start, end, bodyStart]),
  [bindings.length, wildcards.length, routing?.length],
];

const FILLER = "count = count + 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8;";

const java = (...bodies: string[]): string =>
  `class Shop {\n${bodies.map((body, at) => `  /** Does it. */\n  void step${at}() {\n    ${FILLER}\n    ${body}\n  }\n`).join("")}}\n`;

describe("function bodies that are left for later", () => {
  it.each([
    ["go", ".go"],
    ["java", ".java"],
    ["csharp", ".cs"],
    ["rust", ".rs"],
    ["kotlin", ".kt"],
  ])("give the facts of a whole parse in the fixtures of %s", async (language, ending) => {
    const folder = join("fixtures/languages", language);
    const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((path) => path.endsWith(ending));
    const read = await readerOf(`any${ending}`);
    let skipping = 0;
    for (const path of paths) {
      const unmarked = readFileSync(join(folder, path), "utf8").replace(/^\/\/ +\^.*\n/gm, "");
      // Most of their bodies are too short to be worth skipping.
      const text = unmarked.replace(/\{\n([ \t]+)(?=\w)/g, `$&// ${FILLER}\n$1`);
      const [whole, lazy] = [read(text, true), read(text)];
      if (lazy.readMentioning) skipping++;
      expect(shapeOf(lazy), path).toEqual(shapeOf(whole));
      lazy.readMentioning?.("");
      expect(namesIn(lazy), path).toEqual(namesIn(whole));
    }
    expect(skipping).toBeGreaterThan(0);
  });

  it.each([
    ["LF", "\n"],
    ["CRLF", "\r\n"],
  ])("are read only for a name that they hold, with %s", async (_, newline) => {
    const facts = (await readerOf("Shop.java"))(java("pay();", "ship();").replaceAll("\n", newline));
    expect(namesIn(facts).join()).not.toMatch(/pay|ship/);
    facts.readMentioning?.("pay");
    expect(namesIn(facts).join()).toContain("call pay");
    expect(namesIn(facts).join()).not.toContain("ship");
  });

  it("show a syntax error once they are read", async () => {
    const text = java("pay(;");
    const facts = (await readerOf("Shop.java"))(text);
    facts.readMentioning?.("pay");
    expect(facts.unparsed?.[0]?.start).toBeGreaterThan(text.indexOf(FILLER));
  });

  const kotlin = (body: string): string => `class Shop {\n  fun step() {\n    ${FILLER}\n    ${body}\n  }\n}\n`;

  it("are read for an operator, which Kotlin calls without its name", async () => {
    const facts = (await readerOf("Shop.kt"))(kotlin("cart[0]"));
    expect(namesIn(facts).join()).not.toContain("reference get");
    facts.readMentioning?.("get");
    expect(namesIn(facts).join()).toContain("reference get");
  });

  it("make no call certainly unfit once one of Kotlin's has a syntax error", async () => {
    const facts = (await readerOf("Shop.kt"))(kotlin("pay(1)\n    ship(,,"));
    expect(facts.open).toBeUndefined();
    facts.readMentioning?.("pay");
    expect(facts.open).toBe(true);
    expect(facts.definitions[1].signature?.checked).toBe(false);
  });

  it("are read at once when they hold a class", async () => {
    const facts = (await readerOf("Shop.java"))(java("run(new Job() { void pay() {} });"));
    expect(facts.definitions.map(({ name }) => name)).toContain("pay");
  });

  it("count as unread when they turn out to hold one", async () => {
    const text = java('run(new Job(";") { void pay() {} });');
    const facts = (await readerOf("Shop.java"))(text);
    facts.readMentioning?.("pay");
    expect(facts.definitions.map(({ name }) => name)).toEqual(["Shop", "step0"]);
    expect(facts.unparsed?.map(({ start, end }) => text.slice(start, end)).join()).toContain("pay");
  });

  it("are all read when a framework's reader looks into one", async () => {
    const text = java('http.requestMatchers("/admin/**").hasRole("ADMIN");').replace(
      "step0()",
      "chain(HttpSecurity http)",
    );
    const facts = (await readerOf("Shop.java"))(text);
    expect(facts.routing?.map(({ kind }) => kind)).toContain("use");
  });

  it("are those of tests alone in Python, with the facts of a whole parse", async () => {
    const body = (call: string): string => `        ${FILLER}\n        ${FILLER}\n        ${call}\n`;
    const text = [
      "class TestShop:",
      `    def helper(self):\n${body("prepare()")}`,
      `    def test_pay(self):\n        # First.\n${body("pay()")}`,
      `    def test_ship(self):\n${body("ship()")}`,
      `    def test_field(self):\n${body("self.cart = Cart()")}`,
      `    def test_text(self):\n${body('send("""\nto all\n""")')}`,
    ].join("\n");
    const read = await readerOf("test_shop.py");
    const [whole, lazy] = [read(text, true), read(text)];
    expect(shapeOf(lazy)).toEqual(shapeOf(whole));
    expect(namesIn(lazy).join()).not.toMatch(/pay|ship/);
    lazy.readMentioning?.("pay");
    expect(namesIn(lazy).join()).toContain("call pay");
    expect(namesIn(lazy).join()).not.toContain("ship");
    lazy.readMentioning?.("");
    expect(namesIn(lazy)).toEqual(namesIn(whole));
  });

  it("hide no syntax error from a file that is compared later", async () => {
    const frontend = await (languageOf("Shop.java") as Language).load();
    const source = new SourceText(Buffer.from(java("pay(;")), "Shop.java", frontend);
    expect(source.facts.unparsed).toEqual([]);
    source.keepTokens();
    expect(source.facts.unparsed).toHaveLength(1);
  });

  it("lose nothing between strings that look like the ends of a comment", async () => {
    const text = "package shop\n\nvar from = `\n/**\n`\n\nfunc pay() {}\n\nvar to = `\n*/\n`\n";
    const { definitions } = (await readerOf("shop.go"))(text);
    expect(definitions.map(({ name }) => name)).toEqual(["from", "pay", "to"]);
  });

  it("are not guessed inside a string", async () => {
    const text = `package shop\n\nvar sample =\n\`\nfunc pay() {\n\t${FILLER}\n}\n\`\n\nfunc ship() {\n\t${FILLER}\n\tsend()\n}\n`;
    const facts = (await readerOf("shop.go"))(text);
    expect(facts.readMentioning).toBeUndefined();
    expect(namesIn(facts).join()).toContain("call send");
  });
});
