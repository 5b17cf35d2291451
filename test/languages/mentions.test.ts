import { describe, expect, it } from "vitest";
import type { Sought } from "../../src/languages/frontend.js";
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
