import { describe, expect, it } from "vitest";
import { callersIn, routesIn } from "../../support/routes.js";

const crate = (dependency: string, files: Record<string, string>) => ({
  "Cargo.toml": `[package]\nname = "desk"\n[dependencies]\n${dependency} = "1"\n`,
  ...Object.fromEntries(Object.entries(files).map(([name, code]) => [`src/${name}.rs`, code])),
});

describe("axum's routes", () => {
  it("nests and merges routers, and wraps only the routes before a layer", async () => {
    const files = crate("axum", {
      main: `mod loans; const API: &str = "/api";
        async fn run() {
          let stack = ServiceBuilder::new().layer(TraceLayer::new_for_http()).layer(TimeoutLayer::new(5));
          let app: Router = Router::new().nest(API, loans::routes().route("/up", get(|| async {}))).layer(stack);
          axum::serve(listener, app).await;
        }`,
      loans: `pub fn routes() -> Router<State> {
          let open = Router::new().route("/open", get(list));
          Router::new()
            .route("/loans", get(list).post(add.layer(Limit::new(2))))
            .route_layer(middleware::from_fn_with_state(state.clone(), auth))
            .merge(open)
        }
        async fn list() {} async fn add() {} async fn auth() {}
        #[cfg(test)] mod tests { fn app() -> Router { Router::new().route("/test", get(list)) } }`,
    });
    const stack = "TraceLayer::new_for_http, TimeoutLayer(5)";
    expect(await routesIn(files)).toEqual([
      `GET /api/loans [${stack}, auth(state)] -> list`,
      `GET /api/open [${stack}] -> list`,
      `GET /api/up [${stack}]`,
      `POST /api/loans [${stack}, auth(state), Limit(2)] -> add`,
    ]);
    const { onDemand, inWholeGraph } = await callersIn(files, "src/loans.rs#auth");
    expect(onDemand).toEqual(expect.arrayContaining(["src/loans.rs#GET /loans", "src/loans.rs#POST /loans"]));
    expect(inWholeGraph.sort()).toEqual(onDemand.sort());
  });

  it("follows both branches of a condition", async () => {
    const files = crate("axum", {
      main: `fn app(base: &str) -> Router {
          let routes = Router::new().route("/a", get(show));
          let routes = if base.is_empty() { routes } else { Router::new().nest("/v1", routes) };
          routes.layer(from_fn(log))
        }
        fn main() { serve(listener, app("").into_make_service()); }
        fn show() {} fn log() {}`,
    });
    expect(await routesIn(files)).toEqual(["GET /a [log] -> show", "GET /v1/a [log] -> show"]);
  });

  it("follows a router that is assigned again or handed to a function", async () => {
    const files = crate("axum", {
      main: `const VERSION: &str = "v1";
        fn main() {
          let mut app = Router::new().merge(guarded(Router::new().route("/a", any(show))));
          app = app.layer(from_fn(log));
          app = app.route(&format!("/{VERSION}/b/{{id}}"), on(MethodFilter::PUT, show));
        }
        fn guarded(router: Router) -> Router { router.layer(from_fn(auth)) }
        fn show() {} fn log() {} fn auth() {}`,
    });
    expect(await routesIn(files)).toEqual(["ANY /a [log, auth] -> show", "PUT /v1/b/{id} -> show"]);
  });
});

it("reads actix-web's attributes, scopes, resources and configuration", async () => {
  const files = crate("actix-web", {
    main: `mod loans;
      fn main() { HttpServer::new(|| App::new().wrap(Logger::default()).wrap(Cors::permissive())
        .service(web::scope("/api").configure(loans::config).wrap(HttpAuthentication::bearer(check)))
        .configure(|cfg| loans::more(cfg, 1)).service(loans::fees())); }`,
    loans: `use actix_web::*;
      #[get("/loans/{id}", wrap = "from_fn(audit)")] #[protect("STAFF")] async fn show() {}
      #[route("/lost", method = "PUT")] async fn lost() {}
      pub fn config(cfg: &mut web::ServiceConfig) {
        cfg.service(show).service(web::resource("/loans").route(web::post().to(add).wrap(Limit)).route(web::get().to(add)));
      }
      pub fn more(cfg: &mut web::ServiceConfig, n: u8) { cfg.route("/up", web::head().to(add)); }
      pub fn fees() -> Scope { web::scope("/fees").service(web::resource("").guard(guard::Post()).to(add)) }
      async fn add() {}`,
  });
  const [app, api] = ["Cors::permissive, Logger", "Cors::permissive, Logger, HttpAuthentication::bearer(check)"];
  expect(await routesIn(files)).toEqual([
    `GET /api/loans [${api}] -> add`,
    `GET /api/loans/{id} [${api}, audit, protect("STAFF")] -> show`,
    `HEAD /up [${app}] -> add`,
    `POST /api/loans [${api}, Limit] -> add`,
    `POST /fees [${app}] -> add`,
    "PUT /lost (part) -> lost",
  ]);
});
