import { describe, expect, test } from "vitest";
import { reportOnEdits } from "../../support/edits.js";
import { concern, controller, type Files, helper, model, plain, routes, SAVED_AS, user, view } from "./rails-files.js";

const gone = "«def price_tag = 1¦»";
const BREAKS: [string, Files, string][] = [
  [
    "a method of a reopened class goes",
    {
      ...plain("def a = 1"),
      "lib/cart/more.rb": `class Cart\ndef b = 1\n${gone}\nend\n`,
      ...user("Cart.new.price_tag"),
    },
    "medium",
  ],
  [
    "a mixin's method goes",
    { "lib/m.rb": `module M\ndef b = 1\n${gone}\nend\n`, ...plain("include M\ndef a = price_tag") },
    "high",
  ],
  [
    "an include goes",
    { "lib/m.rb": "module M\ndef price_tag = 1\nend\n", ...plain("«include M¦»\ndef a = price_tag") },
    "high",
  ],
  ["a singleton method becomes an instance's", { ...plain("def «self.¦»a = 1"), ...user("Cart.a") }, "high"],
  ["a method that others call becomes private", { ...plain("«¦private»\ndef a = 1"), ...user("Cart.new.a") }, "high"],
  [
    "a model's method that a view calls becomes private",
    { ...model("«¦private»\ndef total = 1"), ...view("<%= @order.total %>") },
    "medium",
  ],
  ["an accessor loses its writer", { ...plain("attr_«accessor¦reader» :a"), ...user("Cart.new.a = 1") }, "high"],
  ["a keyword becomes required", { ...plain("def self.a(b:« 1¦») = 1"), ...user("Cart.a") }, "high"],
  ["a positional parameter becomes a keyword", { ...plain("def self.a(b«¦:») = 1"), ...user("Cart.a(1)") }, "high"],
  [
    "a call in a block no longer fits",
    { ...plain("def self.a(b«¦, c») = 1"), ...user("[1].each { |x| Cart.a(x) }") },
    "high",
  ],
  [
    "a class moves into a namespace",
    { "lib/«¦shop/»cart.rb": "class «¦Shop::»Cart\ndef a = 1\nend\n", ...user("Cart.new") },
    "high",
  ],
  [
    "a concern is deleted",
    { "app/models/concerns/priced.rb": "«module Priced\ndef a = 1\nend¦»\n", ...model("include Priced") },
    "high",
  ],
  ["a delegation goes", { ...plain("delegate :a«, :b¦», to: :c"), ...user("Cart.new.b") }, "high"],
  ["a filter's method goes", controller(`before_action :price_tag\ndef show = 1\nprivate\n${gone}`), "medium"],
  ["a validation's condition goes", model(`validates :a, presence: true, if: :price_tag\n${gone}`), "medium"],
  [
    "a concern's class method goes",
    { ...concern(`class_methods do\n${gone}\nend`), ...model("include Priced"), ...user("Order.price_tag") },
    "medium",
  ],
  ["an association goes", { ...model("«has_many :lines¦»"), ...user("Order.find(1).lines") }, "medium"],
  [
    "a job takes more",
    {
      "app/jobs/ship_job.rb": "class ShipJob < ApplicationJob\ndef perform(a«¦, b») = 1\nend\n",
      ...user("ShipJob.perform_later(1)"),
    },
    "medium",
  ],
  [
    "a mailer takes more",
    {
      "app/mailers/shop_mailer.rb": "class ShopMailer < ApplicationMailer\ndef paid(a«¦, b») = mail\nend\n",
      ...user("ShopMailer.paid(1).deliver_later"),
    },
    "high",
  ],
  ["a routed action goes", { ...routes('get "a", to: "orders#price_tag"'), ...controller(gone) }, "medium"],
  ["a view's helper goes", { ...helper(gone), ...view("<%= price_tag %>") }, "medium"],
  [
    "a layout's helper goes",
    { ...helper(gone), ...view("<%= price_tag %>", "layouts/application.html.erb") },
    "medium",
  ],
  ["a Haml view's helper goes", { ...helper(gone), ...view("%p= price_tag", "orders/show.html.haml") }, "medium"],
  ["a Slim view's helper goes", { ...helper(gone), ...view("p = price_tag", "orders/show.html.slim") }, "medium"],
  [
    "a Haml view's predicate goes",
    { ...helper("«def admin? = 1¦»"), ...view("- if admin?\n  %p x", "orders/show.html.haml") },
    "medium",
  ],
  [
    "a Slim view's model method goes",
    { ...model(gone), ...view("p = @order.price_tag", "orders/show.html.slim") },
    "medium",
  ],
  [
    "a controller stops lending a method",
    { ...controller("«helper_method :price_tag¦»\ndef price_tag = 1"), ...view("<%= price_tag %>") },
    "medium",
  ],
  [
    "a partial is renamed",
    { ...view("<%= render 'row' %>"), ...view("<p>row</p>", "orders/_«row¦line».html.erb") },
    "medium",
  ],
  ["an unused helper goes", { ...helper(gone), ...view("%p= other", "orders/show.html.haml") }, ""],
  [
    "a class method is hidden by its name",
    { ...plain("def self.a = 1\n«¦private_class_method :a»"), ...user("Cart.a") },
    "high",
  ],
  [
    "an `extend` goes",
    { "lib/m.rb": "module M\ndef a = 1\nend\n", ...plain("«extend M¦»\ndef b = 1"), ...user("Cart.a") },
    "high",
  ],
  [
    "a model drops a concern that it calls",
    { ...concern("def a = 1"), ...model("«include Priced¦»\ndef b = a") },
    "medium",
  ],
  [
    "a mixin is added from outside instead",
    {
      "lib/m.rb": "module M\ndef a = 1\nend\n",
      ...plain("«include M¦»\ndef b = a"),
      "lib/boot.rb": "«¦Cart.include(M)»\n",
    },
    "medium",
  ],
  [
    "a Haml view's one-word helper goes",
    { ...helper("«def icon = 1¦»"), ...view("%p= icon", "orders/show.html.haml") },
    "medium",
  ],
  [
    "a Haml view only has a method's word",
    { ...plain("«def total = 1¦»"), ...view("%p total", "orders/show.html.haml") },
    "",
  ],
  [
    "an include moves to the base",
    {
      "lib/m.rb": "module M\ndef a = 1\nend\n",
      "lib/base.rb": "class Base\n«¦include M»\nend\n",
      "lib/cart.rb": "class Cart < Base\n«include M¦»\ndef b = a\nend\n",
    },
    "",
  ],
  ["a callback goes and its method stays", model("«before_save :a¦»\ndef a = 1\ndef b = a"), ""],
  [
    "a private method is made public by its name",
    { ...plain("«¦private»\ndef a = 1\n«¦public :a»"), ...user("Cart.new.a") },
    "",
  ],
  [
    "a class method stands below `private`",
    { ...plain("«¦private»\ndef self.a = 1\ndef initialize = 1"), ...user("Cart.a + Cart.new") },
    "",
  ],
  [
    "a delayed job is given its new argument",
    {
      "app/jobs/ship_job.rb": "class ShipJob\ndef perform(a«¦, b») = 1\nend\n",
      ...user("ShipJob.perform_in(5, 1«¦, 2»)"),
    },
    "",
  ],
  [
    "a method takes more than a view's inferred receiver gives",
    { ...model("def total«¦(a)» = 1"), ...view("<%= @order.total %>") },
    "medium",
  ],
  [
    "a lent method becomes private",
    { ...controller("helper_method :a\n«¦private»\ndef a = 1"), ...user("helpers.a") },
    "",
  ],
  ["a method becomes an accessor", { ...plain("«def a = @a¦attr_reader :a»"), ...user("Cart.new.a") }, ""],
  ["a method becomes a delegation", { ...plain("«def a = c.a¦delegate :a, to: :c»"), ...user("Cart.new.a") }, ""],
  [
    "a method moves into `class << self`",
    { ...plain("«def self.a = 1¦class << self\ndef a = 1\nend»"), ...user("Cart.a") },
    "",
  ],
  [
    "a module extends itself",
    { "lib/m.rb": "module M\n«def self.a¦extend self\ndef a» = 1\nend\n", ...user("M.a") },
    "",
  ],
  [
    "a class method becomes a scope",
    { ...model("«def self.due = all¦scope :due, -> { all }»"), ...user("Order.due") },
    "",
  ],
  [
    "a class method moves to a concern",
    {
      ...concern("class_methods do\n«¦def due = all»\nend"),
      ...model("include Priced\n«def self.due = all¦»"),
      ...user("Order.due"),
    },
    "",
  ],
  [
    "a constant moves to the base",
    {
      "lib/base.rb": "class Base\n«¦LIMIT = 1»\nend\n",
      "lib/cart.rb": "class Cart < Base\n«LIMIT = 1¦»\ndef a = LIMIT\nend\n",
      ...user("Cart::LIMIT"),
    },
    "",
  ],
  [
    "a class becomes a Struct",
    {
      "lib/cart.rb": "«class Cart\nattr_reader :a\ndef initialize(a) = @a = a\nend¦Cart = Struct.new(:a)»\n",
      ...user("Cart.new(1).a"),
    },
    "medium",
  ],
  [
    "a namespace is left to the autoloader",
    {
      "app/models/shop.rb": "«module Shop\ndef self.a = 1\nend¦»\n",
      "app/models/shop/cart.rb": "class Shop::Cart\nend\n",
      ...user("Shop::Cart.new"),
    },
    "",
  ],
  [
    "a private method is still sent",
    { ...plain("«¦private»\ndef a = 1\ndef b = self.a"), ...user("Cart.new.send(:a)") },
    "",
  ],
  ["arguments are forwarded", { ...plain("def self.a(«b, c:¦...») = z(«b¦...»)"), ...user("Cart.a(1, c: 2)") }, ""],
  ["a block parameter is added", { ...plain("def self.a(b«¦, &c») = 1"), ...user("Cart.a(1) { 2 }") }, ""],
  [
    "a predicate is left to an enum",
    { ...model("«def paid? = state == 1¦enum :state, %i[open paid]»"), ...user("Order.new.paid?") },
    "medium",
  ],
  [
    "methods are defined in a loop",
    { ...plain("«def a = 1¦%w[a b].each { |n| define_method(n) { 1 } }»"), ...user("Cart.new.a") },
    "medium",
  ],
  [
    "a prepended module takes the old arguments",
    {
      "lib/m.rb": "module M\ndef a(b) = super(b, 1)\nend\n",
      ...plain("«¦prepend M»\ndef a(b«¦, c») = 1"),
      ...user("Cart.new.a(1)"),
    },
    "",
  ],
  [
    "an enumerable drops its own `map`",
    { ...plain("include Enumerable\n«def map = 1¦»\ndef each = 1"), ...user("Cart.new.map") },
    "medium",
  ],
];

describe.each(SAVED_AS)("with %s", (_, saved) => {
  test.each(BREAKS)("callers are judged when %s", async (_, files, level) => {
    const { findings } = await reportOnEdits(saved(files));
    const levels = findings.filter(({ check }) => /^(?:broken-caller|unknown-callers)$/.test(check));
    expect(levels[0]?.level ?? "").toBe(level);
  });
});
