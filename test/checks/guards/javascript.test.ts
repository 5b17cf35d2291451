import { describe, expect, test } from "vitest";
import { findingsOn, testEdits } from "./support.js";

const EXPRESS = {
  "s.ts": `import express from "express";
import { requireAdmin, signedIn, gate, tenant, authLimiter, optionalAuth, requireRole } from "./auth";
import { archive, load, save } from "./store";
const app = express();
const admin = express.Router();
app.delete("/users", requireAdmin, (req, res) => res.end());
app.get("/bills", gate, tenant, authLimiter, (req, res) => res.end());
app.put("/plans", requireRole("owner"), (req, res) => res.end());
app.post("/notes/:id", async (req, res) => {
  const note = await load(req.params.id);
  if (!note) return res.status(404).end();
  if (!req.user || note.ownerId !== req.user.id) return res.status(403).end();
  if (req.body.archive) { if (!req.user.isAdmin) return res.sendStatus(403); await archive(note); }
  res.json(await save(note));
});
admin.use(signedIn);
admin.get("/a", (req, res) => res.end());
admin.get("/b", (req, res) => res.end());
admin.get("/c", (req, res) => res.end());
app.use("/admin", admin);
`,
  "auth.ts": `export const requireAdmin = (req, res, next) => next();
export const signedIn = (req, res, next) => { next(); };
export const gate = (req, res, next) => { if (req.session.user) return next(); res.sendStatus(401); };
export const tenant = (req, res, next) => next(req.tenant);
export const authLimiter = (req, res, next) => next(1);
export const optionalAuth = (req, res, next) => next(2);
export const requireRole = (role) => (req, res, next) => next(role);
`,
  "store.ts": "export const load = (id) => id;\nexport const save = (a) => [a];\nexport const archive = (a) => !a;\n",
};

const OWNER = "if (!req.user || note.ownerId !== req.user.id) return res.status(403).end();";

describe("Express", () => {
  testEdits(EXPRESS, [
    ["middleware goes", "lost", ['"/users", requireAdmin,', '"/users",']],
    ["middleware that is known by its refusal goes", "lost", ['"/bills", gate,', '"/bills",']],
    ["a router's middleware goes", "lost", ["admin.use(signedIn);", ""]],
    [
      "a route moves above it",
      "lost",
      ['admin.get("/a", (req, res) => res.end());', ""],
      ["admin.use(", 'admin.get("/a", (req, res) => res.end());\nadmin.use('],
    ],
    ["a check in the handler goes", "lost", [OWNER, ""]],
    ["it is commented out", "lost", [OWNER, `// ${OWNER}`]],
    ["it no longer returns", "lost", ["return res.status(403).end();", "res.status(403).end();"]],
    ["half of it goes", "lost", [" || note.ownerId !== req.user.id", ""]],
    ["a guard stops refusing", "lost", ["if (req.session.user) return next(); res.sendStatus(401);", "next();"]],
    ["a guard becomes optional", "exempted", ['"/users", requireAdmin,', '"/users", optionalAuth,']],
    ["a guard is swapped", "changed", ['"/users", requireAdmin,', '"/users", signedIn,']],
    ["its arguments change", "changed", ['requireRole("owner")', 'requireRole("member")']],
    [
      "it moves to the application",
      "",
      ['app.delete("/users", requireAdmin,', 'app.use(requireAdmin);\napp.delete("/users",'],
    ],
    [
      "it is renamed",
      "",
      ["const requireAdmin", "const staffOnly"],
      ["{ requireAdmin", "{ staffOnly"],
      [", requireAdmin,", ", staffOnly,"],
    ],
    ["the route goes with it", "", ['app.delete("/users", requireAdmin, (req, res) => res.end());', ""]],
    ["a rate limit goes", "", ["tenant, authLimiter, (req", "tenant, (req"]],
    ["a check for a missing row goes", "", ["if (!note) return res.status(404).end();", ""]],
    [
      "a branch goes with its check",
      "",
      ["if (req.body.archive) { if (!req.user.isAdmin) return res.sendStatus(403); await archive(note); }", ""],
    ],
    [
      "a check moves into a helper",
      "",
      [OWNER, "mine(req, note);"],
      [
        "const app",
        "function mine(req, note) { if (!req.user || note.ownerId !== req.user.id) throw new ForbiddenError(); }\nconst app",
      ],
    ],
    [
      "a new route lacks its neighbours' guard",
      "unguarded-route",
      ["admin.use(", 'admin.get("/d", (req, res) => res.end());\nadmin.use('],
    ],
    ["a new route has it", "", ['app.use("/admin"', 'admin.get("/d", (req, res) => res.end());\napp.use("/admin"']],
  ]);

  test("one finding names the line of the edit, the routes and the old guard", async () => {
    expect(await findingsOn("guard-removed", EXPRESS, [["admin.use(signedIn);\n", ""]])).toMatchObject([
      {
        level: "high",
        message: "`GET /admin/a`, `GET /admin/b` and `GET /admin/c` no longer pass `signedIn`.",
        file: "s.ts",
        line: 16,
        evidence: expect.arrayContaining([
          { file: "s.ts", line: 16, at: "mergeBase", text: "The guard was `signedIn`" },
        ]),
      },
    ]);
  });

  test("the base branch's `guards` names one that is not recognised", async () => {
    const edit: [string, string] = ["gate, tenant, authLimiter, (req", "gate, authLimiter, (req"];
    expect(await findingsOn("guard-removed", EXPRESS, [edit])).toEqual([]);
    const listed = { ...EXPRESS, ".github/faultline.yml": "guards: [tenant]\n" };
    expect(await findingsOn("guard-removed", listed, [edit])).toMatchObject([{ rule: "lost" }]);
  });
});

describe("Next.js", () => {
  const files = {
    "package.json": '{"private":true,"dependencies":{"next":"15"}}',
    "app/api/sites/route.ts": `import { parseRequest, canView, sites } from "../../../lib";
export async function GET(request) {
  const { auth, error } = await parseRequest(request);
  if (error) return error();
  if (!(await canView(auth))) return unauthorized();
  return Response.json(sites());
}
`,
    "lib.ts": `export async function parseRequest(request, options) {
  const auth = options?.skipAuth || (await session(request));
  if (!auth) return { error: () => unauthorized() };
  return { auth };
}
export const canView = (auth) => auth.user.isAdmin;
export const sites = () => [];
`,
    "app/actions.ts": `"use server";
export async function rename(name) {
  const session = await auth();
  if (!session) throw new Error("Unauthorized");
  await db.rename(name);
}
export async function fetchFeed(url) {
  const response = await fetch(url);
  if (response.status === 401) throw new Error("Unauthorized feed");
  return response.text();
}
`,
  };
  testEdits(files, [
    ["a client starts to send credentials", "", ["await fetch(url)", "await fetch(maybeApplyAuth(url))"]],
    ["a permission check goes", "lost", ["if (!(await canView(auth))) return unauthorized();", ""]],
    ["a guard's verdict is ignored", "lost", ["if (error) return error();", ""]],
    ["an option switches it off", "exempted", ["parseRequest(request);", "parseRequest(request, { skipAuth: true });"]],
    ["a server action loses its check", "lost", ['if (!session) throw new Error("Unauthorized");', ""]],
    [
      "a variable is renamed",
      "",
      ["const session = await auth();\n  if (!session)", "const me = await auth();\n  if (!me)"],
    ],
    [
      "a client stops relaying a refusal",
      "",
      ['if (response.status === 401) throw new Error("Unauthorized feed");', ""],
    ],
  ]);
});

describe("NestJS", () => {
  const files = {
    "a.ts": `import { Controller, Get, Post, UseGuards } from "@nestjs/common";
@Controller("cats")
export class Cats {
  @Get() @ApiBearerAuth() @UseGuards(JwtAuthGuard, ThrottlerGuard) list() { return []; }
  @Post() @Roles("admin") add() { return 1; }
}
@Resolver()
@UseGuards(GqlAuthGuard)
export class Dogs {
  @Query() dogs() { return []; }
}
`,
  };
  testEdits(files, [
    ["a guard goes", "lost", ["JwtAuthGuard, ", ""]],
    ["a role goes", "lost", ['@Roles("admin")', ""]],
    ["a handler is made public", "exempted", ["@Post()", "@Post() @Public()"]],
    ["a resolver loses its class's guard", "lost", ["@UseGuards(GqlAuthGuard)", ""]],
    ["it moves to the method", "", ["@UseGuards(GqlAuthGuard)", ""], ["@Query()", "@Query() @UseGuards(GqlAuthGuard)"]],
    [
      "a guard moves to the controller",
      "",
      ["JwtAuthGuard, ", ""],
      ['@Controller("cats")', '@Controller("cats") @UseGuards(JwtAuthGuard)'],
    ],
    ["documentation and a throttle go", "", ["@ApiBearerAuth()", ""], [", ThrottlerGuard", ""]],
  ]);
});

describe("a router that Faultline does not know", () => {
  const files = {
    "a.ts": `export function wire(table) {
  table.add("/users", adminsOnly(listUsers));
  table.add("/plans", adminsOnly(listPlans));
}
function verifyUser(req, res) {
  if (!req.user) { res.status(401).end(); return null; }
  return req.user;
}
export class Notes {
  @httpGet("/notes", TYPES.AuthMiddleware)
  list(req, res) {
    const user = verifyUser(req, res);
    if (!user) return;
    return all();
  }
}
`,
  };
  testEdits(files, [
    ["a wrapper goes", "lost", ["adminsOnly(listUsers)", "listUsers"]],
    ["an annotation's middleware goes", "lost", [", TYPES.AuthMiddleware", ""]],
    ["the handler goes on after a helper has refused", "lost", ["if (!user) return;", ""]],
    ["a route goes with its wrapper", "", ['table.add("/users", adminsOnly(listUsers));', ""]],
    [
      "the wrapper moves to the router",
      "",
      ['table.add("/users", adminsOnly(listUsers))', 'table.use(adminsOnly);\ntable.add("/users", listUsers)'],
    ],
  ]);
});

describe("a refusal that is not about who asks", () => {
  const test = 'if (lstatSync(path).isSymbolicLink()) throw new Error("access denied");';
  const files = {
    "a.ts": `export function safePath(userPath) {\n  const path = resolveUserPath(userPath);\n  ${test}\n  return path;\n}\n`,
  };
  const helper = `function rejectLinks(paths) {
  for (const stat of paths.map(lstatSync)) if (stat.isSymbolicLink()) throw new Error("access denied");
}\nexport function`;
  testEdits(files, [
    ["it goes", "may-be-lost", [test, ""]],
    ["it gives another answer", "", ["access denied", "no links"]],
    ["it is reworded in a helper", "", [test, "rejectLinks(partsOf(path));"], ["export function", helper]],
  ]);
});

describe("a guard of one record", () => {
  const test = "if (!canViewTeam(auth, teamId)) return unauthorized();";
  const files = {
    "a.ts": `export function list(auth, query) {\n  const { teamId } = query;\n  ${test}\n  return find({ teamId });\n}\n`,
  };
  testEdits(files, [
    ["it goes alone", "lost", [test, ""]],
    ["the record goes too", "may-be-lost", [test, ""], ["const { teamId } = query;", ""], ["{ teamId }", "auth"]],
  ]);
});

describe("a refusal after the way in", () => {
  const refusal = "return unauthorized();";
  const files = {
    "a.ts": `export function enter(user, password) {\n  if (checkPassword(user, password)) return welcome();\n  ${refusal}\n}\n`,
  };
  testEdits(files, [
    ["it is logged first", "", [refusal, `count(user);\n${refusal}`]],
    ["it goes", "lost", [refusal, "return welcome();"]],
  ]);
});

describe("a test of the owner", () => {
  const test = "if (note.userId !== user.id) throw new NotFound();";
  const files = {
    "a.ts": `export function show(user, id) {\n  const note = findNote(id);\n  ${test}\n  return note;\n}\n`,
  };
  testEdits(files, [
    ["it goes", "lost", [test, ""]],
    ["the look-up takes the user instead", "may-be-lost", [test, ""], ["findNote(id)", "findNote(user.id, id)"]],
    ["the user is only logged", "lost", [test, "log(user.id);"]],
  ]);
});

describe("a class that serves no route", () => {
  testEdits({ "a.ts": "export class Song {\n  play() {\n    return 1;\n  }\n}\n" }, [
    ["gains a word that only exempts a route", "", ["export class", "@Unguarded()\nexport class"]],
    ["gains an exemption by name", "exempted", ["export class", "@AllowAnonymous()\nexport class"]],
  ]);
});

describe("signing out", () => {
  const body = 'if (!token) return badRequest();\n  forget(token);\n  return redirect("/login");';
  testEdits({ "a.ts": `export function leave(token) {\n  ${body}\n}\n` }, [["it ends elsewhere", "", ["/login", "/"]]]);
});
