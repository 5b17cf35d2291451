import { describe, expect, test } from "vitest";
import { reportOnEdits } from "../../support/edits.js";
import { callersIn, routesIn } from "../../support/routes.js";

const controller = (name: string, body: string) => ({
  [`app/Http/Controllers/${name}.php`]: `<?php namespace App\\Http\\Controllers; class ${name} ${body}`,
});

const routes = (text: string) => `<?php namespace App\\Http\\Controllers;\n${text}`;

const app = {
  "composer.json": '{"type": "project", "require": {"laravel/framework": "^11.0"}}',
  "bootstrap/app.php": `<?php return Application::configure()
    ->withRouting(web: __DIR__.'/../routes/web.php', api: __DIR__.'/../routes/api.php', apiPrefix: 'api/v1')
    ->withMiddleware(function (Middleware $middleware) {
      $middleware->alias(['admin' => \\App\\Http\\RequireAdmin::class]);
      $middleware->api(append: ['throttle:api']);
    })->create();`,
  "app/Http/RequireAdmin.php": "<?php namespace App\\Http; class RequireAdmin { function handle($request, $next) {} }",
  ...controller("Photos", "{ function index() {} function show() {} function edit() {} function destroy() {} }"),
};

describe("Laravel", () => {
  test("groups, required files and resources give each route its path and middleware", async () => {
    const files = {
      ...app,
      ...controller("Ping", "{ function __invoke() {} }"),
      "routes/web.php": routes(`
        Route::match(['get', 'post'], 'ping', Ping::class);
        Route::view('/about', 'about');
        Route::middleware(['auth', 'verified'])->prefix('admin')->group(function () {
          Route::controller(Photos::class)->group(fn () => Route::get('all', 'index')->can('list', 'photo'));
          Route::get('open', fn () => 1)->withoutMiddleware('auth');
          require __DIR__.'/staff.php';
        });
        Http::get('/not-a-route', []); Route::get('current');`),
      "routes/staff.php": routes(`Route::group(['prefix' => 'staff', 'middleware' => 'admin:full'], function () {
        Route::delete('{photo}', ['uses' => 'Photos@destroy', 'middleware' => [Audit::class]]);
      });`),
      "routes/api.php": routes("Route::apiResource('categories.photos', Photos::class)->except('destroy');"),
    };
    expect(await routesIn(files)).toEqual([
      "DELETE /admin/staff/{photo} [web, auth, verified, admin(full), Audit] -> Photos.destroy",
      "GET /about [web]",
      "GET /admin/all [web, auth, verified, can(list,photo)] -> Photos.index",
      "GET /admin/open [web, verified]",
      "GET /api/v1/categories/{category}/photos [throttle(api), api] -> Photos.index",
      "GET /api/v1/categories/{category}/photos/{photo} [throttle(api), api] -> Photos.show",
      "GET /ping [web] -> Ping.__invoke",
      "POST /ping [web] -> Ping.__invoke",
    ]);
    const route = ["routes/staff.php#DELETE /staff/{photo}"];
    expect(await callersIn(files, "app/Http/RequireAdmin.php#RequireAdmin.handle")).toEqual({
      onDemand: route,
      inWholeGraph: route,
    });
  });

  test("a provider, the kernel and controllers add middleware", async () => {
    const files = {
      "composer.json": app["composer.json"],
      "app/Providers/Routes.php": `<?php class Routes { function boot() {
        Route::middleware('web')->prefix('shop')->group(base_path('routes/web.php')); } }`,
      "app/Http/Kernel.php": `<?php class Kernel { protected $middleware = [Trim::class];
        protected $middlewareGroups = ['web' => [Session::class, VerifyCsrfToken::class]]; }`,
      ...controller("Base", "{ function index() {} }"),
      ...controller(
        "Orders",
        `extends Base { function show() {} function __construct() {
          $this->middleware('auth')->except('show'); $this->middleware('signed', ['only' => ['show']]); } }`,
      ),
      ...controller(
        "Carts",
        `{ function index() {} function store() {}
          static function middleware() { return ['auth', new Middleware('paid', only: ['store'])]; } }`,
      ),
      "routes/web.php": routes(`
        Route::get('orders', [Orders::class, 'index']);
        Route::get('orders/{id}', [Orders::class, 'show'])->withoutMiddleware([VerifyCsrfToken::class]);
        Route::withoutMiddleware('web')->group(function () { Route::resources(['carts' => Carts::class]); });`),
      "routes/unloaded.php": routes("Route::get('lost', fn () => 1);"),
    };
    expect(await routesIn(files)).toEqual([
      "GET /lost (part)",
      "GET /shop/carts [Trim, auth] -> Carts.index",
      "GET /shop/orders [Trim, Session, VerifyCsrfToken, web, auth] -> Base.index",
      "GET /shop/orders/{id} [Trim, Session, web, signed] -> Orders.show",
      "POST /shop/carts [Trim, auth, paid] -> Carts.store",
    ]);
  });

  const photos = "Route::delete('photos/{id}', [Photos::class, 'destroy'])";
  test.each([
    ["dropped from the route", `${photos}«->middleware('auth')¦»;`],
    ["taken off", `Route::middleware('auth')->group(function () { ${photos}«¦->withoutMiddleware('auth')»; });`],
    ["left behind", `Route::middleware('auth')->group(function () {\n«${photos};\n});¦});\n${photos};»`],
  ])("a guard that is %s is a finding", async (_, text) => {
    const { findings } = await reportOnEdits({ ...app, "routes/web.php": routes(text) });
    expect(findings.map(({ check, level }) => `${check} ${level}`)).toEqual(["guard-removed high"]);
    expect(findings[0].message).toContain("DELETE /photos/{id}");
  });

  test.each([
    ["a controller", "«$this->middleware('auth');¦»", "'throttle'"],
    ["a method", "$this->middleware('auth')«¦->except('destroy')»;", "'throttle'"],
    ["the kernel's group", "", "'throttle'«, 'auth'¦»"],
  ])("a guard that %s loses is a finding", async (_, setup, group) => {
    const { findings } = await reportOnEdits({
      ...app,
      ...controller("Photos", `{ function __construct() { ${setup} } function destroy() {} }`),
      "app/Http/Kernel.php": `<?php class Kernel { protected $middlewareGroups = ['web' => [${group}]]; }`,
      "routes/web.php": routes(`${photos};`),
    });
    expect(findings.find(({ check }) => check === "guard-removed")?.message).toContain("DELETE /photos/{id}");
  });
});

describe("Symfony", () => {
  const blog = (attribute: string) => ({
    "composer.json": '{"require": {"symfony/framework-bundle": "^7"}}',
    "src/Blog.php": `<?php
      #[Route(self::PREFIX), IsGranted('ROLE_USER')] class Blog {
        const PREFIX = '/blog';
        #[Route(path: '/{id}', methods: ['GET', Request::METHOD_POST])]
        ${attribute}
        function edit() {}
        #[Route(['en' => '/about', 'nl' => '/over']), \\OpenApi\\Attributes\\Tag('pages')] function about() {}
      }
      #[Route('/health', methods: 'GET')] class Health { function __invoke() {} }`,
  });

  test("annotations give them too", async () => {
    const source = `<?php /** @Route("/blog")
       * @Security("is_granted('ROLE_USER')") */
      class Blog {
        /**
         * Unlike @Route("/prose"), these count.
         * @Route(name="edit", path="/{id}",
         *   requirements={"id"="(a|b)"}, methods={"GET", "POST"})
         * @Route({"en": "/about", "nl": "/over"}, methods="PUT")
         */
        function edit() {}
      }`;
    const guard = `[Security("is_granted('ROLE_USER')")] -> Blog.edit`;
    expect(await routesIn({ ...blog(""), "src/Blog.php": source })).toEqual(
      ["GET /blog/{id}", "POST /blog/{id}", "PUT /blog/about", "PUT /blog/over"].map((route) => `${route} ${guard}`),
    );
  });

  test("attributes give paths and middleware", async () => {
    expect(await routesIn(blog("#[IsGranted('edit', 'post')]"))).toEqual([
      "ANY /blog/about [IsGranted('ROLE_USER')] -> Blog.about",
      "ANY /blog/over [IsGranted('ROLE_USER')] -> Blog.about",
      "GET /blog/{id} [IsGranted('ROLE_USER'), IsGranted('edit', 'post')] -> Blog.edit",
      "GET /health -> Health.__invoke",
      "POST /blog/{id} [IsGranted('ROLE_USER'), IsGranted('edit', 'post')] -> Blog.edit",
    ]);
  });
});
