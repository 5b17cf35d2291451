import { describe, expect, it } from "vitest";
import { callersIn, routesIn } from "../../support/routes.js";

const HANDLERS = `package main
import "net/http"
func show(w http.ResponseWriter, r *http.Request) {}
func auth(next http.Handler) http.Handler { return next }
func logged(next http.Handler) http.Handler { return next }
func role(name string, next http.HandlerFunc) http.HandlerFunc { return next }
func limit(n int) func(http.Handler) http.Handler { return auth }
func open() *Store { return nil }
func list(store *Store) http.HandlerFunc { return show }
type Store struct{}
const base = "/api"
const v1 = base + "/v1"
`;

function project(imported: string, code: string) {
  const main = `package main\nimport (\n"net/http"\n"${imported}"\n)\n${code}\n`;
  return { "go.mod": "module example.test/desk\n", "handlers.go": HANDLERS, "main.go": main };
}

const CASES: [string, string, string, string[]][] = [
  [
    "wrapped handlers, told from functions that make one",
    "fmt",
    `func both(h http.Handler) http.Handler { return logged(auth(h)) }
    func main() {
      mux := http.NewServeMux()
      mux.Handle("GET /a", auth(limit(5)(http.HandlerFunc(show))))
      mux.HandleFunc("POST "+v1+"/b", role("admin", show))
      mux.Handle(fmt.Sprintf("GET %s/c", base), auth(list(open())))
      mux.Handle("GET /{$}", both(http.HandlerFunc(show)))
      guards := []Middleware{auth, limit(9)}
      mux.Handle("GET /d", adapter(open(), show, guards...))
      var handler http.Handler = mux
      handler = logged(handler)
      http.ListenAndServe(":80", handler)
    }`,
    [
      "GET / [logged, logged, auth, both] -> show",
      "GET /a [logged, auth, limit(5)] -> show",
      "GET /api/c [logged, auth] -> list",
      "GET /d [logged, adapter(open()), auth, limit(9)] -> show",
      'POST /api/v1/b [logged, role("admin")] -> show',
    ],
  ],
  [
    "a mux inside a mux",
    "fmt",
    `func pages() http.Handler {
      mux := http.NewServeMux()
      mux.HandleFunc("GET /inbox", show)
      return logged(auth(mux))
    }
    func main() {
      root := http.NewServeMux()
      root.Handle("/ui/", http.StripPrefix("/ui", pages()))
      root.Handle("/inbox/", pages())
      _ = &http.Server{Handler: root}
    }`,
    ["GET /inbox [logged, auth] -> show", "GET /ui/inbox [logged, auth] -> show"],
  ],
  [
    "chi's groups, mounts and functions that are handed a router",
    "github.com/go-chi/chi/v5",
    `type Server struct{ router chi.Router }
    func loans(r chi.Router) { r.With(limit(2)).Post("/fee", show) }
    func admin() chi.Router {
      r := chi.NewRouter()
      r.Use(auth)
      r.Method(http.MethodPut, "/users/{id}", http.HandlerFunc(show))
      return r
    }
    func (s *Server) routes() {
      s.router.Use(logged)
      s.router.Route("/loans", func(r chi.Router) {
        r.Get("/", show)
        r.Group(func(r chi.Router) { r.Use(auth); loans(r) })
      })
      s.router.Mount("/admin", admin())
    }
    func main() {
      s := &Server{router: chi.NewRouter()}
      cache.Get("/key", &s)
      http.ListenAndServe(":80", s.router)
    }`,
    [
      "GET /loans [logged] -> show",
      "POST /loans/fee [logged, auth, limit(2)] -> show",
      "PUT /admin/users/{id} [logged, auth] -> show",
    ],
  ],
  [
    "gin, where middleware wraps only later routes",
    "github.com/gin-gonic/gin",
    `func users(g *gin.RouterGroup) { g.DELETE(":id", limit(1), show) }
    func main() {
      r := gin.Default()
      api := r.Group(v1, logged)
      api.POST("/login", show)
      api.Use(auth)
      users(api.Group("/users"))
    }`,
    ["DELETE /api/v1/users/:id [logged, auth, limit(1)] -> show", "POST /api/v1/login [logged] -> show"],
  ],
  [
    "echo, where middleware follows the handler",
    "github.com/labstack/echo/v4",
    `func main() {
      e := echo.New()
      g := e.Group("/admin", auth)
      g.GET("/users", show, limit(3)).Name = "users"
      e.Match([]string{"GET", http.MethodPost}, "/form", show)
      e.Use(logged)
    }`,
    ["GET /admin/users [logged, auth, limit(3)] -> show", "GET /form [logged] -> show", "POST /form [logged] -> show"],
  ],
  [
    "gorilla's matchers and subrouters",
    "github.com/gorilla/mux",
    `func main() {
      r := mux.NewRouter()
      api := r.PathPrefix("/api").Subrouter()
      api.Use(auth)
      api.HandleFunc("/loans/{id}", show).Name("loan").Methods(http.MethodGet, "PUT")
      r.Methods("POST").Path("/login").HandlerFunc(show)
      http.Handle("/", r)
    }`,
    ["GET /api/loans/{id} [auth] -> show", "POST /login -> show", "PUT /api/loans/{id} [auth] -> show"],
  ],
];

describe("Go's routes", () => {
  it.each(CASES)("reads %s", async (_, imported, code, expected) => {
    expect(await routesIn(project(imported, code))).toEqual(expected);
  });

  it("gives a wrapper the routes inside it as callers", async () => {
    const code = `func pages() http.Handler {
      mux := http.NewServeMux()
      mux.HandleFunc("GET /inbox", show)
      return logged(mux)
    }`;
    const { onDemand, inWholeGraph } = await callersIn(project("fmt", code), "handlers.go#logged");
    expect(onDemand.sort()).toEqual(["main.go#GET /inbox", "main.go#pages"]);
    expect(inWholeGraph.sort()).toEqual(onDemand);
  });
});
