import { describe, expect, test } from "vitest";
import { php } from "../../../src/languages/php/language.js";
import { modifiedBy, reportOnEdits } from "../../support/edits.js";
import { brokenIn, changesIn, symbolIn } from "../../support/report.js";

const [TAX, CART] = ["src/Money/Tax.php", "src/Web/Cart.php"];

/** A class `Tax` with these members, and a method on another line of another file that uses it. */
const shop = (members: string, use: string, header = "class Tax") => ({
  "composer.json": '{"type": "project", "autoload": {"psr-4": {"Shop\\\\": "src/"}}}',
  [TAX]: `<?php namespace Shop\\Money;\n${header} {\n${members}\n}\n`,
  [CART]: `<?php namespace Shop\\Web; use Shop\\Money\\Tax;\nclass Cart { function total(Tax $tax) {\n${use}\n} }\n`,
});

describe("changed symbols", () => {
  test("each kind of change is told apart", async () => {
    const members = `
      function on($net) { return $net * «20¦21»; }
      function tidy() { return «array("a")¦['a']»; }
      function «round¦nearest»($cents) { return $cents - $cents % 5; }
      «function gone() { return strlen('x'); }¦»
      «¦function fresh($a, $b) { echo $a . $b; }»`;
    const report = await reportOnEdits({
      ...shop(members, "return $tax->«round¦nearest»($tax->on(1)) + cents();"),
      "src/«a¦b».php": "<?php function cents() { return 100 * 3; }",
      "tests/TaxTest.php": "<?php class TaxTest { function testOn() { (new \\Shop\\Money\\Tax())->on(1); } }",
    });
    expect(changesIn(report)).toMatchObject({
      [`${TAX}#Tax.on`]: "modified",
      [`${TAX}#Tax.tidy`]: "cosmetic",
      [`${TAX}#Tax.nearest`]: "renamed",
      [`${TAX}#Tax.gone`]: "removed",
      [`${TAX}#Tax.fresh`]: "added",
      "src/b.php#cents": "moved",
    });
    expect(symbolIn(report, `${TAX}#Tax.on`).callers.map(({ name }) => name)).toEqual(["total"]);
    expect(brokenIn(report)).toEqual([]);
  });

  test.each([
    ["importing a name", "«¦use Lib\\Clock;» function f() { return new «\\Lib\\¦»Clock(); }", ""],
    ["sorting and dropping imports", "«use L\\B; use L\\C; use L\\A;¦use L\\{A, B};» function f(A $a, B $b) {}", ""],
    ["importing a facade", "«¦use Illuminate\\Support\\Facades\\DB;» function f() { «\\¦»DB::commit(); }", ""],
    ["importing another class", "use «Lib¦Other»\\Clock; function f() { return Clock::now(); }", "a.php f"],
    ["naming another namespace", "function f($e) { return $e instanceof \\«Lib¦Other»\\Failure; }", "f"],
    ["swapping an enum's cases", "enum Size { «case S; case L;¦case L; case S;» }", "L S"],
    ["putting a function under a condition", "«if ($old) {} function f() {}¦if ($old) { function f() {} }»", "f"],
  ])("%s", async (_, code, modified) => {
    expect(await modifiedBy({ "src/a.php": `<?php namespace App; ${code}` })).toBe(modified);
  });

  test("a view is reached through the code that renders it, and its indentation is cosmetic", async () => {
    const report = await reportOnEdits({
      "app/Http/Books.php": "<?php class Books { function show() { return view('books.show'); } }",
      "resources/views/books/show.blade.php": "<div>\n«¦  »@include('books.title')\n</div>\n",
      "resources/views/books/title.blade.php": "<h1>«{{ $title }}¦{!! $title !!}»</h1>\n",
    });
    expect(Object.values(changesIn(report)).sort()).toEqual(["cosmetic", "modified"]);
    expect(report.symbols[0].callers.map(({ name }) => name)).toEqual(["show.blade.php", "show"]);
  });
});

describe("broken callers", () => {
  const gone = "«function on($net) { return $net; }¦»";

  test.each([
    ["a removed method", shop(gone, "$tax->on(1);")],
    ["a removed constant", shop("«const RATE = 2;¦»", "return Tax::RATE;")],
    ["a removed case", shop("case Low; «case High;¦»", "return Tax::High;", "enum Tax")],
    ["a method made private", shop("«public¦private» function on() {}", "$tax->on();")],
    ["a new required parameter", shop("function on($net«¦, $rate») {}", "$tax->on(1);")],
    ["a renamed parameter that a call names", shop("function on(«$net¦$sum») {}", "$tax->on(net: 1);")],
    ["a new call of nothing", shop("", "«¦$tax->invented();»")],
    ["a class that is not imported", shop("", "«¦new Invoice();»")],
    ["a method of a controller", shop(gone, "$tax->on(1);", "class Tax extends \\Illuminate\\Routing\\Controller")],
  ])("%s breaks", async (_, files) => {
    expect(brokenIn(await reportOnEdits(files))).toEqual([`${CART}:3`]);
  });

  test("a new method of an interface breaks the classes that lack it", async () => {
    const files = shop("«¦function on();»", "", "interface Tax");
    const report = await reportOnEdits({ ...files, "src/Vat.php": "<?php class Vat implements Shop\\Money\\Tax {}" });
    expect(brokenIn(report)).toEqual(["src/Vat.php:1"]);
  });

  test.each([
    ["a surplus argument", shop("function on($net«, $rate¦») {}", "$tax->on(1, 2);")],
    ["arguments without a constructor", shop("«function __construct($a) {}¦»", "new Tax(1);")],
    ["a class with __call", shop(`${gone} function __call($name, $all) {}`, "$tax->on(1);")],
    ["a library's base", shop(gone, "$tax->on(1);", "class Tax extends \\Lib\\Model")],
    ["a library's trait", shop(`use \\Illuminate\\Support\\Traits\\Macroable; ${gone}`, "$tax->on(1);")],
    ["a test for the method", shop(gone, "if (method_exists($tax, 'on')) $tax->on(1);")],
    ["other capitals", shop("function «getUrl¦getURL»() { return 1; }", "$tax->getUrl();")],
    ["a new call in other capitals", shop("function getUrl() {}", "«¦$tax->getURL();»")],
    ["a property that is no longer declared", shop("«public $rate;¦»", "$tax->rate = 1;")],
    ["a class of PHP's own", shop("", "«¦new \\DateTime(); new \\Lib\\Clock();»")],
  ])("%s does not", async (_, files) => {
    expect(brokenIn(await reportOnEdits(files))).toEqual([]);
  });
});

test.each([
  ['{"name": "acme/shop", "autoload": {"psr-4": {"Shop\\\\": "src/"}}}', "", ["export-withdrawn"]],
  ['{"name": "acme/shop", "autoload": {"psr-4": {"Shop\\\\": "src/"}}}', "/** @internal */", []],
  ['{"name": "acme/shop", "type": "project", "autoload": {"psr-4": {"Shop\\\\": "src/"}}}', "", []],
])("a class that leaves %s %s", async (manifest, comment, checks) => {
  const source = `<?php namespace Shop; «${comment} class Old {}¦»`;
  const { findings } = await reportOnEdits({ "composer.json": manifest, "src/Old.php": source });
  expect(findings.map(({ check }) => check)).toEqual(checks);
});

test.each([
  ["src/Money/TaxTest.php", true],
  ["spec/Money/TaxSpec.php", true],
  ["src/Latest.php", false],
  ["src/OrderSpec.php", false],
])("%s is a test: %s", (path, isTest) => expect(php.isTest(path)).toBe(isTest));

test.each([
  ["lang/pt_BR/auth.php", []],
  ["config/auth.php", ["large-change"]],
])("500 new lines in %s", async (path, checks) => {
  const lines = Array.from({ length: 500 }, (_, at) => `'key${at}' => 'text',\n`).join("");
  const { findings } = await reportOnEdits({ [path]: `<?php return [\n«¦${lines}»];` });
  expect(findings.map(({ check }) => check)).toEqual(checks);
});
