import { holdsWord } from "../../model/text.js";
import type { Frontend } from "../frontend.js";
import { addImport, importPackages } from "../java/extract/imports.js";
import { JVM } from "../java/platform.js";
import type { BodyRules } from "../toolkit/body-finder.js";
import { distrust } from "../toolkit/distrust.js";
import { mentionsExcept } from "../toolkit/mentions.js";
import type { SyntaxNode } from "../toolkit/syntax-node.js";
import { type Compared, type ParsedFile, treeReader } from "../toolkit/tree-reader.js";
import { skip } from "../toolkit/walk/rules.js";
import { type Rule, ruleTable, Walker } from "../toolkit/walk/walker.js";
import { scanDeclarations } from "./declarations.js";
import { CALL_RULES } from "./extract/calls.js";
import { CLASS_RULES } from "./extract/classes.js";
import { EXPRESSION_RULES } from "./extract/expressions.js";
import { FUNCTION_RULES } from "./extract/functions.js";
import { OPERATOR } from "./extract/operators.js";
import { PROPERTY_RULES } from "./extract/properties.js";
import { STATEMENT_RULES } from "./extract/statements.js";
import { TYPE_RULES } from "./extract/types.js";
import { SERIALISATION } from "./frameworks/serialisation.js";
import { READS_BODIES, readFrameworks, WEB_FRAMEWORKS } from "./frameworks/web.js";
import { CONVENTIONS, kotlinStructure } from "./meaning/structure.js";
import { kotlinTokens } from "./meaning/tokens.js";
import { OUTLINE_RULES } from "./outline.js";
import { GLOBALS, PRELUDE_SOURCE, UNIVERSAL_MEMBERS } from "./prelude.js";
import { loadKotlinParser } from "./syntax/parse.js";

const partsOf = (node: SyntaxNode | undefined): SyntaxNode[] =>
  node?.child("qualified_identifier")?.namedChildren ?? [];

const readImport: Rule = (node, walker) =>
  addImport(partsOf(node), node.child("*") ? undefined : (node.child("identifier") ?? partsOf(node).at(-1)), walker);

const RULES = ruleTable(
  { import: readImport, package_header: skip, file_annotation: skip },
  ...[CLASS_RULES, FUNCTION_RULES, PROPERTY_RULES, STATEMENT_RULES, EXPRESSION_RULES, CALL_RULES, TYPE_RULES],
);

const BODIES: BodyRules = {
  // After the doc comment of a constructor's parameter, a heading closes a bracket that it did not open.
  holder: /(?<!::)\b(?:class|interface|object)\b(?!.*\bfun )|^[^()]*(?:\([^()]*\)[^()]*)*\)/,
  heading: /\bfun [^(=]*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)(?: ?: [\w.]+(?:<[^=()]*>)?\??)?$/,
  functions: ["function_body"],
  reachesOut: /(?<!::)\b(?:class|interface|object|typealias)\b/,
  wholeFile: READS_BODIES,
  mayUse: (name, { text }) => OPERATOR.test(name) || holdsWord(text, name),
  afterError: distrust,
};

export async function loadFrontend(): Promise<Frontend> {
  return {
    ...treeReader(await loadKotlinParser(), { read, compare, outline: OUTLINE_RULES, bodies: BODIES }),
    frameworks: WEB_FRAMEWORKS,
    prelude: PRELUDE_SOURCE,
    globals: GLOBALS,
    universalMembers: UNIVERSAL_MEMBERS,
    conventions: CONVENTIONS,
    serialisation: SERIALISATION,
    operators: OPERATOR,
    scanDeclarations,
    declaresTypes: true,
    // In a comment, unless that line may be a string's with a template, and where a function is declared.
    // A comment's star stands one column in, unlike that of a product which goes on in a new line.
    mentions: mentionsExcept(/^(?:\t*(?: {2})* \* |\s*\/[*/])(?:(?!\$|\*\/).)*§|\bfun §\(/),
    platform: JVM,
  };
}

function read(file: ParsedFile): void {
  const { root, errors, facts } = file;
  new Walker(facts, RULES).readChildren(root);
  importPackages(partsOf(root.child("package_header")), facts);
  facts.foreignName = root.childrenOfType("file_annotation").find(({ text }) => text.includes("JvmName"))?.text;
  readFrameworks(file);
  if (errors.length > 0) distrust(facts);
}

function compare({ root, text, errors }: ParsedFile): Compared {
  return { tokens: kotlinTokens(root, text, errors), structure: kotlinStructure(root) };
}
