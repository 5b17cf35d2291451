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

  const python = (heading: string, last: string): string =>
    `class Shop:\n    """\n    def example():\n        ${FILLER}\n        ${FILLER}\n    """\n\n    ${heading}:\n        # First.\n        ${FILLER}\n        ${FILLER}\n        ${last}\n`;

  it.each([
    ["def pay(self)", "send()", true],
    ["async def pay(\n        self,\n    ) -> None", "return send()", true],
    ["def pay(self)", "self.cart = send()", false],
    ["def pay(self)", "self.cart    = send()", false],
    ["def pay(self)", "self.größe = send()", false],
    ["def pay(self)", "self.cart, count = send()", false],
    ["def pay(self)", "(\n            self.cart,\n            count,\n        ) = send()", false],
    ["def pay(self)", "with send() as self.cart, other() as rest: pass", false],
    ["def pay(self)", "for at, self.cart in send(): pass", false],
    ["def pay(self)", "for item in self.cart: send(self.cart, to=item)", true],
    ["def pay(self)", "count = 0\n#       count = 1\n        self.cart = send()", false],
    ["def pay(self)", "count = 0\n    \n        self.cart = send()", false],
    ["def get_permissions(self)", "return [IsOwner(send())]", false],
    ["def pay(this)", "this.cart = send()", false],
    ["def pay(self)", "items = self.items\n        items[0] = send()", false],
    ["def pay(self)", "global total\n        total = send()", false],
    ["def pay(self)", "return APIRouter(prefix=send())", false],
    ["def pay(self)", 'send("""\nto all\n""")', false],
  ])("give the facts of a whole parse in Python: %j with %j", async (heading, last, waits) => {
    const read = await readerOf("shop.py");
    const [whole, lazy] = [read(python(heading, last), true), read(python(heading, last))];
    expect(shapeOf(lazy)).toEqual(shapeOf(whole));
    lazy.readMentioning?.("ship");
    expect(namesIn(lazy).join().includes("send")).toBe(!waits);
    lazy.readMentioning?.("send");
    expect(namesIn(lazy).join()).toContain("call send");
    lazy.readMentioning?.("");
    expect(namesIn(lazy)).toEqual(namesIn(whole));
  });

  it.each(["first", "last"])("are read for the %s word of a Python body", async (name) => {
    const facts = (await readerOf("shop.py"))(
      `def pay():\n    first()\n    ${FILLER}\n    ${FILLER}\n    return last\n`,
    );
    expect(namesIn(facts)).toEqual([]);
    facts.readMentioning?.(name);
    expect(namesIn(facts).join()).toContain(name);
  });

  it("are read for the result of a Python function that declares none", async () => {
    const read = await readerOf("shop.py");
    const text = python("def pay(self)", "return Receipt()");
    const resultIn = ({ definitions }: Facts) => definitions[1].signature.returns.options;
    expect(JSON.stringify(resultIn(read(text)))).toContain("Receipt");
    expect(resultIn(read(text))).toEqual(resultIn(read(text, true)));
  });

  it("are read for the class that a Python method makes without naming it", async () => {
    const facts = (await readerOf("shop.py"))(python("@classmethod\n    def open(cls) -> Self", "return cls()"));
    facts.readMentioning?.("Shop");
    expect(namesIn(facts).join()).toContain("call Shop");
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
