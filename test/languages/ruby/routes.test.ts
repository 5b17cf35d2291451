import { expect, test } from "vitest";
import { reportOnEdits } from "../../support/edits.js";
import { callersIn, routesIn } from "../../support/routes.js";

const draw = (routes: string) => ({ "config/routes.rb": `Rails.application.routes.draw do\n${routes}\nend\n` });

function controller(name: string, actions: string, header = "", base = "ApplicationController") {
  const methods = actions.split(" ").map((action) => `  def ${action}\n    head :ok\n  end\n`);
  return `class ${name} < ${base}\n${header}\n${methods.join("")}end\n`;
}

test("resources, scopes, concerns and drawn files give full paths and handlers", async () => {
  const routes = await routesIn({
    ...draw(`
      root "posts#index"
      concern(:flagged) { post :flag, on: :member }
      resources :posts, except: %i[new edit destroy], param: :slug, concerns: :flagged do
        collection { get "top-ten" }
        resources :replies, only: %i[index show], shallow: true
      end
      resource :profile, only: :show
      match "posts/search", via: [:get, :post]
      get "/old", path: nil, to: redirect("/")
      mount Jobs::Web => "/jobs"
      authenticate :admin do
        namespace :admin, path: "staff" do
          resources :posts, only: :index
          draw :reports
        end
      end
      scope "/:locale", module: :admin do
        get "all" => "posts#index"
      end`),
    "config/routes/reports.rb": 'get "summary", to: "posts#index"\n',
    "app/controllers/posts_controller.rb": controller(
      "PostsController",
      "index show create update flag top_ten search",
    ),
    "app/controllers/profiles_controller.rb": controller("ProfilesController", "show"),
    "app/controllers/admin/posts_controller.rb": controller("Admin::PostsController", "index"),
    "lib/tasks/ping.rake": 'namespace :ping do\n  task(:all) { get "/health" }\nend\n',
  });
  expect(routes).toEqual([
    "ANY /jobs",
    "GET / -> PostsController.index",
    "GET /:locale/all -> Admin.PostsController.index",
    "GET /old",
    "GET /posts -> PostsController.index",
    "GET /posts/:post_slug/replies",
    "GET /posts/:slug -> PostsController.show",
    "GET /posts/search -> PostsController.search",
    "GET /posts/top-ten -> PostsController.top_ten",
    "GET /profile -> ProfilesController.show",
    "GET /replies/:id",
    "GET /staff/posts [authenticate(:admin)] -> Admin.PostsController.index",
    "GET /staff/summary [authenticate(:admin)] -> Admin.PostsController.index",
    "PATCH /posts/:slug -> PostsController.update",
    "POST /posts -> PostsController.create",
    "POST /posts/:slug/flag -> PostsController.flag",
    "POST /posts/search -> PostsController.search",
    "PUT /posts/:slug -> PostsController.update",
  ]);
});

const filtered = (header: string, inBase = "before_action :require_login") => ({
  ...draw("resources :posts, only: %i[index show new destroy]"),
  "app/controllers/application_controller.rb": controller("ApplicationController", "require_login", inBase, "Base"),
  "app/controllers/concerns/tenancy.rb": "module Tenancy\n  included do\n    before_action :find_tenant\n  end\nend\n",
  "app/controllers/posts_controller.rb": controller("PostsController", "index show destroy", header),
});

test("filters are inherited, narrowed, skipped and declared anew", async () => {
  const header = `
    OPEN = %i[index new].freeze
    include Tenancy
    skip_before_action :require_login, only: OPEN
    before_action :require_admin
    before_action :require_admin, only: :destroy, unless: :local?
    before_action(except: [:show, :destroy]) { track }`;
  expect(await routesIn(filtered(header))).toEqual([
    "DELETE /posts/:id [require_login, find_tenant, require_admin(unless: :local?)] -> PostsController.destroy",
    "GET /posts [find_tenant, <inline>] -> PostsController.index",
    "GET /posts/:id [require_login, find_tenant] -> PostsController.show",
    "GET /posts/new [find_tenant, <inline>] -> PostsController",
  ]);
});

test("an action that `resources` does not name is called by its route", async () => {
  const callers = ["config/routes.rb#DELETE /posts/:id"];
  const found = await callersIn(filtered(""), "app/controllers/posts_controller.rb#PostsController.destroy");
  expect(found).toEqual({ onDemand: callers, inWholeGraph: callers });
});

test.each([
  ["is deleted", filtered("«before_action :require_admin¦»"), true],
  ["loses an action", filtered("before_action :require_admin, only: %i[show« destroy¦»]"), true],
  ["is skipped", filtered("«¦skip_before_action :require_login, only: :destroy»"), true],
  ["leaves the base class", filtered("", "«before_action :require_login¦»"), true],
  ["moves to the base class", filtered("«before_action :require_login¦»", "«¦before_action :require_login»"), false],
])("a filter that %s", async (_, files, isLost) => {
  const { findings } = await reportOnEdits(files);
  expect(findings.some(({ check }) => check === "guard-removed")).toBe(isLost);
});
