import { expect, test } from "vitest";
import { ruby } from "../../../src/languages/ruby/language.js";
import { modifiedBy, swap } from "../../support/edits.js";
import { sameCodeIn } from "../../support/same-code.js";

const same = await sameCodeIn(ruby);
const inMethod = (body: string) => `def run(a, b)\n${body}\nend\n`;

test.each([
  ["f('it\\'s', 'a\\b')", 'f("it\'s", "a\\\\b")'],
  ["f 'say \"hi\"'", 'f("say \\"hi\\"")'],
  ["f(:a => 1, :'b' => 2)", "f a: 1,\n  b: 2"],
  ["f(a: a)", "f(a: a) # why"],
  ["a.each do |x|\n  f x\nend", "a.each { |x| f(x) }"],
  ["if (a)\n  f\nend", "f if a"],
  ["if a then f else g end", "if a\n  f\nelse\n  g\nend"],
  ["a.f()", "a\n  .f"],
  ["f ['x', 'y'], [:z,]", "f %w[x y], %i(z)"],
  ["f 10000", "f 10_000"],
  ["f; return a", "f\na"],
  ['f "one " \\\n  "two"', 'f "one two"'],
  ["f <<~A\n  x\n    #{a}\nA", "f(<<~SQL)\n      x\n        #{a}\n  SQL"],
  ["f <<~A\n\tx\n\t\ty\nA", "f <<~A\n\t\tx\n\t\t\ty\n\tA"],
  ["sum = a + b\nf sum", "total = a + b\nf total"],
])("%j is the same as %j", (before, after) => {
  expect(same(inMethod(before), inMethod(after))).toBe(true);
});

test.each([
  ["f '\\n'", 'f "\\n"'],
  ["f '#{a}'", 'f "#{a}"'],
  ["f 'a'", "f :a"],
  ["f 'a'", "f `a`"],
  ["f 'a b'", "f 'a  b'"],
  ["f 'a' => 1", "f 'a': 1"],
  ["f(a: 1)", "f({ a: 1 })"],
  ["f g { 1 }", "f g do 1 end"],
  ["super", "super()"],
  ["x, = a", "x = a"],
  ["-2 ** a", "(-2) ** a"],
  ["-2.abs", "-(2.abs)"],
  ["-(2).abs", "-2.abs"],
  ["f (a).b", "f(a).b"],
  ["defined?(a) && b", "defined? a && b"],
  ["begin; f; end while a", "f while a"],
  ["a in [x,]", "a in [x]"],
  ["case a\nin x, then 1\nend", "case a\nin x then 1\nend"],
  ["a.each { |(x)| f x }", "a.each { |x| f x }"],
  ["f %w[x\\ y]", "f %w[x y]"],
  ["f %i[x\\n]", "f %I[x\\n]"],
  ["f :'x\\n'", 'f :"x\\n"'],
  ["f /x y/x", "f /x y/"],
  ["a..b", "a...b"],
  ["f((not a))", "f(a)"],
  ["f <<~A\n  x\\\\n\nA", "f <<~A\n  x\\n\nA"],
  ["f <<~A\n  x\n  \\ y\nA", "f <<~A\n  x\n  y\nA"],
  ["f <<~A\n\tx\n y\nA", "f <<~A\n x\n y\nA"],
  ["f <<~A\n  x \nA", "f <<~A\n  x\nA"],
  ["f\nrescue X\ng\nelse\nh", "f\nrescue X\ng\nh"],
  ["return a\nrescue X\ng\nelse\nh", "a\nrescue X\ng\nelse\nh"],
  ["f ()", "f()"],
  ["yield [a]", "yield[a]"],
  ["x = a, b", "x = a; b"],
  ["f '#$a'", 'f "#$a"'],
  ["f %x'#{a}'", "f `#{b}`"],
  ["x = a rescue b", "(x = a) rescue b"],
  ["f a", "f a()"],
  ["f Limit", "f Limit()"],
  ["a.f", "a&.f"],
  ["(a + b) * 2", "a + b * 2"],
  ["f if a", "f unless a"],
  ["if a\n  f\n  g\nend", "if a\n  f\nend\ng"],
  ["if (x = a)\n  f x\nend", "f x if (x = a)"],
  ["x = a or b", "x = a || b"],
  ["a.each { return b }", "a.each { b }"],
  ["a.each { |x| f x }", "a.each { |x,| f x }"],
  ["a.each { |x, y| f x }", "a.each { |x; y| f x }"],
  ["f <<-A\n  x\nA", "f <<-A\n    x\nA"],
  ["f <<~A\n  x\n  y\nA", "f <<~A\n  x\n    y\nA"],
  ["sum = a\nf(sum:)", "total = a\nf(total:)"],
  ["sum = a\nf binding", "total = a\nf binding"],
  ["x = 1\na.each { x = 2 }\nx", "x = 1\na.each { y = 2 }\nx"],
])("%j differs from %j", (before, after) => {
  expect(same(inMethod(before), inMethod(after))).toBe(false);
});

const inClass = (body: string) => ({ "lib/cart.rb": `class Cart\n${body}\nend\n` });
const view = (text: string) => ({ "config/routes.rb": "", "app/views/carts/show.html.erb": text });

test.each([
  ["two methods change places", inClass(swap("def a = 1", "def b = 2")), ""],
  ["a method moves below `private`", inClass(swap("def a = 1", "private")), "a"],
  ["two callbacks change places", inClass(swap("before_save :a", "before_save :b")), "Cart"],
  ["a keyword parameter is renamed", inClass("def a(«x¦y»:) = «x¦y»"), "a"],
  ["a constant's heredoc is edited", inClass("SQL = <<~A\n  «x¦y»\nA"), "SQL"],
  ["a heredoc loses the last line break", { "lib/a.rb": "SQL = <<~A\n  x\nA«\n¦»" }, ""],
  ["literals are frozen", { "lib/a.rb": "«¦# frozen_string_literal: true\n»x = 1\n" }, "a.rb"],
  ["a view is indented and requoted", view("<p>\n«¦  »<%=«f 'a'¦ f(\"a\") »%>«¦<%# why %>»\n</p>\n"), ""],
  ["a view stops escaping", view("<p><%=«¦=» name %></p>\n"), "show.html.erb"],
  ["a view's markup leaves a condition", view("<% if a %>«<b>x</b><% end %>¦<% end %><b>x</b>»\n"), "show.html.erb"],
])("%s", async (_, files, modified) => {
  expect(await modifiedBy(files)).toBe(modified);
});
