import { describe, expect, test } from "vitest";
import { reportOnEdits } from "../../support/edits.js";

describe("Laravel and Symfony", () => {
  const laravel = (routes: string, methods = "function show() {} function index() {}") => ({
    "composer.json":
      '{"type": "project", "require": {"laravel/framework": "^11"}, "autoload": {"psr-4": {"App\\\\": "app/"}}}',
    "bootstrap/app.php":
      "<?php return Application::configure()->withRouting(web: __DIR__.'/../routes/web.php')->create();",
    "app/Http/Photos.php": `<?php namespace App\\Http; class Photos { ${methods} }`,
    "routes/web.php": `\uFEFF<?php\r\nuse App\\Http\\Photos;\r\n${routes}\r\n`,
  });
  const symfony = (code: string) => ({
    "composer.json": '{"type": "project", "require": {"symfony/framework-bundle": "^7"}}',
    "src/Blog.php": `<?php namespace App; ${code}`,
  });
  const annotated = (path: string, more: string) =>
    symfony(`class Blog {\n/**\n * @Route("${path}")\n${more} */\nfunction a() {} }`);
  const SHOW = "Route::get('photos/{id}', [Photos::class, 'show'])";
  test.each([
    ["a route's method goes", laravel(`${SHOW};`, "«function show() {}¦»"), "broken-caller high"],
    ["a new route names no method", laravel("«¦Route::get('a', [Photos::class, 'missing']);»"), "broken-caller high"],
    [
      "a resource is narrowed",
      laravel("Route::resource('photos', Photos::class)«¦->only('index')»;"),
      "api-contract medium",
    ],
    [
      "a group's prefix changes",
      laravel(`Route::prefix('«v1¦v2»')->group(function () { ${SHOW}; });`),
      "api-contract medium",
    ],
    [
      "a resource's action loses its guard",
      laravel("Route::resource('photos', Photos::class)«->middlewareFor('show', 'auth')¦»;"),
      "guard-removed high",
    ],
    [
      "a resource's action opts out",
      laravel("Route::resource('photos', Photos::class)->middleware('auth')«¦->withoutMiddlewareFor('show', 'auth')»;"),
      "guard-removed high",
    ],
    [
      "a guard moves to a group",
      laravel(`«${SHOW}->middleware('auth');¦Route::middleware('auth')->group(function () { ${SHOW}; });»`),
      "",
    ],
    [
      "a guard that moves to a variable is no certain loss",
      laravel(`«¦$guards = ['auth'];» ${SHOW}->middleware(«['auth']¦$guards»);`),
      "guard-removed medium",
    ],
    [
      "a group's second middleware() replaces the first",
      laravel(`Route::middleware('auth')«¦->middleware('throttle')»->group(function () { ${SHOW}; });`),
      "guard-removed high",
    ],
    [
      "middleware after a group does nothing",
      laravel(`«Route::middleware('auth')->¦Route::»group(«¦[], »function () { ${SHOW}; })«¦->middleware('auth')»;`),
      "guard-removed high",
    ],
    [
      "a string becomes a pair",
      laravel("Route::get('a', «'App\\Http\\Photos@show'¦[Photos::class, 'show']»)->middleware('auth');"),
      "",
    ],
    ["an annotation's guard goes", annotated("/a", '« * @IsGranted("ROLE_A")\n¦»'), "guard-removed high"],
    ["an annotation's expression goes", annotated("/a", `« * @Security("is_granted('A')")\n¦»`), "guard-removed high"],
    ["an annotation's role changes", annotated("/a", ' * @IsGranted("ROLE_«A¦B»")\n'), "guard-removed medium"],
    ["an annotation's path changes", annotated("/«a¦b»", ""), "api-contract medium"],
    ["the prose beside annotations changes", annotated("/a", ' * @IsGranted("ROLE_A")\n * «One¦Two»\n'), ""],
    ["a path changes", symfony("class Blog { #[Route('/«a¦b»')] function a() {} }"), "api-contract medium"],
    [
      "annotations become attributes",
      symfony(
        "use Lib\\{Route, IsGranted}; class Blog { «/** @Route(\"/a\") @IsGranted(\"ROLE_A\") */¦#[Route('/a'), IsGranted('ROLE_A')]» function a() {} }",
      ),
      "",
    ],
  ])("%s", async (_, files, expected) => {
    const { findings } = await reportOnEdits(files);
    const raised = findings.filter(({ level }) => level !== "low").map(({ check, level }) => `${check} ${level}`);
    expect([...new Set(raised)].join()).toBe(expected);
  });
});
