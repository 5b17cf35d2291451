import { describe, expect, test } from "vitest";
import { modifiedBy } from "../../support/edits.js";

describe("an edit that changes behaviour", () => {
  test.each([
    ["strict types", "«¦declare(strict_types=1);» function f() {}"],
    ["an imported function", "«¦use function Lib\\trim;» function f($a) { return trim($a); }"],
    ["an imported constant", "use const «Lib¦Other»\\MAX; function f() { return MAX; }"],
    ["swapped aliases", "use Lib\\{«A as X, B as Y¦A as Y, B as X»}; function f() { return new X(); }"],
    ["a dropped import of a caught class", "«use Exception;¦» function f() { try { g(); } catch (Exception $e) {} }"],
    ["a dropped backslash", "function f() { return new «\\¦»DateTime(); }"],
    ["a dropped import of an attribute", "«use Lib\\Cached;¦» class A { #[Cached] function f() {} }"],
    ["another library's attribute on a closure", "use «Lib¦Other»\\Once; function f() { return #[Once] fn () => 1; }"],
    [
      "a dropped import of an annotation",
      "«use Lib\\Rules as Assert;¦» class A { /** @Assert\\NotBlank */ public $a; }",
    ],
    ["another annotation's import", "use «Lib¦Other»\\Cache; class A { /** @Cache(ttl=1) */ function f() {} }"],
    ["an annotation in a plain comment", "class A { /*«*¦» @Cache(ttl=1) */ function f() {} }"],
    ["a second annotation", "class A { /**\n * @Id\n« * @NotBlank\n¦» * @Column(length=1) */ public $a; }"],
    ["another trait's method", "class A { use B, C { «B::f insteadof C¦C::f insteadof B»; } }"],
    ["another library's trait", "use «Lib¦Other»\\Deletes; class A { use Deletes; }"],
    ["a promoted property's visibility", "class A { function __construct(«private¦public» int $a) {} }"],
    ["readonly", "«¦readonly» class A { public int $a; }"],
    ["an enum's value", "enum A: string { case B = '«b¦B»'; }"],
    ["a null-safe call", "function f($a) { return $a«?¦»->b(); }"],
    ["late binding", "class A { function f() { return «self¦static»::g(); } }"],
    ["a callable for a call", "function f() { return g(«¦...»); }"],
    ["a capture by reference", "function f() { $a = 1; return function () use («¦&»$a) { $a++; }; }"],
    ["and for &&", "function f($a) { $b = $a «&&¦and» g(); return $b; }"],
    ["a property's brackets before a call", "function f($a) { return «($a->b)¦$a->b»(); }"],
    ["a static property's call", "function f() { return «(A::$b)¦A::$b»(); }"],
    ["a variable member", "function f($a) { $b = 'x'; return $a->«$¦»b; }"],
    ["a variable in a string", `function f() { «$a¦$b» = 1; return "\${a}"; }`],
    [
      "a local that a closure does not capture",
      "function f() { $a = 1; return function () «use ($a) ¦»{ return $a; }; }",
    ],
    ["a loop's braces", "function f($a) { foreach ($a as $b) «{ g(); h(); }¦g(); h();» }"],
    ["a loop's empty statement", "function f() { while (g())«¦;» h(); }"],
    ["a loop's second statement", "function f() { while (g()) { h(); «} i();¦i(); }» }"],
    ["a space in inline HTML", "function f($a) { ?><b><?= $a ?>«¦ »</b><?php }"],
    ["a blank line before the opening tag", "?>«¦\n\n»<?php function f() {}"],
    ["the order of properties", "class A { «public $a; public $b;¦public $b; public $a;» }"],
    ["a comment that becomes an attribute", "class A {\n#« ¦»[Cached]\nfunction f() {} }"],
    ["a global function for the namespace's", "function trim($a) {} function f($a) { return «\\¦»trim($a); }"],
    ["a callable's namespace", "function f() { return \\«Lib¦Other»\\clean(...); }"],
    ["a parameter's class", "use «Lib¦Other»\\Request; function f(Request $a) {}"],
    ["a property's class", "use «Lib¦Other»\\Clock; class A { public Clock $a; }"],
    ["a class's name as a value", "use «Lib¦Other»\\Job; return ['job' => Job::class];"],
    ["a closure's parameter", "function f() { return g(fn («$id¦$key») => «$id¦$key»); }"],
  ])("%s", async (_, code) => {
    expect(await modifiedBy({ "src/a.php": `<?php namespace App; ${code}` })).not.toBe("");
  });

  test.each([
    ["a string in a view's code", "resources/views/a.blade.php", "<p>{{ implode('«  ¦ »', $a) }}</p>"],
    ["a blank line after the closing tag", "a.php", "<?php\nfunction f() {}\n?>«¦\n\n»"],
    ["output that leaves a loop", "a.php", "<?php foreach ($a as $b) { ?>«x<?php } ?>¦<?php } ?>x»"],
    ["a view's escaped braces", "resources/views/a.blade.php", "<p>«@¦»{{ $a }}</p>"],
    ["a view's line comment", "resources/views/a.blade.php", "@php\n// note«\n¦ »$a = 1;\n@endphp"],
    ["a view's condition", "resources/views/a.blade.php", "«@can('edit', $a)¦@auth»\n<p>x</p>\n«@endcan¦@endauth»"],
  ])("%s", async (_, path, text) => {
    expect(await modifiedBy({ [path]: text })).not.toBe("");
  });
});

describe("an edit that changes nothing", () => {
  test.each([
    ["line ends", "<?php«\n¦\r\n»function f() {«\n¦\r\n»return 1;«\n¦\r\n»}«\n¦\r\n»"],
    ["a comment in a file with a mark and CRLF", "\uFEFF<?php\r\n// «a¦b»\r\nfunction f() {}\r\n"],
    ["a closing tag with CRLF", "<?php\r\nfunction f() {}\r\n«?>\r\n¦»"],
    [
      "a group of imports",
      "<?php namespace A; «use L\\B; use L\\C as D;¦use L\\{B, C as D};» function f(B $b, D $d) {}",
    ],
    ["a PHPDoc type", "<?php /** @return «int¦list<int>» */ function f() {}"],
    ["an import for PHPDoc alone", "<?php namespace A; «use L\\B;¦» /** @return B */ function f() {}"],
    [
      "code between inline HTML",
      "<ul><?php foreach«¦ »($a as $b): ?><li><?=«¦ »$b«¦ »?></li><?php endforeach«¦;» ?></ul>",
    ],
    ["an annotation's layout", "<?php class A { /**«¦\n *» @Column(length=1)«¦\n» */ public $a; }"],
    [
      "prose between annotations",
      "<?php class A { /**\n * @Id()\n * @var int «The¦Its» key\n * @Column(length=1) */ public $a; }",
    ],
  ])("%s", async (_, text) => {
    expect(await modifiedBy({ "src/a.php": text })).toBe("");
  });
});
