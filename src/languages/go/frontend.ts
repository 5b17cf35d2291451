import { readWasm } from "../../model/assets.js";
import type { Facts } from "../facts.js";
import type { Frontend } from "../frontend.js";
import { controlFlowOf } from "../toolkit/tree-control-flow.js";
import { outlineOf } from "../toolkit/tree-outline.js";
import { loadParser, spansOf } from "../toolkit/tree-sitter.js";
import { ruleTable, Walker } from "../toolkit/walk/walker.js";
import { CALL_RULES } from "./extract/calls.js";
import { readDeclarations } from "./extract/declarations.js";
import { coverDirectives, directivesIn } from "./extract/directives.js";
import { EXPRESSION_RULES } from "./extract/expressions.js";
import { readImports } from "./extract/imports.js";
import { STATEMENT_RULES } from "./extract/statements.js";
import { ROUTER_CODE, routers } from "./frameworks/routers.js";
import { CONVENTIONS } from "./meaning/conventions.js";
import { goStructure } from "./meaning/structure.js";
import { tokensOf } from "./meaning/tokens.js";
import { GoModules } from "./modules/modules.js";
import { OUTLINE_RULES } from "./outline.js";
import { PREDECLARED, PRELUDE_SOURCE } from "./prelude.js";
import { readRoutes } from "./routes/read-routes.js";
import { keepingValues } from "./routes/route-file.js";

const RULES = ruleTable(EXPRESSION_RULES, CALL_RULES, STATEMENT_RULES);
const ROUTING_RULES = keepingValues(RULES);

export async function loadFrontend(): Promise<Frontend> {
  const parse = await loadParser(readWasm("tree-sitter-go/tree-sitter-go.wasm"));
  return {
    controlFlow: (text) => controlFlowOf(parse(text)),
    outline: (text) => outlineOf(parse(text), OUTLINE_RULES),
    prelude: PRELUDE_SOURCE,
    globals: PREDECLARED,
    conventions: CONVENTIONS,
    frameworks: [routers],
    platform: { modules: (project) => new GoModules(project) },
    extract(text, _path, options) {
      const tree = parse(text);
      const facts: Facts = { definitions: [], references: [], bindings: [], wildcards: [], unparsed: tree.errors };
      facts.comments = spansOf(tree.comments);
      readImports(tree.root, facts);
      const mayRoute = ROUTER_CODE.test(text);
      readDeclarations(tree.root, new Walker(facts, mayRoute ? ROUTING_RULES : RULES));
      if (mayRoute) readRoutes(tree.root, facts);
      const directives = directivesIn(tree);
      coverDirectives(facts.definitions, directives, text);
      if (!options.tokens) return facts;
      return { ...facts, tokens: tokensOf(tree.root, directives), structure: goStructure(tree.root, directives) };
    },
  };
}
