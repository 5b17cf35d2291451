import { readWasm } from "../../model/assets.js";
import type { Frontend } from "../frontend.js";
import type { BodyRules } from "../toolkit/body-finder.js";
import type { Compared, ParsedFile } from "../toolkit/tree-reader.js";
import { treeReader } from "../toolkit/tree-reader.js";
import { loadParser } from "../toolkit/tree-sitter.js";
import { recording, ruleTable, Walker } from "../toolkit/walk/walker.js";
import { CALL_RULES } from "./extract/calls.js";
import { readDeclarations } from "./extract/declarations.js";
import { coverDirectives, directivesIn } from "./extract/directives.js";
import { EXPRESSION_RULES } from "./extract/expressions.js";
import { readImports } from "./extract/imports.js";
import { STATEMENT_RULES } from "./extract/statements.js";
import { ROUTER_CODE, routers } from "./frameworks/routers.js";
import { SERIALISATION } from "./frameworks/serialisation.js";
import { CONVENTIONS } from "./meaning/conventions.js";
import { goStructure } from "./meaning/structure.js";
import { tokensOf } from "./meaning/tokens.js";
import { GoModules } from "./modules/modules.js";
import { OUTLINE_RULES } from "./outline.js";
import { PREDECLARED, PRELUDE_SOURCE } from "./prelude.js";
import { readRoutes } from "./routes/read-routes.js";
import { values } from "./routes/route-file.js";

const RULES = ruleTable(EXPRESSION_RULES, CALL_RULES, STATEMENT_RULES);
const ROUTING_RULES = recording(RULES, values);

const BODIES: BodyRules = {
  heading: /^(?!.*= func\b).*\bfunc /,
  functions: ["function_declaration", "method_declaration"],
  wholeFile: ROUTER_CODE,
};

export async function loadFrontend(): Promise<Frontend> {
  const parse = await loadParser(readWasm("tree-sitter-go/tree-sitter-go.wasm"));
  return {
    ...treeReader(parse, { read, compare, outline: OUTLINE_RULES, bodies: BODIES }),
    prelude: PRELUDE_SOURCE,
    globals: PREDECLARED,
    conventions: CONVENTIONS,
    serialisation: SERIALISATION,
    frameworks: [routers],
    platform: { modules: (project) => new GoModules(project) },
  };
}

function read(file: ParsedFile): void {
  const { root, text, facts } = file;
  readImports(root, facts);
  const mayRoute = ROUTER_CODE.test(text);
  readDeclarations(root, new Walker(facts, mayRoute ? ROUTING_RULES : RULES));
  if (mayRoute) readRoutes(root, facts);
  coverDirectives(facts.definitions, directivesIn(file), text);
}

function compare(file: ParsedFile): Compared {
  const directives = directivesIn(file);
  return { tokens: tokensOf(file.root, directives), structure: goStructure(file.root, directives) };
}
