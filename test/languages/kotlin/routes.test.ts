import { describe, expect, it } from "vitest";
import { routesIn } from "../../support/routes.js";

const kotlin = (imported: string, files: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(files).map(([name, code]) => [
      `src/main/kotlin/${name}.kt`,
      `package desk\nimport ${imported}.*\n${code}\n`,
    ]),
  );

describe("Spring", () => {
  const spring = (files) => kotlin("org.springframework.web.bind.annotation", files);

  it("joins prefixes, constants and annotations", async () => {
    const files = spring({
      Paths: `const val API = "/api"\nobject Paths {\n const val LOANS = "$API/loans"\n}`,
      Loans: `@RestController @RequestMapping(value = [Paths.LOANS, "/old"]) class Loans(val store: Store) {
        @Suppress("x") @PreAuthorize("hasRole('ADMIN')") @DeleteMapping("/{id}") suspend fun drop() {}
        @RequestMapping("/all", method = [RequestMethod.GET]) fun all() = store.all()
      }`,
    });
    expect(await routesIn(files)).toEqual([
      `DELETE /api/loans/{id} [PreAuthorize("hasRole('ADMIN')")] -> Loans.drop`,
      `DELETE /old/{id} [PreAuthorize("hasRole('ADMIN')")] -> Loans.drop`,
      "GET /api/loans/all -> Loans.all",
      "GET /old/all -> Loans.all",
    ]);
  });

  it("names a filter or interceptor after its class", async () => {
    const files = spring({
      Pages: `@RestController class Pages {\n @GetMapping("/a") fun a() {}\n}`,
      Web: `class Web(private val audit: Audit) {
        @Bean fun etags() = FilterRegistrationBean(object : EtagFilter() {})
        fun add(registry: InterceptorRegistry) {
          registry.addInterceptor(Cache().apply { seconds = 1 })
          registry.addInterceptor(audit).addPathPatterns("/a")
          registry.addInterceptor(Limit()).addPathPatterns("/b")
        }
      }`,
    });
    expect(await routesIn(files)).toEqual(["GET /a [EtagFilter, Cache, Audit] -> Pages.a"]);
  });

  it.each([
    `http.authorizeHttpRequests { it.requestMatchers("/admin/**").hasRole("ADMIN").anyRequest().permitAll() }`,
    `http { authorizeHttpRequests {\n authorize("/admin/**", hasRole("ADMIN"))\n authorize(anyRequest, permitAll)\n } }`,
  ])("puts Kotlin's access rules around Java's controllers: %s", async (rules) => {
    const files = {
      ...spring({ Security: `class Security {\n @Bean fun chain(http: HttpSecurity) {\n ${rules}\n }\n}` }),
      "src/main/java/desk/Pages.java": `package desk; @RestController class Pages {
        @GetMapping("/admin/users") void users() {} @GetMapping("/home") void home() {} }`,
    };
    expect(await routesIn(files)).toEqual([
      `GET /admin/users [hasRole("ADMIN")] -> Pages.users`,
      "GET /home [permitAll] -> Pages.home",
    ]);
  });
});

describe("Ktor", () => {
  const ktor = (files) => kotlin("io.ktor.server.routing", files);

  it("follows nested blocks and extensions of Route across files", async () => {
    const files = ktor({
      App: `const val API = "/api"
      fun Application.module() {
        routing {
          get("/") { client.get("/elsewhere") { } }
          route("$API/v1") {
            authenticate("jwt") { loans() }
            route("/ping", HttpMethod.Head) { handle { } }
          }
        }
      }`,
      Loans: `fun Route.loans() = route("/loans") {
        install(Audit)
        get { }
        withRole(Role.ADMIN) { delete("/{id}") { } }
        post<Renewal> { }
      }
      @Resource("/renewal") class Renewal`,
    });
    expect(await routesIn(files)).toEqual([
      `DELETE /api/v1/loans/{id} [authenticate("jwt"), Audit, withRole(Role.ADMIN)]`,
      "GET /",
      `GET /api/v1/loans [authenticate("jwt"), Audit]`,
      "HEAD /api/v1/ping",
      `POST /api/v1/loans/renewal [authenticate("jwt"), Audit]`,
    ]);
  });

  it("takes no client's request for a route", async () => {
    expect(await routesIn(ktor({ Api: `suspend fun HttpClient.loans(r: Route) = get("/loans") { }` }))).toEqual([]);
  });
});
