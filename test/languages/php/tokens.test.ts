import { expect, test } from "vitest";
import { php } from "../../../src/languages/php/language.js";
import { sameCodeIn } from "../../support/same-code.js";

const sameCode = await sameCodeIn(php);

/** The edit is written in place, as `«old¦new»`. */
const isCosmetic = (code: string) =>
  sameCode(...["$1", "$2"].map((side) => `<?php ${code.replace(/«([^¦]*)¦([^»]*)»/g, side)}`));

test.each([
  `f(«"plain"¦'plain'», «"it's"¦'it\\'s'», «"a\\\\b"¦'a\\b'»);`,
  `f(«"a $b"¦"a {$b}"»);`,
  "f(<<<A\n«one\n  $two\n¦    one\n      $two\n    »A);",
  "$a = «array(1, 2)¦[\n1,\n2,\n]»; «list($b, $c)¦[$b, $c]» = $a;",
  "$a = «NULL ?? TRUE¦null ?? true»; «IF¦if» ($a «<>¦!=» («integer¦int») $b) {}",
  "$a = «0xFF¦0xff»;",
  "$a = new Cart«¦()»; [$b, $c«¦,»] = $a;",
  `f(«'\\u%04X'¦"\\u%04X"»);`,
  "if ($a) «f();¦{ f(); }» «else if¦elseif» ($b) { g(); } else «h();¦{ h(); }»",
  "foreach ($a as $b) «f();¦{ f(); }»",
  "class A { «var¦public» $a; «¦public »const B = 1; «static public¦public static» function f() {} }",
  "class A { use B«,¦; use» C; }",
  "«use B; use A;¦use A;» f();«?>\n¦»",
  "function f() { «return ($a);¦return $a;;» }",
  "function f() { «$a¦$b» = 1; return fn () => «$a¦$b»; }",
  "/** «@param int $a¦Adds one.» */ function f($a) {}",
])("cosmetic: %s", (code) => expect(isCosmetic(code)).toBe(true));

test.each([
  `f(«"a\\n"¦'a\\n'»);`,
  `f(«"$a"¦'$a'»);`,
  `f(«"\\x41"¦'\\x41'»);`,
  `f("«$a b¦b $a»");`,
  "f(<<<«A¦'A'»\n$one\nA);",
  "f(<<<A\n  «¦ »one\n  A);",
  "[«,¦» $a] = f();",
  "$a = f«¦()»;",
  "if ($a) «{ f(); g(); }¦f(); g();»",
  "if ($a) { if ($b) f(); «} else g();¦else g(); }»",
  "$a = «($b + $c)¦$b + $c» * 2;",
  "$a = $b «==¦===» $c;",
  "class A { «private¦public» function f() {} }",
  "function f(«$a¦$b») { return «$a¦$b»; }",
  "function f() { «$a¦$b» = 1; return compact('a'); }",
  "function f() { return «$_GET¦$_POST»; }",
  "function f() { return A::«$a¦$b»; }",
  "«$a¦$b» = 1;",
  "class A { /** @ORM\\Column(length=«80¦40») */ private $a; }",
  "?><b>«one¦two»</b>",
  "?>«<?=¦<?php» $a ?>",
])("a change: %s", (code) => expect(isCosmetic(code)).toBe(false));
