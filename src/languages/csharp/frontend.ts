import { readWasm } from "../../model/assets.js";
import type { Frontend } from "../frontend.js";
import type { BodyRules } from "../toolkit/body-finder.js";
import { FileReading } from "../toolkit/routes/file-reading.js";
import type { ParsedFile, TreeRules } from "../toolkit/tree-reader.js";
import { treeReader } from "../toolkit/tree-reader.js";
import { loadParser, type Parse } from "../toolkit/tree-sitter.js";
import { recording, ruleTable, Walker } from "../toolkit/walk/walker.js";
import { CALL_RULES } from "./extract/calls.js";
import { CLASS_RULES } from "./extract/classes.js";
import type { Parsed } from "./extract/directives.js";
import { parseWithDirectives } from "./extract/directives.js";
import { EXPRESSION_RULES } from "./extract/expressions.js";
import { MEMBER_RULES } from "./extract/members.js";
import { NAMESPACE_RULES } from "./extract/namespaces.js";
import { PATTERN_RULES } from "./extract/patterns.js";
import { STATEMENT_RULES } from "./extract/statements.js";
import { ATTRIBUTE_SUFFIX, TYPE_RULES } from "./extract/types.js";
import { aspnet, BUILDS_ROUTES, readRouting } from "./frameworks/aspnet.js";
import { markHandlers } from "./frameworks/mediatr.js";
import { razorReader } from "./frameworks/razor.js";
import { SERIALISATION } from "./frameworks/serialisation.js";
import { CONVENTIONS } from "./meaning/conventions.js";
import { csharpStructure } from "./meaning/structure.js";
import { csharpTokens } from "./meaning/tokens.js";
import { scanDeclarations } from "./modules/declared-names.js";
import { OUTLINE_RULES } from "./outline.js";
import { DOTNET } from "./platform.js";
import { GLOBALS, OBJECT_MEMBERS, PRELUDE_SOURCE } from "./prelude.js";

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

const BODIES: BodyRules = {
  holder: /\b(?:class|struct|interface|record|namespace)[ \t]+(?!where\b)\w/,
  heading: /^(?!.*(?:=>|= new\b)).*\b(?:public|private|protected|internal|static) .*\)(?: where .*)?$/,
  functions: [
    "method_declaration",
    "constructor_declaration",
    "operator_declaration",
    "conversion_operator_declaration",
  ],
  // `new()` takes its type from a declaration elsewhere, and an attribute drops the end of its name.
  reachesOut: /\bnew\s*\(|(?:^|[(=,])[ \t]*\[[A-Z]/m,
  wholeFile: new RegExp(String.raw`${BUILDS_ROUTES.source}|^[ \t]*#[ \t]*if\b`, "m"),
};

export async function loadFrontend(): Promise<Frontend> {
  const parse = await loadParser(readWasm("tree-sitter-c-sharp/tree-sitter-c_sharp.wasm"));
  const parseFile: Parse<Parsed> = (text, parts) =>
    parts ? { ...parse(text, parts), blanked: [] } : parseWithDirectives(text, parse);
  const rules: TreeRules<Parsed> = {
    read,
    compare: ({ root, text, blanked }) => ({
      tokens: csharpTokens(root, blanked),
      structure: csharpStructure(root, text),
    }),
    outline: OUTLINE_RULES,
  };
  return {
    ...treeReader(parseFile, { ...rules, bodies: BODIES }),
    extractTemplate: razorReader(treeReader(parseFile, rules).extract),
    frameworks: [aspnet],
    prelude: PRELUDE_SOURCE,
    globals: GLOBALS,
    universalMembers: OBJECT_MEMBERS,
    shortName: (name) => (name.endsWith(ATTRIBUTE_SUFFIX) ? name.slice(0, -ATTRIBUTE_SUFFIX.length) : undefined),
    conventions: CONVENTIONS,
    serialisation: SERIALISATION,
    scanDeclarations,
    platform: DOTNET,
  };
}

function read({ root, text, facts }: ParsedFile): void {
  const reading = new FileReading(facts);
  new Walker(facts, BUILDS_ROUTES.test(text) ? recording(RULES, reading.values) : RULES).read(root);
  readRouting(root, reading);
  markHandlers(facts);
}
