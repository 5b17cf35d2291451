import { readWasm } from "../../model/assets.js";
import type { Frontend } from "../frontend.js";
import { withDirectives, withTokens } from "../toolkit/meaning/directives.js";
import { type Compared, type ParsedFile, treeReader } from "../toolkit/tree-reader.js";
import { loadParser, type SyntaxTree } from "../toolkit/tree-sitter.js";
import { Walker } from "../toolkit/walk/walker.js";
import { setOf } from "../toolkit/words.js";
import { rubyControlFlow } from "./control-flow.js";
import { RULES } from "./extract/rules.js";
import { MENTIONS } from "./frameworks/mentions.js";
import { readRoutes, routeTokens } from "./frameworks/routes.js";
import { ownerWordsInViews, railsSpellings } from "./frameworks/spellings.js";
import { templateReader } from "./frameworks/templates.js";
import { RAILS } from "./frameworks/web.js";
import { CONVENTIONS } from "./meaning/conventions.js";
import { DIRECTIVE, rubyStructure } from "./meaning/structure.js";
import { rubyTokens } from "./meaning/tokens.js";
import { RubyModules } from "./modules/modules.js";
import { scanDeclarations } from "./modules/specifiers.js";
import { OUTLINE_RULES } from "./outline.js";
import { withHeredocsInPlace } from "./syntax.js";

// Every object has these from Ruby or from Active Support.
const OBJECT_MEMBERS =
  setOf(`initialize initialize_copy initialize_dup new name to_s inspect hash eql? == != === =~ <=> ! dup clone
  freeze class display method methods send tap then nil? respond_to? respond_to_missing? method_missing inherited included
  extended prepended const_missing puts print p pp warn raise fail format sprintf open select system exec exit abort sleep load
  require loop rand test trap to_json as_json to_yaml to_param to_query blank? present? presence try with`);

export async function loadFrontend(): Promise<Frontend> {
  const parseAsWritten = await loadParser(readWasm("tree-sitter-ruby/tree-sitter-ruby.wasm"));
  // The grammar sees the end of a heredoc only before a line break.
  const parse = (text: string): SyntaxTree => withHeredocsInPlace(parseAsWritten(`${text}\n`));
  return {
    ...treeReader(parse, { read, compare, outline: OUTLINE_RULES, controlFlow: rubyControlFlow }),
    extractTemplate: templateReader(parse),
    frameworks: [RAILS],
    prelude: "",
    globals: OBJECT_MEMBERS,
    universalMembers: OBJECT_MEMBERS,
    spellings: (name) => [name.replace(/(?<=\w)=$/, ""), ...railsSpellings(name), ...(name === "call" ? [".("] : [])],
    ownerWords: ownerWordsInViews,
    conventions: CONVENTIONS,
    scanDeclarations,
    mentions: MENTIONS,
    platform: {
      modules: (project) => new RubyModules(project),
      duckTyped: true,
      separateStatics: true,
      constructors: "inherited",
    },
  };
}

function read({ root, facts }: ParsedFile): void {
  new Walker(facts, RULES).apart(undefined).readChildren(root);
  readRoutes(root, facts);
}

function compare({ root, text, facts }: ParsedFile): Compared {
  const code = rubyTokens(root, facts);
  const tokens = withTokens(withDirectives(code, text, facts, DIRECTIVE), routeTokens(facts));
  return { tokens, structure: rubyStructure(root, code) };
}
