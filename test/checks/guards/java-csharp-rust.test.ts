import { describe } from "vitest";
import { testEdits } from "./support.js";

describe("Spring", () => {
  const files = {
    "src/main/java/shop/Bills.java": `package shop;
import org.springframework.web.bind.annotation.*;
@RestController
class Bills {
  @GetMapping("/admin/bills")
  @PreAuthorize("hasRole('CLERK')")
  String list(User user) {
    requireAccess(source);
    requireAccess(target);
    if (user.canRead(source)) { return all(); } else { throw new AccessDeniedException("no"); }
  }
}
`,
    "src/main/java/shop/Jobs.java": `package shop;
class Jobs {
  @Secured("ROLE_OPS") @Transactional
  public void run() {}
}
`,
    "src/main/java/shop/Security.java": `package shop;
import org.springframework.security.web.SecurityFilterChain;
class Security {
  @Bean SecurityFilterChain chain(HttpSecurity http) {
    http.authorizeHttpRequests(a -> a
      .requestMatchers("/admin/**").hasRole("ADMIN")
      .anyRequest().authenticated());
    return http.build();
  }
}
`,
  };
  testEdits(files, [
    ["an annotation goes", "lost", [`@PreAuthorize("hasRole('CLERK')")`, ""]],
    ["one of two like calls goes", "lost", ["requireAccess(target);", ""]],
    [
      "a condition around the work goes",
      "lost",
      ['if (user.canRead(source)) { return all(); } else { throw new AccessDeniedException("no"); }', "return all();"],
    ],
    ["a service loses its annotation", "lost", ['@Secured("ROLE_OPS")', ""]],
    ["a path falls back to the next rule", "lost", ['.requestMatchers("/admin/**").hasRole("ADMIN")', "\n"]],
    ["a path is opened", "exempted", ['hasRole("ADMIN")', "permitAll()"]],
    ["CSRF is switched off", "exempted", ["http.authorize", "http.csrf(AbstractHttpConfigurer::disable).authorize"]],
    ["a role changes", "changed", ["CLERK", "GUEST"]],
    [
      "an annotation moves to the class",
      "",
      [`@PreAuthorize("hasRole('CLERK')")`, ""],
      ["@RestController", `@RestController @PreAuthorize("hasRole('CLERK')")`],
    ],
    ["a transaction goes", "", ["@Transactional", ""]],
  ]);
});

describe("ASP.NET", () => {
  const files = {
    "Bills.cs": `using Microsoft.AspNetCore.Mvc;
[ApiController, Route("bills")]
[Authorize]
public class BillsController : ControllerBase {
  [HttpGet] [Authorize(Policy = "Clerk")] [ProducesResponseType(403)]
  public IActionResult List() {
    if (!User.IsInRole("Audit")) return Forbid();
    return Ok();
  }
  [HttpPost] public IActionResult Add() => Ok();
}
`,
    "Program.cs": `var app = WebApplication.CreateBuilder(args).Build();
app.MapControllers();
app.MapGet("/stats", () => 1).RequireAuthorization();
app.Run();
`,
  };
  testEdits(files, [
    ["a controller's attribute goes", "lost", ["[Authorize]\n", ""]],
    ["a policy goes, though signing in stays", "lost", ['[Authorize(Policy = "Clerk")]', ""]],
    ["a check goes", "lost", ['if (!User.IsInRole("Audit")) return Forbid();', ""]],
    ["an endpoint's convention goes", "lost", [".RequireAuthorization()", ""]],
    ["an action is opened", "exempted", ["[HttpPost]", "[HttpPost, AllowAnonymous]"]],
    [
      "the attribute moves to the action that needs it",
      "",
      ["[Authorize]\n", ""],
      ["[HttpPost]", "[HttpPost, Authorize]"],
    ],
    ["documentation goes", "", ["[ProducesResponseType(403)]", ""]],
  ]);
});

describe("Rust", () => {
  const files = {
    "Cargo.toml": '[package]\nname = "shop"\n[dependencies]\naxum = "0.8"\n',
    "src/main.rs": `use axum::{routing::get, Router};
fn main() {
    let app = Router::new().route("/bills", get(bills)).layer(middleware::from_fn(require_login));
    axum::serve(listener, app);
}
async fn bills(user: AdminUser, State(db): State<Db>) -> Result<String> {
    is_admin(&db)?;
    let Some(key) = db.api_key() else { return Err(StatusCode::UNAUTHORIZED) };
    Ok(list())
}
`,
  };
  testEdits(files, [
    ["a layer goes", "lost", [".layer(middleware::from_fn(require_login))", ""]],
    ["an extractor goes", "lost", ["user: AdminUser, ", ""]],
    ["a call that may fail goes", "lost", ["is_admin(&db)?;", ""]],
    ["a let-else goes", "lost", ["let Some(key) = db.api_key() else { return Err(StatusCode::UNAUTHORIZED) };", ""]],
    ["the handler's work changes", "", ["list()", "list().trim()"]],
  ]);
});
