import { readWasm } from "../../model/assets.js";
import type { Frontend } from "../frontend.js";
import { withDirectives } from "../toolkit/meaning/directives.js";
import { type Compared, type ParsedFile, treeReader } from "../toolkit/tree-reader.js";
import { loadParser } from "../toolkit/tree-sitter.js";
import { ruleTable, Walker } from "../toolkit/walk/walker.js";
import { BRANCH_RULES } from "./extract/branches.js";
import { CALL_RULES } from "./extract/calls.js";
import { CLASS_RULES } from "./extract/classes.js";
import { EXPRESSION_RULES } from "./extract/expressions.js";
import { FUNCTION_RULES } from "./extract/functions.js";
import { NAME_RULES } from "./extract/names.js";
import { bladeReader } from "./frameworks/blade.js";
import { CONTAINERS } from "./frameworks/containers.js";
import { FRAMEWORKS, readFrameworks } from "./frameworks/registry.js";
import { twigNames } from "./frameworks/symfony.js";
import { CONVENTIONS } from "./meaning/conventions.js";
import { DIRECTIVE, phpStructure } from "./meaning/structure.js";
import { phpTokens } from "./meaning/tokens.js";
import { MENTIONS } from "./mentions.js";
import { scanDeclarations } from "./modules/modules.js";
import { OUTLINE_RULES } from "./outline.js";
import { PHP } from "./platform.js";
import { PRELUDE_SOURCE } from "./prelude.js";

const RULES = ruleTable(NAME_RULES, CLASS_RULES, FUNCTION_RULES, BRANCH_RULES, EXPRESSION_RULES, CALL_RULES);

export async function loadFrontend(): Promise<Frontend> {
  const parse = await loadParser(readWasm("tree-sitter-php/tree-sitter-php.wasm"));
  return {
    ...treeReader(parse, { read, compare, outline: OUTLINE_RULES }),
    extractTemplate: bladeReader((code, facts) => void new Walker(facts, RULES).read(parse(code).root)),
    frameworks: FRAMEWORKS,
    prelude: PRELUDE_SOURCE + CONTAINERS,
    templateNames: twigNames,
    globals: new Set(),
    conventions: CONVENTIONS,
    scanDeclarations,
    mentions: MENTIONS,
    platform: PHP,
  };
}

function read({ root, text, facts }: ParsedFile): void {
  new Walker(facts, RULES).read(root);
  readFrameworks(root, text, facts);
}

function compare({ root, text, facts }: ParsedFile): Compared {
  const tokens = withDirectives(phpTokens(root, text), text, facts, DIRECTIVE);
  return { tokens, structure: phpStructure(root, tokens) };
}
