import { describe, expect, it } from "vitest";
import { findSymbol } from "../../../src/analysis/queries/lookup.js";
import { routesAffectedBy } from "../../../src/graph/routes/routes.js";
import { commitCodebase } from "../../support/codebase.js";
import type { Files } from "../../support/repository.js";
import { callersIn, describeRoute } from "../../support/routes.js";

const APP = `import express from "express";
import { auth, audit } from "./guards"; import { books } from "./books"; import { loans } from "./loans";
const app = express();
app.use("/books", books);
app.use(auth);
app.use((req, res, next) => audit(req));
app.use("/loans", loans);
`;

const FILES = {
  "app.ts": APP,
  "guards.ts": "export function auth() {}\nexport function audit() {}",
  "books.ts": 'import { Router } from "express"; export const books = Router(); books.get("/:id", (req) => {});',
  "loans.ts":
    'import { Router } from "express"; import { lend } from "./lend"; export const loans = Router(); loans.post("/", lend);',
  "lend.ts": "export function lend() {}",
  "other.ts": "export const unrelated = 1;",
};

const open = async (files: Files) => (await commitCodebase(files))();

describe("middleware's callers", () => {
  it.each(["guards.ts#auth", "guards.ts#audit"])("are the routes that run %s", async (id) => {
    const callers = ["app.ts#<module>", "loans.ts#POST /"];
    expect(await callersIn(FILES, id)).toEqual({ onDemand: callers, inWholeGraph: callers });
  });

  it("reach the method that a guard inherits", async () => {
    const files = {
      "base.ts": "export class Base { canActivate() {} }",
      "guard.ts": 'import { Base } from "./base"; export class Guard extends Base {}',
      "main.ts": 'import "@nestjs/core"; import { Guard } from "./guard"; app.useGlobalGuards(new Guard());',
      "cats.ts": '@Controller("cats") export class Cats { @Get() list() {} }',
    };
    const callers = ["cats.ts#GET /cats"];
    expect(await callersIn(files, "base.ts#Base.canActivate")).toEqual({ onDemand: callers, inWholeGraph: callers });
  });
});

describe("finding a route", () => {
  it.each(["GET /books/:id", "get /books/{isbn}", "GET /:id", "books.ts#GET /:id"])("by %s", async (name) => {
    expect(findSymbol(await open(FILES), name).id).toBe("books.ts#GET /:id");
  });
});

describe("the routes that a change can affect", () => {
  const affected = async (edits: Files) => {
    const { before, after } = routesAffectedBy(
      await open(FILES),
      await open({ ...FILES, ...edits }),
      Object.keys(edits),
    );
    return [before.map(describeRoute), after.map(describeRoute)];
  };

  it("include those that lose middleware in another file", async () => {
    expect(await affected({ "app.ts": APP.replace("app.use(auth);", "") })).toEqual([
      ["GET /books/:id", "POST /loans [auth, <inline>] -> lend"],
      ["GET /books/:id", "POST /loans [<inline>] -> lend"],
    ]);
  });

  it("include those whose router is no longer handed to a function", async () => {
    const setup = (call: string) => ({
      "main.ts": 'import express from "express"; import { setup } from "./setup"; setup(express());',
      "setup.ts": `import { secure } from "./secure"; import { add } from "./add"; export function setup(app) { ${call} add(app); }`,
      "secure.ts": "export function secure(app) { app.use(auth); }",
      "add.ts": 'export function add(app) { app.get("/x", (req) => {}); }',
    });
    const { before, after } = routesAffectedBy(await open(setup("secure(app);")), await open(setup("")), ["setup.ts"]);
    expect([...before, ...after].map(describeRoute)).toEqual(["GET /x [auth]", "GET /x"]);
  });

  it("include those of an interface whose implementation loses an annotation", async () => {
    const fees = (annotation: string) => ({
      "Api.java": '@Path("/fees") interface Api { @GET int owed(); }',
      "Fees.java": `class Fees implements Api { @Override ${annotation} public int owed() { return 1; } }`,
    });
    const { before, after } = routesAffectedBy(await open(fees("@Admin")), await open(fees("")), ["Fees.java"]);
    expect([...before, ...after].map(describeRoute)).toEqual([
      "GET /fees [Admin] -> Fees.owed",
      "GET /fees -> Fees.owed",
    ]);
  });

  it("include those of a subclass whose distant base changes its prefix", async () => {
    const api = (prefix: string) => ({
      "Root.cs": `[Route("${prefix}")] public abstract class Root : ControllerBase {}`,
      "Middle.cs": "public abstract class Middle : Root {}",
      "Fees.cs": "public class Fees : Middle { [HttpGet] public void List() {} }",
    });
    const { before, after } = routesAffectedBy(await open(api("v1")), await open(api("v2")), ["Root.cs"]);
    expect([...before, ...after].map(({ name }) => name)).toEqual(["GET /v1", "GET /v2"]);
  });

  it("are only a handler's own when it changes", async () => {
    const routes = ["POST /loans [auth, <inline>] -> lend"];
    expect(await affected({ "lend.ts": "export function lend() { return 1; }" })).toEqual([routes, routes]);
  });

  it("are none for other code", async () => {
    expect(await affected({ "other.ts": "export const unrelated = 2;" })).toEqual([[], []]);
  });
});
