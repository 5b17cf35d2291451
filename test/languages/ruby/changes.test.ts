import { expect, test } from "vitest";
import { reportOnEdits } from "../../support/edits.js";

const ledger = (body: string) => `class Ledger\n${body}\nend\n`;
const user = (body: string) => `class Report\n  def run(ledger)\n    ${body}\n  end\nend\n`;

async function breaksOf(defined: string, used: string) {
  const report = await reportOnEdits({ "lib/ledger.rb": defined, "lib/report.rb": user(used) });
  return report.findings.filter(({ check }) => check === "broken-caller").map(({ level }) => level);
}

test("each kind of change is told apart", async () => {
  const { symbols } = await reportOnEdits({
    "lib/ledger.rb": ledger(`
      def edited = «1¦2»
      def quoted = «'a'¦"a"»
      def «sum¦total»(rows) = rows.sum { |row| row.cents * row.count }
      «def gone = raise(Gone)¦def fresh(a, b) = [a, b].max»`),
    "lib/report.rb": user("Ledger.new.«sum¦total»([])"),
    "lib/«a¦b».rb": "def helper(rows) = rows.map(&:cents).max\n",
  });
  const changes = Object.fromEntries(symbols.map(({ name, change }) => [name, change]));
  expect(changes).toMatchObject({ edited: "modified", total: "renamed", gone: "removed", fresh: "added" });
  expect(changes.quoted ?? "cosmetic").toBe("cosmetic");
  expect(symbols.find(({ name }) => name === "helper")?.previousId).toBe("lib/a.rb#helper");
});

test.each([
  ["a class method is removed", ledger("«def self.post = 1¦»"), "Ledger.post"],
  ["a method is renamed", ledger("def «post¦book» = 1"), "Ledger.new.post"],
  ["an accessor is removed", ledger("attr_reader :a«, :post¦»"), "Ledger.new.post"],
  ["a constant is removed", ledger("«LIMIT = 1¦»"), "Ledger::LIMIT"],
  ["a class is renamed", "class «Ledger¦Book»\nend\n", "Ledger.new"],
  ["a parameter is added", ledger("def self.post(a«¦, b») = 1"), "Ledger.post(1)"],
  ["a keyword is renamed", ledger("def initialize(«memo¦note»: nil) = 1"), "Ledger.new(memo: 1)"],
])("it breaks a caller when %s", async (_, defined, used) => {
  expect(await breaksOf(defined, used)).toEqual(["high"]);
});

const model = (body: string) => `class Ledger < Record\n${body}\nend\n`;

test.each([
  ["the receiver is known by its name alone", ledger("«def post = 1¦»"), "ledger.post"],
  ["an inferred receiver's method takes more", ledger("def post«¦(a)» = 1"), "ledger.post"],
  ["the receiver is asked first", ledger("«def self.post = 1¦»"), "Ledger.post if Ledger.respond_to?(:post)"],
  ["a library's base may have it", model("«def post = 1¦»"), "Ledger.new.post"],
  ["a callback's method is removed", model("before_save :post\n«def post = 1¦»"), "ledger"],
  ["a scope is removed", model("«scope :due, -> { all }¦»"), "Ledger.due"],
  ["a macro may define it", ledger("«def post = 1¦setting :post»"), "Ledger.new.post"],
  ["`method_missing` answers", ledger("«def post = 1¦»\ndef method_missing(*) = 1"), "Ledger.new.post"],
  ["a patch of a library's class goes", "«class Redis\n  def get = 1\nend¦»\n", "Redis.new.get"],
])("a caller only may break when %s", async (_, defined, used) => {
  expect(await breaksOf(defined, used)).toEqual(["medium"]);
});

test.each([
  ["keywords become a hash", ledger("def self.post(«memo:¦options») = 1"), "Ledger.post(memo: 1)"],
  ["an optional parameter comes first", ledger("def self.post(«¦b = 1, »a) = 1"), "Ledger.post(1)"],
  ["a splat hides the count", ledger("def self.post(a«¦, b») = 1"), "Ledger.post(*ledger)"],
  ["an override of a library's method goes", model("«def save = super¦»"), "Ledger.new.save"],
  [
    "a method moves to a mixin",
    `module M\n«¦def post = 1»\nend\n${ledger("include M\n«def post = 1¦»")}`,
    "ledger.post",
  ],
  ["a namesake is called instead", model("«def post = 1¦»"), "«Ledger.new¦Client.new».post"],
  ["every object has it", ledger("«def to_s = 'a'¦»"), "Ledger.new.to_s"],
  ["an alias keeps the old name", "class «Ledger¦Book»\n  LIMIT = 1\nend\n«¦Ledger = Book»\n", "Ledger::LIMIT"],
])("nothing breaks when %s", async (_, defined, used) => {
  expect(await breaksOf(defined, used)).toEqual([]);
});

test.each([
  ["skipped", '«it¦xit» "adds" do\n  expect(sum).to eq 1\nend'],
  ["skipped", 'it "adds" do\n  «¦pending "later"»\n  expect(sum).to eq 1\nend'],
  ["no-assertions", 'class SumTest < Case\n  test "adds" do\n    «assert_equal 1, ¦»sum\n  end\nend'],
  [undefined, 'it "adds" do\n  «¦skip "no database" unless database?»\n  expect(sum).to eq 1\nend'],
])("a test is weakened as %s", async (rule, spec) => {
  const { findings } = await reportOnEdits({ "lib/sum.rb": "def sum = «1¦2»\n", "spec/sum_spec.rb": `${spec}\n` });
  expect(findings.find(({ check }) => check === "tests-weakened")?.rule).toBe(rule);
});

test("a mixin that is added from outside has the models that call its method as possible callers", async () => {
  const { symbols } = await reportOnEdits({
    "lib/watched.rb": "module Watched\n  def watchers = «1¦2»\nend\nRecord.include(Watched)\n",
    "lib/ledger.rb": model("def notify = watchers"),
    "lib/journal.rb": "class Journal\n  def watchers = 1\n  def notify = watchers\nend\n",
  });
  expect(symbols).toMatchObject([{ name: "watchers", callers: [], possibleCallers: 1 }]);
});

test("specs are tests, and a model that is named like one is not", async () => {
  const edited = "x = «1¦2»\n";
  const { files } = await reportOnEdits({ "spec/support/a.rb": edited, "app/models/lab_test.rb": edited });
  expect(files.map(({ path, kind }) => `${path} ${kind}`)).toEqual([
    "app/models/lab_test.rb source",
    "spec/support/a.rb test",
  ]);
});

test.each([
  ["books.gemspec", true],
  ["notes.txt", false],
])("with %s, a constant that leaves lib/ is withdrawn: %s", async (manifest, isWithdrawn) => {
  const { findings } = await reportOnEdits({
    [manifest]: 'Gem::Specification.new { |s| s.name = "books" }\n',
    "lib/books.rb": "module Books\n  class Ledger; end\n  «class Journal; end¦»\nend\n",
  });
  expect(findings.some(({ check }) => check === "export-withdrawn")).toBe(isWithdrawn);
});

test.each([
  ["shop", "", ["ShopController"]],
  ["print", 'layout "print"', ["ShopController"]],
  ["print", 'def show = render(layout: "print")', ["show"]],
  ["print", "layout :print", []],
])("the layout %s of a controller with %j has the callers %j", async (layout, body, callers) => {
  const { symbols, findings } = await reportOnEdits({
    "config/routes.rb": "",
    "app/controllers/shop_controller.rb": `class ShopController < ActionController::Base\n${body}\nend\n`,
    [`app/views/layouts/${layout}.html.erb`]: "<% if «@user¦@admin» %><%= yield %><% end %>\n",
  });
  expect(symbols[0].callers.map(({ name }) => name)).toEqual(callers);
  expect(findings.map(({ rule }) => rule)).toEqual(callers.length > 0 ? [] : ["template"]);
});

test.each(["@post", "@posts", "blog.posts"])("`render %s` in a view uses the model's partial", async (records) => {
  const { symbols } = await reportOnEdits({
    "config/routes.rb": "",
    "app/views/blogs/show.html.erb": `<%= render ${records} %>\n`,
    "app/views/posts/_post.html.erb": "<%= post.«title¦heading» %>\n",
  });
  expect(symbols[0].callers.map(({ file }) => file)).toEqual(["app/views/blogs/show.html.erb"]);
});
