import { readWasm } from "../../model/assets.js";
import type { Facts } from "../facts.js";
import type { Frontend } from "../frontend.js";
import { withDirectives } from "../toolkit/meaning/directives.js";
import { controlFlowOf } from "../toolkit/tree-control-flow.js";
import { outlineOf } from "../toolkit/tree-outline.js";
import { loadParser, spansOf } from "../toolkit/tree-sitter.js";
import { ruleTable, Walker } from "../toolkit/walk/walker.js";
import { CALL_RULES } from "./extract/calls.js";
import { CLASS_RULES } from "./extract/classes.js";
import { EXPRESSION_RULES } from "./extract/expressions.js";
import { IMPORT_RULES, importPackages } from "./extract/imports.js";
import { MEMBER_RULES } from "./extract/members.js";
import { STATEMENT_RULES } from "./extract/statements.js";
import { TYPE_RULES } from "./extract/types.js";
import { extractMapper } from "./frameworks/mybatis.js";
import { markListeners } from "./frameworks/spring-events.js";
import { readRouting, WEB_FRAMEWORKS } from "./frameworks/web.js";
import { CONVENTIONS } from "./meaning/conventions.js";
import { DIRECTIVE, javaStructure } from "./meaning/structure.js";
import { javaTokens } from "./meaning/tokens.js";
import { scanDeclarations } from "./modules/packages.js";
import { OUTLINE_RULES } from "./outline.js";
import { JVM } from "./platform.js";
import { GLOBALS, OBJECT_MEMBERS, PRELUDE_SOURCE } from "./prelude.js";

const RULES = ruleTable(
  IMPORT_RULES,
  CLASS_RULES,
  MEMBER_RULES,
  STATEMENT_RULES,
  EXPRESSION_RULES,
  CALL_RULES,
  TYPE_RULES,
);

export async function loadFrontend(): Promise<Frontend> {
  const parse = await loadParser(readWasm("tree-sitter-java/tree-sitter-java.wasm"));
  return {
    extract(text, _path, { tokens }) {
      const { root, comments, errors } = parse(text);
      const facts: Facts = { definitions: [], references: [], bindings: [], wildcards: [], unparsed: errors };
      new Walker(facts, RULES).readChildren(root);
      importPackages(root, facts);
      markListeners(text, facts);
      readRouting(root, facts);
      facts.comments = spansOf(comments);
      if (!tokens) return facts;
      facts.tokens = withDirectives(javaTokens(root), text, facts, DIRECTIVE);
      facts.structure = javaStructure(root);
      return facts;
    },
    extractTemplate: extractMapper,
    frameworks: WEB_FRAMEWORKS,
    controlFlow: (text) => controlFlowOf(parse(text)),
    outline: (text) => outlineOf(parse(text), OUTLINE_RULES),
    prelude: PRELUDE_SOURCE,
    globals: GLOBALS,
    universalMembers: OBJECT_MEMBERS,
    templateNames: propertyNames,
    conventions: CONVENTIONS,
    scanDeclarations,
    platform: JVM,
  };
}

/** Expression languages read a bean's property through its getter. */
function propertyNames(method: string): string[] {
  const [, initial, rest] = /^(?:get|is)([A-Z])(\w*)$/.exec(method) ?? [];
  return initial ? [initial.toLowerCase() + rest] : [];
}
