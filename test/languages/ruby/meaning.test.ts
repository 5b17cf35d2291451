import { describe, expect, test } from "vitest";
import { modifiedBy, reportOnEdits, swap } from "../../support/edits.js";
import { concern, controller, type Files, method, model, plain, routes, SAVED_AS, view } from "./rails-files.js";

const CHANGES: [string, Files, string][] = [
  ["`private` moves above an action", controller(swap("def show = 1", "private")), "show"],
  ["`protected` moves above an accessor", plain(swap("attr_reader :a", "protected")), "Cart"],
  ["`private` moves in `class << self`", plain(`class << self\n${swap("def a = 1", "private")}end`), "a"],
  ["`module_function` moves", { "lib/m.rb": `module M\n${swap("def a = 1", "module_function")}end\n` }, "a"],
  ["a method is hidden by its name", plain("def a = 1\n«¦private :a»"), "a"],
  ["a method becomes the class's", plain("def «¦self.»a = 1"), "a"],
  ["a method moves into `class << self`", plain(`class << self\ndef z = 0\n${swap("end", "def a = 1")}`), "a"],
  ["a method moves into `class_methods`", concern(`class_methods do\ndef z = 0\n${swap("end", "def a = 1")}`), "a"],
  ["an accessor moves into `class << self`", plain(`class << self\n${swap("end", "attr_reader :a")}`), "Cart"],
  ["two includes change places", model(swap("include A", "include B")), "Order"],
  [
    "a callback passes an association",
    model(swap("before_destroy :check", "has_many :lines, dependent: :destroy")),
    "lines",
  ],
  [
    "callbacks in a concern change places",
    concern(`included do\n${swap("before_save :a", "before_save :b")}end`),
    "Priced",
  ],
  [
    "associations in a concern change places",
    concern(`included do\n${swap("has_many :as, dependent: :destroy", "has_many :bs, dependent: :destroy")}end`),
    "bs",
  ],
  [
    "an association leaves `with_options`",
    model(`with_options dependent: :destroy do\nhas_many :as\n${swap("has_many :bs", "end")}`),
    "bs",
  ],
  ["two bare macros change places", model(swap("acts_as_paranoid", "has_paper_trail")), "Order"],
  ["an alias passes the method that it saves", plain(swap("alias_method :old, :save", "def save = 1")), "Cart"],
  ["the later of two definitions becomes the earlier", plain(swap("def a = 1", "def a = 2")), "a"],
  ["two requires change places", { "lib/a.rb": swap('require "a"', 'require "b"') }, "a.rb"],
  ["a route passes a wider one", routes(swap('get "a/new", to: "a#new"', 'get "a/:id", to: "a#show"')), "GET /a/new"],
  [
    "a route passes `resources`",
    routes(swap('get "as/top", to: "as#top"', "resources :as, only: :show")),
    "GET /as/top",
  ],
  [
    "a route leaves a constraint",
    routes(`constraints subdomain: "admin" do\nget "b", to: "a#b"\n${swap('get "a", to: "a#a"', "end")}`),
    "GET /a",
  ],
  [
    "a route leaves a condition",
    routes(`if Rails.env.development?\nget "b", to: "a#b"\n${swap('mount Jobs::Web => "/jobs"', "end")}`),
    "ANY /jobs",
  ],
  [
    "`resources` leaves a condition",
    routes(`if Rails.env.development?\nget "b", to: "a#b"\n${swap("resources :as, only: :index", "end")}`),
    "GET /as",
  ],
  ["literals thaw", { "lib/a.rb": "# frozen_string_literal: «true¦false»\nclass A\n  def a = 'x' << 'y'\nend\n" }, "A"],
  [
    "the magic comment sinks below code",
    { "lib/a.rb": `${swap("# frozen_string_literal: true", 'require "b"')}def a = 'x'\n` },
    "a.rb",
  ],
  ["an escaped interpolation comes alive", method('"«\\¦»#{a}"'), "run"],
  ["a short interpolation comes alive", method("«'#@a'¦\"#@a\"»"), "run"],
  ["a list of words starts to interpolate", method("%«w¦W»[#{a} b]"), "run"],
  ["a symbol's escape comes alive", method("f «'a\\n':¦\"a\\n\":» 1"), "run"],
  ["a pattern loses a flag", method("a =~ /x/«i¦»"), "run"],
  ["a space makes an argument", method("f«¦ »[1]"), "run"],
  ["a space makes a negative argument", method("f -« ¦»1"), "run"],
  ["a line break ends a sum", method("x = a «+\n¦\n+» b\nx"), "run"],
  ["a line break empties a return", method("return« ¦\n»a\nb"), "run"],
  ["a block goes to the outer call", method("puts a.map «{ |x| x }¦do |x| x end»"), "run"],
  ["a scope's block goes to the macro", model("scope :due, lambda «{ all }¦do all end»"), "due"],
  ["a heredoc stops interpolating", method("<<~«A¦'A'»\n  #{a}\nA"), "run"],
  ["a heredoc's line looks like a comment", method("<<~A\n  # «x¦y»\nA"), "run"],
  ["a heredoc gains a blank line", method("<<~A\n  x\n«¦\n»  y\nA"), "run"],
  ["a heredoc's space goes between interpolations", method("<<~A\n  #{a}« ¦»#{b}\nA"), "run"],
  ["a scope's heredoc is edited", model("scope :due, -> { where(<<~A) }\n  «x¦y»\nA"), "due"],
  ["the data after `__END__` is edited", { "lib/a.rb": "puts DATA.read\n__END__\n«x¦y»\n" }, "a.rb"],
  ["a validation is loosened", model("validates :a, presence: true«¦, on: :create»"), "Order"],
  ["a scope is widened", model("scope :due, -> { where«¦.not»(paid: true) }"), "due"],
  ["an enum's values change places", model("enum :state, %i[«open paid¦paid open»]"), "Order"],
  ["a delegation changes its target", model("delegate :name, to: :«buyer¦seller»"), "Order"],
  ["a class changes its base", { "lib/a.rb": "class A < «B¦C»\nend\n" }, "A"],
  [
    "a nested class is written compactly",
    {
      "lib/a.rb":
        "LIMIT = 1\nmodule Shop\nLIMIT = 2\nend\n«module Shop\nclass Cart¦class Shop::Cart»\ndef a = LIMIT\nend\n«end¦»\n",
    },
    "a",
  ],
  [
    "a nearer constant hides another",
    { "lib/limit.rb": "LIMIT = 1\n", ...plain("«¦LIMIT = 2»\ndef a = LIMIT") },
    "LIMIT",
  ],
  ["a rescue covers another line", method("«f\nbegin¦begin\nf»\ng\nrescue X\nend"), "run"],
  ["a local starts to hide a method", method("«x¦total» = 1\n«x¦total» + total"), "run"],
  ["a view stops printing", view("<%«=¦» f %>"), "show.html.erb"],
  ["a view's tag is commented out", view("<%«¦#»= csrf_meta_tags %>"), "show.html.erb"],
  ["a mail starts to trim a line", view("<%= f «¦-»%>\nx", "mailer/a.text.erb"), "a.text.erb"],
  ["a view's literal tag is edited", view("<%%= «a¦b» %>"), "show.html.erb"],
];

const HARMLESS: [string, Files][] = [
  ["private methods are sorted", controller(`private\n${swap("def b = 1", "def a = 2")}`)],
  ["a block comment is edited", plain("=begin\n«x¦y»\n=end\ndef a = 1")],
  ["a validation is wrapped", model("validates :a,« ¦\n  »«:presence =>¦presence:» true")],
  ["an association is wrapped", model("has_many«(:lines)¦ :lines»")],
  ["a route is requoted", routes("get «'a', to: 'a#a'¦\"a\", to: \"a#a\"»")],
  ["a guarded route is requoted", routes("constraints(Host.new(«'a'¦\"a\"»)) do\nget 'a', to: 'a#a'\nend")],
  [
    "a filter's condition is requoted",
    {
      ...routes("resources :orders"),
      ...controller("before_action :require_login, if: -> { a == «'x'¦\"x\"» }\ndef show = 1"),
    },
  ],
  ["a section's options are rewritten", model("with_options«(:a => 1)¦ a: 1» do\nhas_many :as\nend")],
  ["a pattern changes its delimiters", method("a =~ «/x/¦%r{x}»i")],
  ["a heredoc is indented", method("<<~A\n«¦  »  x\n\n«¦  »  y\n«¦  »A")],
  ["a delegation is wrapped", model("delegate :a,« ¦\n  »:b, to: :c")],
];

describe.each(SAVED_AS)("with %s", (_, saved) => {
  test.each(CHANGES)("it is a change when %s", async (_, files, modified) => {
    expect(` ${await modifiedBy(saved(files))} `).toContain(` ${modified} `);
  });

  test.each(HARMLESS)("it is cosmetic when %s", async (_, files) => {
    expect(await reportOnEdits(saved(files))).toMatchObject({ score: 0, findings: [] });
    expect(await modifiedBy(saved(files))).toBe("");
  });
});
