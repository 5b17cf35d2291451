import { describe, expect, test } from "vitest";
import { reportOnEdits } from "../../support/edits.js";
import { brokenIn, symbolIn } from "../../support/report.js";

const [TAX, CART] = ["src/Money/Tax.php", "src/Web/Cart.php"];

/** Declarations in one namespace, and on line 3 of another file the code that uses them. */
const shop = (declarations: string, use: string, imports = "use Shop\\Money\\Tax;") => ({
  "composer.json": '{"type": "project", "autoload": {"psr-4": {"Shop\\\\": "src/"}}}',
  [TAX]: `<?php namespace Shop\\Money;\n${declarations}\n`,
  [CART]: `<?php namespace Shop\\Web; ${imports}\nclass Cart { function total(?Tax $tax) {\n${use}\n} }\n`,
});

const ON = "function on($net) { return $net; }";
const GONE = `«${ON}¦»`;

describe("a certain break", () => {
  test.each([
    [
      "through an alias in a group",
      shop(`class Tax { «static ${ON}¦» }`, "Vat::on(1);", "use Shop\\{Money\\Tax as Vat};"),
    ],
    ["through a namespace's import", shop(`class Tax { «static ${ON}¦» }`, "Money\\Tax::on(1);", "use Shop\\Money;")],
    ["a null-safe call", shop(`class Tax { ${GONE} }`, "$tax?->on(1);")],
    ["a first-class callable", shop(`class Tax { ${GONE} }`, "return $tax->on(...);")],
    ["a trait that is dropped", shop(`trait T { ${ON} } class Tax { «use T;¦» }`, "$tax->on(1);")],
    ["a parent that is dropped", shop(`class B { ${ON} } class Tax «extends B¦» {}`, "$tax->on(1);")],
    [
      "a trait's alias that is dropped",
      shop(`trait T { ${ON} } class Tax { use T« { on as of; }¦;» }`, "$tax->of(1);"),
    ],
    [
      "the method that insteadof picks",
      shop(
        `trait A { ${ON} } trait B { function on($a«¦, $b») {} } class Tax { use A, B { B::on insteadof A; } }`,
        "$tax->on(1);",
      ),
    ],
    [
      "a new promoted property",
      shop("class Tax { function __construct(public int $a«¦, public int $b») {} }", "new Tax(1);"),
    ],
    [
      "through a promoted property",
      shop(`class R { ${GONE} } class Tax { function __construct(public R $r) {} }`, "$tax->r->on(1);"),
    ],
    ["an attribute's argument", shop("class Tax { function __construct(«$a¦$b») {} }", "new #[Tax(a: 1)] class {};")],
    ["an enum's method", shop(`enum Tax: int { case A = 1; ${GONE} }`, "Tax::from(1)->on(1);")],
    ["an imported function", shop(GONE, "on(1);", "use function Shop\\Money\\on;")],
    [
      "a class that moves",
      {
        ...shop("class Tax {}", "new Rate();", "use Shop\\Money\\Rate;"),
        "src/Money/Rate.php": "<?php namespace Shop\\«Money¦Rates»; class Rate {}",
      },
    ],
    ["an import that is dropped", shop("class Tax {}", "new Vat();", "«use Shop\\Money\\Tax as Vat;¦»")],
    ["a method that is no longer static", shop(`class Tax { «static¦» ${ON} }`, "Tax::on(1);")],
    ["a method made protected", shop(`class Tax { «public¦protected» ${ON} }`, "$tax->on(1);")],
    ["a constructor made private", shop("class Tax { «public¦private» function __construct() {} }", "new Tax();")],
    ["a constant made private", shop("class Tax { «¦private» const A = 1; }", "return Tax::A;")],
    ["a static property", shop("class Tax { «static $a = 1;¦» }", "return Tax::$a;")],
    ["a class made abstract", shop("«¦abstract» class Tax {}", "new Tax();")],
  ])("%s", async (_, files) => {
    expect(brokenIn(await reportOnEdits(files))).toEqual([`${CART}:3`]);
  });

  test("with a byte order mark, CRLF and inline HTML", async () => {
    const page = "\uFEFF<p>é</p>\r\n<?php use Shop\\Money\\Tax; ?>\r\n<b><?= (new Tax())->on(1) ?></b>\r\n";
    expect(brokenIn(await reportOnEdits({ ...shop(`class Tax { ${GONE} }`, ""), [CART]: page }))).toEqual([
      `${CART}:3`,
    ]);
  });

  test.each([
    ["a class made final", "«¦final» class Tax {}", "class Vat extends Tax {}"],
    [
      "an interface's new parameter",
      "interface Tax { function on($a«¦, $b = 1»); }",
      "class Vat implements Tax { function on($a) {} }",
    ],
  ])("%s", async (_, base, heir) => {
    const files = { ...shop(base, ""), "src/Money/Vat.php": `<?php namespace Shop\\Money; ${heir}` };
    expect(brokenIn(await reportOnEdits(files))).toEqual(["src/Money/Vat.php:1"]);
  });
});

describe("a valid change", () => {
  test.each([
    ["a method moves to a trait", shop(`«¦trait T { ${ON} }» class Tax { «${ON}¦use T;» }`, "$tax->on(1);")],
    [
      "a method becomes a trait's alias",
      shop(`trait T { function of($a) {} } class Tax { «use T; ${ON}¦use T { of as on; }» }`, "$tax->on(1);"),
    ],
    [
      "the method that insteadof leaves out",
      shop(
        `trait A { function on($a«¦, $b») {} } trait B { ${ON} } class Tax { use A, B { B::on insteadof A; } }`,
        "$tax->on(1);",
      ),
    ],
    [
      "a trait's abstract method that the parent has",
      shop(
        `trait T { «¦abstract function on($net);» } class B { ${ON} } class Tax extends B { use T; }`,
        "$tax->on(1);",
      ),
    ],
    [
      "a property is promoted",
      shop("class Tax { «public $a;¦» function __construct(«¦public »$a) {} }", "return $tax->a;"),
    ],
    ["a constant becomes a case", shop("«class Tax { const A = 1; }¦enum Tax { case A; }»", "return Tax::A;")],
    ["named arguments are reordered", shop("class Tax { function on(«$a, $b¦$b, $a») {} }", "$tax->on(a: 1, b: 2);")],
    ["a variadic takes a name", shop("class Tax { function on(«$a¦...$all») {} }", "$tax->on(a: 1);")],
    ["a callable's method asks for more", shop("class Tax { function on($a«¦, $b») {} }", "return $tax->on(...);")],
    [
      "a polyfill goes",
      {
        ...shop("", "array_any([], 'f');"),
        "src/helpers.php": "<?php «if (!function_exists('array_any')) { function array_any($a, $b) {} }¦»",
      },
    ],
    [
      "a namespace's function falls back",
      {
        ...shop("", "return time();"),
        "src/Web/time.php": "<?php namespace Shop\\Web; «function time() { return 1; }¦»",
      },
    ],
    [
      "a stale PHPDoc type",
      shop(
        `class Tax { ${GONE} } class R { ${ON} } class M { /** @return Tax */ static function r(): R {} }`,
        "\\Shop\\Money\\M::r()->on(1);",
      ),
    ],
    [
      "a variable that a branch reassigns",
      shop(`class Tax { ${GONE} }`, "if (g()) { $tax = g(); } else { return; } $tax->on(1);"),
    ],
    [
      "a variable of a branch that returns",
      shop(`class Tax { ${GONE} }`, "$a = g(); if (g()) { $a = $tax; return; } $a->on(1);"),
    ],
    [
      "a trait's protected method made public",
      shop(`trait T { «public¦protected» ${ON} } class Tax { use T { on as public; } }`, "$tax->on(1);"),
    ],
    [
      "a variable that instanceof narrows",
      shop(`class Tax { ${GONE} }`, "if ($tax instanceof \\Lib\\Rate) $tax->on(1);"),
    ],
    [
      "a PHPDoc method goes, and __call stays",
      shop("/** «@method int on($a)¦» */ class Tax { function __call($a, $b) {} }", "$tax->on(1);"),
    ],
    ["a new pair that is data", shop("class Tax {}", "«¦log([$tax, 'paid']); return [Tax::class, 'Paid'];»")],
    ["a macro's $this", shop("", "«¦\\Lib\\Str::macro('a', function () { return $this->upper(); });»")],
    [
      "a bound closure",
      shop(
        "class Tax { «public¦private» function on() {} }",
        "\\Closure::bind(fn () => $tax->on(), null, Tax::class)();",
      ),
    ],
    [
      "an enum's own members",
      shop("enum Tax: int { case A = 1; }", "«¦Tax::tryFrom(1)?->name; Tax::cases(); Tax::A->value;»"),
    ],
    [
      "an exception's own members",
      shop("class Tax extends \\RuntimeException {}", "«¦(new Tax('a', 1))->getMessage();»"),
    ],
    ["a class in other capitals", shop("class Tax {}", "«¦new \\Shop\\Money\\TAX();»")],
    [
      "an interface's method in other capitals",
      shop("interface I { «¦function getUrl();» } class Tax implements I { function getURL() {} }", ""),
    ],
    [
      "a class that lives on as an alias",
      shop("«class Tax {}¦class Vat {} class_alias(Vat::class, __NAMESPACE__ . '\\Tax');»", "new Tax();"),
    ],
    [
      "an interface's property hook",
      shop(
        "interface I { «¦public int $a { get; }» } class Tax implements I { function __construct(public int $a) {} }",
        "",
      ),
    ],
    [
      "__toString through Stringable",
      shop("class Tax implements \\Stringable { «¦#[\\Override]» function __toString(): string {} }", ""),
    ],
    [
      "a static call of a parent's method",
      shop(
        `class B { «static¦» ${ON} } class Tax extends B { function f() { B::on(1); self::on(1); parent::on(1); } }`,
        "",
      ),
    ],
    [
      "a parent's constructor that a library has",
      shop(
        "class B extends \\Lib\\C { «function __construct() {}¦» } class Tax extends B { function __construct() { parent::__construct(); } }",
        "",
      ),
    ],
    [
      "a protected method that a subclass opens",
      shop(`class Tax { «public¦protected» ${ON} } class B extends Tax { ${ON} }`, "$tax->on(1);"),
    ],
    [
      "a protected method of a library's heir",
      shop(`class Tax extends \\Lib\\Model { «public¦protected» ${ON} }`, "$tax->on(1);"),
    ],
    [
      "a method behind __callStatic",
      shop(`class Tax { «static¦protected» ${ON} static function __callStatic($a, $b) {} }`, "Tax::on(1);"),
    ],
    [
      "a class that constructs itself",
      shop(
        "class Tax { «public¦private» function __construct() {} static function of() { return new Tax(); } }",
        "Tax::of();",
      ),
    ],
    [
      "a subclass's public constructor",
      shop(
        "class B { «public¦protected» function __construct() {} } class Tax extends B { function __construct() {} }",
        "new Tax();",
      ),
    ],
    [
      "an abstract class's new static",
      shop("«¦abstract» class Tax { static function of() { return new static(); } }", "new class extends Tax {};"),
    ],
    [
      "a modifier in an attribute's text",
      shop(`«¦#[\\Lib\\Doc('a final class')]» class Tax {} class B extends Tax {}`, ""),
    ],
    [
      "a keyword in an attribute's text",
      shop(`class Tax { «¦#[\\Lib\\Doc('this function')]» public static ${ON} }`, "Tax::on(1);"),
    ],
    [
      "a protected method in an anonymous subclass",
      shop(
        `class Tax { «public¦protected» ${ON} }`,
        "new class extends Tax { function f(Tax $t) { $t->on(1); $this->on(1); } };",
      ),
    ],
    [
      "a route's options that are no pair",
      shop(`class Tax { ${ON} }`, "«¦\\Route::get('a', ['controller' => Tax::class, 'as' => 'home']);»"),
    ],
    ["a class that only a comment names", shop(`«class Tax {}¦» /** Was a @Tax once. */ class B {}`, "", "")],
    [
      "a facade's method that is no longer static",
      shop(
        `class S { «static¦» ${ON} } class Tax extends \\Lib\\Facade { static function getFacadeAccessor() { return S::class; } }`,
        "Tax::on(1);",
      ),
    ],
    [
      "an override that calls the trait by an alias",
      shop(
        `trait A { ${ON} } class Tax { use A«;¦ { on as base; } function on($a, $b = 1) { return $this->base($a); }» }`,
        "$tax->on(1«¦, 2»);",
      ),
    ],
    ["a final class that is only used", shop("«¦final» class Tax {}", "new Tax();")],
    [
      "a trait for a parent",
      shop(`trait T { ${ON} } class B { ${ON} } class Tax «extends B {¦{ use T;» }`, "$tax->on(1);"),
    ],
    ["a library's trait for the project's", shop(`trait T { ${ON} } class Tax { use «T¦\\Lib\\T»; }`, "$tax->on(1);")],
    [
      "a trait that another class keeps",
      shop(`trait T { ${ON} } class B { «use T;¦» } class Tax { use T; }`, "$tax->on(1);"),
    ],
    [
      "an implementation that takes anything",
      shop("interface I { function on($a«¦, $b»); } class Tax implements I { function on(...$all) {} }", ""),
    ],
    [
      "an implementation's optional parameter",
      shop("interface I { function on($a); } class Tax implements I { function on($a«¦, $b = 1») {} }", ""),
    ],
    [
      "a protected method that a sibling calls",
      shop(`class B { «public¦protected» ${ON} } class Tax extends B { function f(B $b) { $b->on(1); } }`, ""),
    ],
    [
      "a private method with __call",
      shop(`class Tax { «public¦private» ${ON} function __call($a, $b) {} }`, "$tax->on(1);"),
    ],
    [
      "a trait's private method made public",
      shop(`trait T { «public¦private» ${ON} } class Tax { use T { on as public; } }`, "$tax->on(1);"),
    ],
  ])("%s", async (_, files) => {
    expect(brokenIn(await reportOnEdits(files))).toEqual([]);
  });
});

describe("a caller is found", () => {
  const EDITED = "function on($net) { return «1¦2»; }";
  test.each([
    [
      "through insteadof",
      `trait A { ${ON} } trait R { ${EDITED} } class Tax { use A, R { R::on insteadof A; } }`,
      "$tax->on(1);",
    ],
    [
      "through PHPDoc",
      `class R { ${EDITED} } class Tax { /** @return array<int, R> */ function all(): array {} }`,
      "foreach ($tax->all() as $r) $r->on(1);",
    ],
    ["in a string", `class R { ${EDITED} } class Tax extends R {}`, 'return "a {$tax->on(1)}";'],
  ])("%s", async (_, declarations, use) => {
    const { callers } = symbolIn(await reportOnEdits(shop(declarations, use)), `${TAX}#R.on`);
    expect(callers.map(({ name }) => name)).toContain("total");
  });
});
