import { describe, expect, test } from "vitest";
import { edited, findingsOn, testEdits } from "./support.js";

const RAILS = {
  Gemfile: 'gem "rails"\n',
  "config/routes.rb": `Rails.application.routes.draw do
  resources :posts, only: [:index, :show, :update, :destroy]
  authenticate :user, ->(user) { user.admin? } do
    get "stats", to: "stats#show"
  end
end
`,
  "app/controllers/application_controller.rb": `class ApplicationController < ActionController::Base
  protect_from_forgery with: :exception
  before_action :authenticate_user!

  private

  def gatekeeper
    head :forbidden unless current_user.staff?
  end
end
`,
  "app/controllers/stats_controller.rb": `class StatsController < ApplicationController
  load_and_authorize_resource
  authorize_resource :team
  authorize_resource :plan

  def show
    render json: Post.count
  end
end
`,
  "app/controllers/posts_controller.rb": `class PostsController < ApplicationController
  before_action :set_post, except: :index
  before_action :gatekeeper, only: [:index, :destroy]

  def index
    @posts = policy_scope(Post)
  end

  def show
    return redirect_to root_path unless @post.is_visible_to_user?(current_user)
    render :show
  end

  def update
    authorize @post
    @post.save
  end

  def destroy
    if @post.user_id != current_user.id
      return head :not_found
    end
    @post.destroy
  end

  private

  def set_post
    @post = Post.find(params[:id])
  end
end
`,
  "app/models/user.rb": `class User < ApplicationRecord
  def can_invite?
    !is_new? && !banned?
  end

  def nickname
    name.downcase
  end
end
`,
  "app/models/ability.rb": `class Ability
  include CanCan::Ability

  def initialize(user)
    can :read, Post
  end
end
`,
  "app/policies/post_policy.rb": `class PostPolicy < ApplicationPolicy
  def update?
    record.user == user
  end
end
`,
};

const LARAVEL = {
  "composer.json": '{ "require": { "laravel/framework": "^12.0" }, "autoload": { "psr-4": { "App\\\\": "app/" } } }',
  "bootstrap/app.php": `<?php
return Application::configure()->withRouting(web: __DIR__.'/../routes/web.php')
    ->withMiddleware(function (Middleware $middleware) {
        $middleware->validateCsrfTokens(except: ['stripe/*']);
    })->create();
`,
  "routes/web.php": `<?php
use App\\Http\\Controllers\\PostController;
use Illuminate\\Support\\Facades\\Route;

Route::middleware(['auth', 'throttle:60'])->group(function () {
    Route::get('/posts', [PostController::class, 'index'])->middleware('can:list-posts');
    Route::get('/posts/{post}', [PostController::class, 'show'])->middleware('signed');
    Route::put('/posts/{post}', [PostController::class, 'update']);
    Route::delete('/posts/{post}', [PostController::class, 'destroy']);
});
`,
  "app/Http/Controllers/PostController.php": `<?php
namespace App\\Http\\Controllers;

class PostController extends Controller
{
    public function index()
    {
        $this->checkPermission('posts-view');
        return Post::all();
    }

    public function show(Post $post)
    {
        if (Gate::denies('view', $post)) {
            abort(404);
        }
        return $post;
    }

    public function update(Request $request, Post $post)
    {
        $this->authorize('update', $post);
        $post->editor_id = auth()->id();
        abort_if($post->isEmpty(), 422);
        $post->save();
    }

    public function destroy(Request $request, Post $post)
    {
        abort_unless($request->user()->owns($post), 403);
        $post->delete();
    }
}
`,
  "app/Policies/PostPolicy.php": `<?php
namespace App\\Policies;

class PostPolicy
{
    public function update(User $user, Post $post): bool
    {
        return $user->id === $post->user_id;
    }
}
`,
};

describe("Rails", () => {
  const skip = (line: string): [string, string] => [
    "  before_action :set_post",
    `  ${line}\n  before_action :set_post`,
  ];
  const LOGIN = "  before_action :authenticate_user!\n";
  testEdits(RAILS, [
    ["the base controller loses a filter", "lost", [LOGIN, ""]],
    ["a filter is skipped", "lost", skip("skip_before_action :authenticate_user!, only: :show")],
    ["forgery protection goes", "lost", ["  protect_from_forgery with: :exception\n", ""]],
    ["forgery protection is skipped", "lost", skip("skip_forgery_protection")],
    ["a filter that refuses covers less", "lost", ["only: [:index, :destroy]", "only: [:index]"]],
    ["a filter gets a condition", "changed", [LOGIN, "  before_action :authenticate_user!, unless: :json?\n"]],
    ["Pundit's call goes", "lost", ["    authorize @post\n", ""]],
    ["Pundit is skipped", "exempted", ["authorize @post", "skip_authorization"]],
    ["Pundit's scope goes", "lost", ["policy_scope(Post)", "Post.all"]],
    ["CanCanCan's filter goes", "lost", ["  load_and_authorize_resource\n", ""]],
    ["one of two like filters goes", "lost", ["  authorize_resource :plan\n", ""]],
    ["Devise's constraint goes", "lost", ["authenticate :user, ->(user) { user.admin? } do", "scope do"]],
    [
      "a test of the owner goes",
      "lost",
      [/ {4}if @post.*?end\n/s.exec(RAILS["app/controllers/posts_controller.rb"])[0], ""],
    ],
    [
      "a question about the user goes",
      "lost",
      ["    return redirect_to root_path unless @post.is_visible_to_user?(current_user)\n", ""],
    ],
    ["a route only redirects", "", ['to: "stats#show"', 'to: redirect("/posts")']],
    ["a filter that only loads goes", "", ["  before_action :set_post, except: :index\n", ""]],
    [
      "a filter moves to each controller",
      "",
      [LOGIN, ""],
      skip(LOGIN.trim()),
      ["  load_and_authorize_resource\n", `${LOGIN}  load_and_authorize_resource\n`],
    ],
    [
      "a call moves into a filter",
      "",
      ["    authorize @post\n", ""],
      ["    @post = Post.find(params[:id])\n", "    @post = Post.find(params[:id])\n    authorize @post\n"],
    ],
    [
      "a filter becomes a call",
      "",
      ["only: [:index, :destroy]", "only: [:destroy]"],
      ["    @posts =", "    gatekeeper\n    @posts ="],
    ],
  ]);
});

describe("Rails, with a filter that is skipped", () => {
  const SKIP = "  skip_before_action :authenticate_user!\n";
  const files = edited(RAILS, [["  before_action :set_post", `${SKIP}  before_action :set_post`]]);
  testEdits(files, [
    [
      "it takes over from another",
      "changed",
      [SKIP, ""],
      ["  before_action :gatekeeper, only: [:index, :destroy]\n", ""],
    ],
  ]);
});

describe("Laravel's form requests", () => {
  const request = (name: string, verdict: string) => ({
    [`app/Http/Controllers/${name}.php`]: `<?php
namespace App\\Http\\Controllers;
class ${name} extends FormRequest { public function authorize(): bool { return ${verdict}; } }
`,
  });
  const files = {
    ...LARAVEL,
    ...request("EditRequest", "$this->user()->isEditor()"),
    ...request("OpenRequest", "true"),
  };
  const [CHECK, TAKES] = ["$this->checkPermission('posts-view');", "index()"];
  testEdits(files, [
    ["a check moves into one", "changed", [CHECK, ""], [TAKES, "index(EditRequest $request)"]],
    ["one that allows all stands for no check", "lost", [CHECK, ""], [TAKES, "index(OpenRequest $request)"]],
  ]);
  testEdits(edited(files, [[TAKES, "index(EditRequest $request)"]]), [
    ["a handler stops taking one", "lost", ["index(EditRequest", "index(Request"]],
  ]);
});

describe("Laravel", () => {
  const UPDATE = "[PostController::class, 'update'])";
  testEdits(LARAVEL, [
    ["a group loses auth", "lost", ["'auth', ", ""]],
    ["a route loses can", "lost", ["->middleware('can:list-posts')", ""]],
    ["a route loses its signature", "lost", ["->middleware('signed')", ""]],
    ["a route opts out", "lost", [UPDATE, `${UPDATE}->withoutMiddleware('auth')`]],
    ["an ability changes", "changed", ["can:list-posts", "can:read"]],
    ["authorize goes", "lost", ["$this->authorize('update', $post);", ""]],
    ["the project's own check goes", "lost", ["$this->checkPermission('posts-view');", ""]],
    ["abort_unless goes", "lost", ["abort_unless($request->user()->owns($post), 403);", ""]],
    ["a gate's question goes", "lost", ["if (Gate::denies('view', $post)) {\n            abort(404);\n        }", ""]],
    ["a path is exempted from CSRF", "changed", ["'stripe/*'", "'stripe/*', 'posts/*'"]],
    ["a test of the input goes", "", ["abort_if($post->isEmpty(), 422);", ""]],
    ["a limit goes", "", [", 'throttle:60'", ""]],
    ["authorize is spelled with the facade", "", ["$this->authorize(", "Gate::authorize("]],
    [
      "authorize moves to the route",
      "",
      ["$this->authorize('update', $post);", ""],
      [UPDATE, `${UPDATE}->middleware('can:update,post')`],
    ],
  ]);
});

describe("Symfony", () => {
  const ADMIN = "#[IsGranted('ROLE_ADMIN')]";
  const files = {
    "composer.json": '{ "require": { "symfony/framework-bundle": "^7.0" } }',
    "src/Controller/BlogController.php": `<?php
namespace App\\Controller;

use Symfony\\Component\\Routing\\Attribute\\Route;

class BlogController extends AbstractController
{
    #[Route('/posts/{id}', methods: ['POST'])]
    ${ADMIN}
    public function edit(Post $post): Response
    {
        $this->denyAccessUnlessGranted('edit', $post);
        if (!$this->isCsrfTokenValid('edit', $token)) {
            return $this->redirectToRoute('index');
        }
        return $this->save($post);
    }
}
`,
  };
  testEdits(files, [
    ["the attribute goes", "lost", [ADMIN, ""]],
    ["the call goes", "lost", ["$this->denyAccessUnlessGranted('edit', $post);", ""]],
    ["the test of the token goes", "lost", ["!$this->isCsrfTokenValid('edit', $token)", "false"]],
    ["the attribute moves to the class", "", [ADMIN, ""], ["class Blog", `${ADMIN}\nclass Blog`]],
    [
      "the call becomes an attribute",
      "",
      ["$this->denyAccessUnlessGranted('edit', $post);", ""],
      [ADMIN, `${ADMIN} #[IsGranted('edit', 'post')]`],
    ],
  ]);
});

test.each([
  ["a user's ability", RAILS, "!is_new? && ", "", 1],
  ["a Pundit policy", RAILS, "record.user == user", "true", 1],
  ["CanCanCan's abilities", RAILS, "can :read", "can :manage", 1],
  ["a filter that refuses", RAILS, "current_user.staff?", "current_user", 1],
  ["a Laravel policy", LARAVEL, "$user->id === $post->user_id", "true", 1],
  ["another method of a user", RAILS, "name.downcase", "name", 0],
])("sensitive-code on %s", async (_name, files, from, to, count) => {
  expect(await findingsOn("sensitive-code", files, [[from, to]])).toHaveLength(count);
});
