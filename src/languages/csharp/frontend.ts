import { readWasm } from "../../model/assets.js";
import type { Facts } from "../facts.js";
import type { Frontend } from "../language.js";
import { FileReading } from "../toolkit/file-reading.js";
import { outlineOf } from "../toolkit/tree-outline.js";
import { loadParser, spansOf } from "../toolkit/tree-sitter.js";
import { ruleTable, Walker } from "../toolkit/walker.js";
import { CALL_RULES } from "./calls.js";
import { CLASS_RULES } from "./classes.js";
import { parseWithDirectives } from "./directives.js";
import { EXPRESSION_RULES } from "./expressions.js";
import { aspnet, BUILDS_ROUTES, readRouting } from "./frameworks/aspnet.js";
import { MEDIATR, markHandlers } from "./frameworks/mediatr.js";
import { razorReader } from "./frameworks/razor.js";
import { CONVENTIONS } from "./meaning/conventions.js";
import { csharpStructure } from "./meaning/structure.js";
import { MEMBER_RULES } from "./members.js";
import { CSharpModules } from "./modules.js";
import { NAMESPACE_RULES } from "./namespaces.js";
import { OUTLINE_RULES } from "./outline.js";
import { PATTERN_RULES } from "./patterns.js";
import { GLOBALS, OBJECT_MEMBERS, PRELUDE_SOURCE } from "./prelude.js";
import { STATEMENT_RULES } from "./statements.js";
import { csharpTokens } from "./tokens.js";
import { ATTRIBUTE_SUFFIX, TYPE_RULES } from "./types.js";

const RULES = ruleTable(
  NAMESPACE_RULES,
  CLASS_RULES,
  MEMBER_RULES,
  STATEMENT_RULES,
  EXPRESSION_RULES,
  PATTERN_RULES,
  CALL_RULES,
  TYPE_RULES,
);

export async function loadFrontend(): Promise<Frontend> {
  const parse = await loadParser(readWasm("tree-sitter-c-sharp/tree-sitter-c_sharp.wasm"));
  const extract: Frontend["extract"] = (text, _path, { tokens }) => {
    const { root, comments, errors, blanked } = parseWithDirectives(text, parse);
    const facts: Facts = { definitions: [], references: [], bindings: [], wildcards: [], unparsed: errors };
    const reading = new FileReading(facts);
    new Walker(facts, BUILDS_ROUTES.test(text) ? reading.recording(RULES) : RULES).read(root);
    readRouting(root, reading);
    markHandlers(facts);
    facts.comments = spansOf(comments);
    if (!tokens) return facts;
    facts.tokens = csharpTokens(root, blanked);
    facts.structure = csharpStructure(root, text);
    return facts;
  };
  return {
    extract,
    extractTemplate: razorReader(extract),
    frameworks: [aspnet],
    messages: MEDIATR,
    outline: (text) => outlineOf(parseWithDirectives(text, parse), OUTLINE_RULES),
    prelude: PRELUDE_SOURCE,
    globals: GLOBALS,
    universalMembers: OBJECT_MEMBERS,
    overloads: true,
    shortName: (name) => (name.endsWith(ATTRIBUTE_SUFFIX) ? name.slice(0, -ATTRIBUTE_SUFFIX.length) : undefined),
    conventions: CONVENTIONS,
    modules: (project) => new CSharpModules(project),
  };
}
