import { expect, test } from "vitest";
import { contractFindings } from "./findings.js";

async function verdictsOn(files: Record<string, string>, path: string, from: string, to = "") {
  const findings = await contractFindings(files, { [path]: files[path].replace(from, to) });
  return findings.filter(({ level }) => level !== "low").map(({ rule, evidence }) => `${rule} ${evidence.length}`);
}

const STATS = '  get "/numbers", to: "posts#index", as: :stats\n';
const FEED = '  get "/feed", to: "posts#index"\n';
const RAILS = {
  Gemfile: 'gem "rails"\n',
  "config/routes.rb": `Rails.application.routes.draw do\n${STATS}${FEED}  resources :posts, only: [:index, :edit]\n  namespace :admin do\n  ${FEED.replace("/feed", "/numbers")}  end\nend\n`,
  "app/controllers/posts_controller.rb": "class PostsController\n  def index; end\n  def edit; end\nend\n",
};

test.each([
  [STATS, '<a href="/numbers">Stats</a>', "route-still-used 1"],
  [STATS, '<%= link_to "Stats", stats_path %>', "route-still-used 1"],
  [STATS, '<%= link_to "Stats", admin_stats_path %>', "route-removed 0"],
  [", :edit", '<%= link_to "Edit", edit_post_path(post) %>', "route-removed 1"],
  [FEED, "<% feed_url = 1 %>", "route-removed 0"],
])("Rails loses %j, and a view has %s", async (route, view, verdict) => {
  const files = { ...RAILS, "app/views/posts/index.html.erb": view };
  expect(await verdictsOn(files, "config/routes.rb", route)).toEqual([verdict]);
});

const EXPORT = "Route::get('/orders/export', fn () => 1)->name('orders.export');\n";
const LARAVEL = {
  "composer.json": '{ "require": { "laravel/framework": "^12.0" } }',
  "bootstrap/app.php": "<?php\nreturn Application::configure()->withRouting(web: __DIR__.'/../routes/web.php');\n",
  "routes/web.php": `<?php\nuse Illuminate\\Support\\Facades\\Route;\nRoute::get('/', fn () => 0);\n${EXPORT}`,
};

test.each([
  ["resources/js/a.js", "axios.get('/orders/export');", "", "route-still-used 1"],
  ["resources/views/a.blade.php", `<a href="{{ route('orders.export') }}">`, "", "route-still-used 1"],
  ["resources/views/a.blade.php", `<a href="{{ route('orders.exports') }}">`, "", "route-removed 0"],
  ["resources/views/a.blade.php", "{{ route('orders.export') }}", EXPORT.replace("/orders/", "/"), "route-removed 0"],
])("Laravel loses a route, and %s has %s", async (path, text, successor, verdict) => {
  expect(await verdictsOn({ ...LARAVEL, [path]: text }, "routes/web.php", EXPORT, successor)).toEqual([verdict]);
});
