import { describe, expect, it } from "vitest";
import type { Sought } from "../../src/languages/frontend.js";
import { kotlin } from "../../src/languages/kotlin/language.js";
import { MENTIONS as PHP } from "../../src/languages/php/mentions.js";
import { MENTIONS as RUBY } from "../../src/languages/ruby/frameworks/mentions.js";
import type { Entity } from "../../src/source/entity.js";
import type { SourceFile } from "../../src/source/source-file.js";
import { commitCodebase } from "../support/codebase.js";

describe("a mention in PHP", () => {
  it.each([
    ["$order->save();", true],
    ["$order?->\r\n    save();", true],
    ["parent::save();", true],
    ["array_map([$this, 'save'], $all);", true],
    ["Route::post('/', 'OrderController@save');", true],
    ["use Saves { save as store; }", true],
    ["public function save() {}", false],
    ["return ['save' => 'Press save to go on'];", false],
    ["// We save it later.", false],
    ["$order->saveAll($save);", false],
  ])("such as %j may use a method: %s", (code, refers) => {
    expect(PHP.refers(code, "save", "method", "a.php")).toBe(refers);
  });

  it("counts wherever it stands when it is no method's", () => {
    expect(PHP.refers("save($order);", "save", "other", "a.php")).toBe(true);
  });
});

describe("a mention in Ruby", () => {
  it.each<[string, string, Sought, boolean]>([
    ["save if ready?", "save", "method", true],
    ["before_action :save", "save", "method", true],
    ['send("save")', "save", "method", true],
    ['log "now we #{save} it"', "save", "method", true],
    ["text = <<~MD\n  # Title #{save}\nMD", "save", "method", true],
    ['say("a") ? save : say("b")', "save", "method", true],
    ["def save\n  super\nend", "save", "method", true],
    [`${"a + ".repeat(100)}"now we save it"`, "save", "method", true],
    ["def save\nend", "save", "method", false],
    ["  # We save it later.", "save", "other", false],
    ['log "now we save it"', "save", "method", false],
    ["factory.new", "new", "method", true],
    ["Shop::Order.new", "new", "method", false],
    ['namespace :admin do\n  get "a", to: "users#show"\nend', "users", "type", true],
    ["class Team\n  has_many :users\nend", "users", "type", false],
    ["def show\nend", "show", "template", true],
    ['render "orders/show"', "show", "template", true],
    ["Rails.application", "application", "template", false],
    ["class Shop::AdminController < Base", "AdminController", "template", true],
    ["class Users < AdminController", "AdminController", "template", false],
  ])("such as %j may refer to %s as a %s: %s", (code, word, sought, refers) => {
    expect(RUBY.refers(code, word, sought, "a.rb")).toBe(refers);
  });

  it("counts only in the code of a view", () => {
    const refers = (text: string): boolean => RUBY.refers(text, "save", "method", "app/views/a.html.erb");
    expect([refers("<p>save</p>"), refers("# <%= save %>")]).toEqual([false, true]);
  });

  it.each([
    ["def save; end", true],
    ["def self.save; end", true],
    ["attr_reader :name,\n  :save", true],
    ["delegate(\n  :save, to: :order)", true],
    ["alias save store", true],
    ["post :save\norder.save", false],
  ])("such as %j may define a method: %s", (code, defines) => {
    expect(RUBY.defines?.(code, "save")).toBe(defines);
  });
});

describe("a mention in Kotlin", () => {
  it.each([
    ["order.save()", true],
    ["/* First */ save()", true],
    ['"""\n  * $save\n"""', true],
    ["fun save.Draft.keep() {}", true],
    ["/**\n * We save it.\n */", false],
    ["override fun save() {}", false],
    ["val sum = (\n    2\n    * save()\n)", true],
  ])("such as %j may refer to something: %s", async (code, refers) => {
    const { mentions } = await kotlin.load();
    expect(mentions?.refers(code, "save", "method", "a.kt")).toBe(refers);
  });

  it("is followed only in files that write the package of a top-level function", async () => {
    const open = await commitCodebase({
      "pay.kt": "package shop.till\nfun pay() {}\n",
      "own.kt": "package shop.till\nfun a() = pay()\n",
      "star.kt": "package web\nimport shop.till.*\nfun b() = pay()\n",
      "Full.java": "package web;\nclass Full { void c() { shop.till.PayKt.pay(); } }\n",
      "other.kt": "package shop.bank\nfun d(card: Card) = card.pay()\n",
    });
    const codebase = await open();
    const [home, other] = ["pay.kt", "other.kt"].map((path) => codebase.file(path) as SourceFile);
    const { uses } = codebase.searchFor(home).usesOf(home.entitiesNamed("pay")[0] as Entity, "production");
    expect(uses.map(({ file }) => file.path).sort()).toEqual(["Full.java", "own.kt", "star.kt"]);
    expect(other.source.isParsed).toBe(false);
  });
});

it("a search parses no file that only declares a namesake", async () => {
  const open = await commitCodebase({
    "Order.php": "<?php class Order { function save() {} }",
    "Shop.php": "<?php function sell(Order $order) { $order->save(); }",
    "Draft.php": "<?php class Draft { function save() {} }",
  });
  const codebase = await open();
  const [order, draft] = ["Order.php", "Draft.php"].map((path) => codebase.file(path) as SourceFile);
  const { uses } = codebase.searchFor(order).usesOf(order.entitiesNamed("save")[0] as Entity, "production");
  expect(uses.map(({ file }) => file.path)).toEqual(["Shop.php"]);
  expect(draft.source.isParsed).toBe(false);
});
