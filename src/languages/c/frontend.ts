import type { Facts } from "../facts.js";
import { emptyFacts } from "../facts.js";
import type { Frontend } from "../frontend.js";
import { withDirectives } from "../toolkit/meaning/directives.js";
import { markLocals } from "../toolkit/meaning/locals.js";
import { readFile } from "./extract/definitions.js";
import { readDirectives } from "./extract/directives.js";
import { CONVENTIONS } from "./meaning/conventions.js";
import { cLocals } from "./meaning/locals.js";
import { cStructure, DIRECTIVE } from "./meaning/structure.js";
import { cTokens } from "./meaning/tokens.js";
import { isHeader } from "./modules/includes.js";
import { CModules } from "./modules/modules.js";
import { LIBRARY_NAMES } from "./standard-library.js";
import { nest } from "./syntax/brackets.js";
import { chooseBranches } from "./syntax/conditionals.js";
import { rejectOtherLanguages } from "./syntax/dialect.js";
import { lex } from "./syntax/lexer.js";

/**
 * C is read from its tokens and brackets, not with a grammar. Before preprocessing it has none: macros stand
 * for types, attributes, loops and whole declarations, and `#if` cuts through any of them.
 */
export const FRONTEND: Frontend = {
  extract(text, path, options) {
    const { lexemes, comments, damage } = lex(text);
    const { code, directives, live } = chooseBranches(lexemes);
    const { items, unmatched } = nest(code, text);
    const facts: Facts = { ...emptyFacts(), comments };
    const file = { facts, text, isHeader: isHeader(path), notes: new Map(), locals: new Map() };
    if (file.isHeader) rejectOtherLanguages(items, directives);
    readFile(items, file);
    readDirectives(directives, file);
    facts.definitions.sort((a, b) => a.start - b.start);
    if (damage.length + unmatched.length > 0) facts.unparsed = [...damage, ...unmatched];
    if (!options.tokens) return facts;
    const tokens = markLocals(cTokens(live, file), cLocals(file, live, items));
    facts.tokens = withDirectives(tokens, text, facts, DIRECTIVE);
    facts.structure = cStructure(live, facts.definitions, text);
    return facts;
  },
  prelude: "",
  globals: LIBRARY_NAMES,
  conventions: CONVENTIONS,
  platform: { modules: (project) => new CModules(project) },
};
