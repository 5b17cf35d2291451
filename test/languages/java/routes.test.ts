import { describe, expect, it } from "vitest";
import { callersIn, routesIn } from "../../support/routes.js";

const java = (classes: Record<string, string>) =>
  Object.fromEntries(
    Object.entries(classes).map(([name, code]) => [
      `src/main/java/desk/${name}.java`,
      `package desk;\nimport org.springframework.web.bind.annotation.*;\n${code}\n`,
    ]),
  );

const LOANS = `@RestController @RequestMapping("/api/loans") class Loans {
  @GetMapping void list() {}
  @DeleteMapping("/{id}") void drop() {}
  @GetMapping("/open") void open() {}
}`;

describe("Spring's routes", () => {
  it("joins prefixes, constants and annotations", async () => {
    const files = java({
      Paths: `interface Paths { String API = "/api"; String LOANS = API + "/loans"; }`,
      Loans: `@RestController @Slf4j @Secured("STAFF") @RequestMapping({Paths.LOANS, "/old"}) class Loans {
        @Operation(summary = "x") @PreAuthorize("hasRole('ADMIN')") @DeleteMapping("/{id}") void drop() {}
      }`,
    });
    expect(await routesIn(files)).toEqual([
      `DELETE /api/loans/{id} [Secured("STAFF"), PreAuthorize("hasRole('ADMIN')")] -> Loans.drop`,
      `DELETE /old/{id} [Secured("STAFF"), PreAuthorize("hasRole('ADMIN')")] -> Loans.drop`,
    ]);
  });

  it("knows a path with a configured piece only in part", async () => {
    const files = java({ Fees: `@RestController class Fees { @GetMapping("\${api.base:/api}/fees") void list() {} }` });
    expect(await routesIn(files)).toEqual(["GET /<api.base>/fees (part) -> Fees.list"]);
  });

  it("serves the mappings of a base or an interface through each controller", async () => {
    const files = java({
      Crud: `@Audited abstract class Crud<T> { @GetMapping("/{id}") T show() {} @PostMapping void add() {} }`,
      Books: `@RestController @RequestMapping("/books") class Books extends Crud<String> {
        @Override @Secured("STAFF") void add() {}
      }`,
      Desks: `@RestController @RequestMapping("/desks") class Desks extends Crud<String> {
        @Override @PutMapping void add() {}
      }`,
      FeesApi: `@RequestMapping("/fees") interface FeesApi { @GetMapping int owed(); }`,
      Fees: `@RestController class Fees implements FeesApi { @Override @Secured("A") public int owed() {} }`,
    });
    expect(await routesIn(files)).toEqual([
      "GET /books/{id} [Audited] -> Crud.show",
      "GET /desks/{id} [Audited] -> Crud.show",
      `GET /fees [Secured("A")] -> Fees.owed`,
      `POST /books [Audited, Secured("STAFF")] -> Books.add`,
      "PUT /desks [Audited] -> Desks.add",
    ]);
  });

  it("puts filters, the first access rule that fits, and interceptors around a route", async () => {
    const files = java({
      Loans: LOANS,
      Trace: "@Component class Trace extends OncePerRequestFilter { void doFilterInternal() {} }",
      Login: "class Login implements HandlerInterceptor { boolean preHandle() {} }",
      Mvc: `class Mvc { Login login; void addInterceptors(InterceptorRegistry registry) {
        registry.addInterceptor(login).addPathPatterns("/api/**").excludePathPatterns("/api/loans/open");
      } }`,
      Security: `class Security { static final String[] OPEN = {"/**/*.css", "/api/loans/open"};
        Object chain(HttpSecurity http) { return http.authorizeHttpRequests(a -> a
          .requestMatchers(OPEN).permitAll()
          .requestMatchers(HttpMethod.DELETE, "/api/**").hasRole("ADMIN")
          .anyRequest().authenticated()).addFilterBefore(new Jwt(), Other.class).build(); } }`,
    });
    expect(await routesIn(files)).toEqual([
      `DELETE /api/loans/{id} [Jwt, Trace, hasRole("ADMIN"), Login] -> Loans.drop`,
      "GET /api/loans [Jwt, Trace, authenticated, Login] -> Loans.list",
      "GET /api/loans/open [Jwt, Trace, permitAll] -> Loans.open",
    ]);
    const { onDemand, inWholeGraph } = await callersIn(files, "src/main/java/desk/Login.java#Login.preHandle");
    expect(onDemand).toHaveLength(2);
    expect(inWholeGraph.sort()).toEqual(onDemand.sort());
  });

  it("finds the interceptors of an anonymous configurer", async () => {
    const files = java({
      Fees: `@RestController class Fees { @GetMapping("/fees") void list() {} }`,
      Mvc: `class Mvc { Object mvc() { return new WebMvcConfigurer() { Tenant tenant;
        public void addInterceptors(InterceptorRegistry all) { all.addWebRequestInterceptor(tenant); } }; } }`,
    });
    expect(await routesIn(files)).toEqual(["GET /fees [Tenant] -> Fees.list"]);
  });

  it("limits a registered filter to its patterns and its application", async () => {
    const routes = await routesIn({
      "a/src/main/java/App.java": `@SpringBootApplication class App { FilterRegistrationBean<Key> key() {
        FilterRegistrationBean<Key> bean = new FilterRegistrationBean<>();
        bean.setFilter(new Key(3)); bean.addUrlPatterns("/api/*"); return bean; } }`,
      "a/src/main/java/A.java": `@RestController class A { @GetMapping({"/api/a/b", "/home"}) void a() {} }`,
      "b/src/main/java/B.java": `@SpringBootApplication @RestController class B { @GetMapping("/api/b") void b() {} }`,
    });
    expect(routes).toEqual(["GET /api/a/b [Key(3)] -> A.a", "GET /api/b -> B.b", "GET /home -> A.a"]);
  });
});

it("reads Jakarta REST's application path, and filters with and without a name binding", async () => {
  const files = java({
    App: `@ApplicationPath("/v1") class App extends Application {}`,
    Log: "@Provider class Log implements ContainerRequestFilter {}",
    Token: "@Provider @Priority(1) @Signed class Token implements ContainerRequestFilter {}",
    Fees: `@Path("fees") class Fees { @GET void list() {} @POST @Path("{id}") @Signed void pay() {} }`,
  });
  expect(await routesIn(files)).toEqual([
    "GET /v1/fees [Log] -> Fees.list",
    "POST /v1/fees/{id} [Log, Token, Signed] -> Fees.pay",
  ]);
});
