import { readWasm } from "../../model/assets.js";
import type { Frontend } from "../frontend.js";
import type { BodyRules } from "../toolkit/body-finder.js";
import { withDirectives } from "../toolkit/meaning/directives.js";
import type { Compared, ParsedFile } from "../toolkit/tree-reader.js";
import { treeReader } from "../toolkit/tree-reader.js";
import { loadParser } from "../toolkit/tree-sitter.js";
import { ruleTable, Walker } from "../toolkit/walk/walker.js";
import { CALL_RULES } from "./extract/calls.js";
import { CLASS_RULES } from "./extract/classes.js";
import { EXPRESSION_RULES } from "./extract/expressions.js";
import { IMPORT_RULES, importPackages, packageOf } from "./extract/imports.js";
import { MEMBER_RULES } from "./extract/members.js";
import { STATEMENT_RULES } from "./extract/statements.js";
import { TYPE_RULES } from "./extract/types.js";
import { extractMapper } from "./frameworks/mybatis.js";
import { SERIALISATION } from "./frameworks/serialisation.js";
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

const BODIES: BodyRules = {
  holder: /(?<![.\w])(?:class|interface|enum|record)\s+\w/,
  // A type and a name in lower case, which a constructor lacks.
  heading: /[\w>\]](?<!\bnew)\s+[a-z]\w*\s*\([^=]*\)(?:\s*throws\s[^()]*)?$/,
  functions: ["method_declaration"],
  // A local or an anonymous class.
  reachesOut: /(?<![.\w])(?:class|interface|enum|record)\s+\w|\bnew\s[^;]{0,2000}?\)\s*\{|\}\s*\)\s*\{/,
};

// The grammar knows no record pattern with a qualified name, such as `case Shape.Circle(var radius)`.
const QUALIFIED_PATTERN = /\b(?:case|instanceof) \w+(?:\.\w+)+(?=\s*\()/g;

function disguise(text: string): string {
  return text.replace(QUALIFIED_PATTERN, (pattern) => pattern.replaceAll(".", "_"));
}

export async function loadFrontend(): Promise<Frontend> {
  const parse = await loadParser(readWasm("tree-sitter-java/tree-sitter-java.wasm"), disguise);
  return {
    ...treeReader(parse, { read, compare, outline: OUTLINE_RULES, bodies: BODIES }),
    extractTemplate: extractMapper,
    frameworks: WEB_FRAMEWORKS,
    prelude: PRELUDE_SOURCE,
    globals: GLOBALS,
    universalMembers: OBJECT_MEMBERS,
    templateNames: propertyNames,
    conventions: CONVENTIONS,
    serialisation: SERIALISATION,
    scanDeclarations,
    declaresTypes: true,
    platform: JVM,
  };
}

function read({ root, text, facts }: ParsedFile): void {
  new Walker(facts, RULES).readChildren(root);
  importPackages(packageOf(root), facts);
  markListeners(text, facts);
  readRouting(root, facts);
}

function compare({ root, text, facts }: ParsedFile): Compared {
  return { tokens: withDirectives(javaTokens(root), text, facts, DIRECTIVE), structure: javaStructure(root) };
}

/** Expression languages read a bean's property through its getter. */
function propertyNames(method: string): string[] {
  const [, initial, rest] = /^(?:get|is)([A-Z])(\w*)$/.exec(method) ?? [];
  return initial ? [initial.toLowerCase() + rest] : [];
}
