import { describe, expect, it } from "vitest";
import { callersIn, routesIn } from "../../support/routes.js";

const START = "var builder = WebApplication.CreateBuilder(args);\nvar app = builder.Build();\n";

describe("ASP.NET's controllers", () => {
  it("inherits prefixes, attributes and actions", async () => {
    const routes = await routesIn({
      "Api.cs": `[ApiController, Authorize] [Route($"{Api.Root}/[controller]")]
        public abstract class Api : ControllerBase { public const string Root = "api" + "/v1"; }`,
      "Crud.cs": `public abstract class CrudController<T> : Api { [HttpDelete("{id}")] public virtual void Drop() {} }`,
      "Books.cs": `public class BooksController : CrudController<int> {
        [HttpGet("[action]"), AllowAnonymous] public void FindAsync() {}
        [HttpPost("~/" + nameof(Import))] [ServiceFilter(typeof(Audit))] public void Import() {}
        [Authorize(Roles = "Admin")] public override void Drop() {}
      }`,
    });
    expect(routes).toEqual([
      `DELETE /api/v1/Books/{id} [Authorize, Authorize(Roles = "Admin")] -> BooksController.Drop`,
      "GET /api/v1/Books/Find [Authorize, AllowAnonymous] -> BooksController.FindAsync",
      "POST /Import [Authorize, Audit] -> BooksController.Import",
    ]);
  });

  it("reads conventional actions, partial classes and the pipeline", async () => {
    const files = {
      "Program.cs": `${START}builder.Services.AddControllers(o => { o.Filters.Add<Audit>(); });
        app.UseRouting(); app.UseMiddleware<Tenant>(); app.UseAuthorization();
        app.MapControllers().RequireAuthorization(/* desk */ "staff"); app.MapGet("/up", () => 1);`,
      "Tenant.cs": "public class Tenant { public Task InvokeAsync(HttpContext context) => null; }",
      "Home.cs": `[Area("Desk")] public partial class HomeController : Controller {
        public IActionResult Index() => View(); [NonAction] public IActionResult Not() => View(); }`,
      "Home.More.cs": "[RequireHttps] public partial class HomeController { [HttpPost] public void Save() {} }",
    };
    const around = `[Tenant, UseAuthorization, RequireAuthorization("staff"), Audit, RequireHttps]`;
    expect(await routesIn(files)).toEqual([
      `ANY /Desk/Home/Index ${around} -> HomeController.Index`,
      "GET /up [Tenant, UseAuthorization]",
      `POST /Desk/Home/Save ${around} -> HomeController.Save`,
    ]);
    const { onDemand, inWholeGraph } = await callersIn(files, "Tenant.cs#Tenant.InvokeAsync");
    expect(onDemand).toHaveLength(3);
    expect(inWholeGraph.sort()).toEqual(onDemand.sort());
  });
});

it("gives a library's controllers the pipeline of the application that refers to it", async () => {
  const web = (items: string) => `<Project Sdk="Microsoft.NET.Sdk.Web">${items}</Project>`;
  const routes = await routesIn({
    "Desk/Desk.csproj": web('<ProjectReference Include="../Api/Api.csproj" />'),
    "Desk/Startup.cs": `class Startup { void Configure(IApplicationBuilder app) {
      app.Map(Root, main => { main.UseAuthorization(); main.UseEndpoints(e => e.MapControllers()); }); } }`,
    "Shop/Shop.csproj": web(""),
    "Shop/Program.cs": `${START}app.UseCors();`,
    "Api/Api.csproj": "<Project />",
    "Api/Fees.cs": 'public class FeesController : ControllerBase { [HttpGet("fees")] public void List() {} }',
  });
  expect(routes).toEqual(["GET /fees [UseAuthorization] -> FeesController.List"]);
});

describe("ASP.NET's minimal APIs", () => {
  it("gives conventions to their own group or route", async () => {
    const routes = await routesIn({
      "Program.cs": `${START}RouteGroupBuilder api = app.MapGroup("/api").WithTags("x");
        api.MapGet("/open", [AllowAnonymous] () => 1);
        var drop = api.MapDelete("/{id}", Loans.Drop).AddEndpointFilter<Audit>();
        drop.RequireAuthorization("admin");
        api.RequireAuthorization();
        app.MapHealthChecks("/health").RequireHost("x");
        api.MapHub<Chat>("/chat").AllowAnonymous();
        app.MapMethods("/ping", new[] { "GET", "HEAD" }, () => 1);`,
      "Loans.cs": "public static class Loans { [Logged] public static void Drop() {} }",
    });
    expect(routes).toEqual([
      `DELETE /api/{id} [RequireAuthorization, Audit, RequireAuthorization("admin"), Logged] -> Loans.Drop`,
      "GET /api/open [RequireAuthorization, AllowAnonymous]",
      "GET /ping",
      "HEAD /ping",
    ]);
  });

  it("follows a builder into and out of functions", async () => {
    const routes = await routesIn({
      "Program.cs": `${START}app.MapGroup("/books").MapBooks().RequireAuthorization();
        app.MapFees().RequireCors("x"); Api.Desks(app.MapGroup("/v2"));`,
      "Api.cs": `public static class Api {
        public static RouteGroupBuilder MapBooks(this RouteGroupBuilder group) { group.MapGet("/", List); return group; }
        public static RouteGroupBuilder MapFees(this IEndpointRouteBuilder routes) {
          var group = routes.MapGroup("/fees"); group.MapPost("/", List).Needs("pay"); return group; }
        public static void Desks(IEndpointRouteBuilder routes) => routes.MapGet("desks", List);
        public static void Unused(IEndpointRouteBuilder routes) => routes.MapGet("lost", List);
        public static RouteHandlerBuilder Needs(this RouteHandlerBuilder it, string right) => it.RequireAuthorization(right);
        static void List() {}
      }`,
    });
    expect(routes).toEqual([
      "GET /books [RequireAuthorization] -> Api.List",
      "GET /lost (part) -> Api.List",
      "GET /v2/desks -> Api.List",
      `POST /fees [RequireCors("x"), Needs("pay"), RequireAuthorization(right)] -> Api.List`,
    ]);
  });
});
