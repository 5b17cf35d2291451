import { readWasm } from "../../model/assets.js";
import type { Span } from "../facts.js";
import type { Frontend } from "../frontend.js";
import type { BodyRules } from "../toolkit/body-finder.js";
import { withTokens } from "../toolkit/meaning/directives.js";
import { FileReading } from "../toolkit/routes/file-reading.js";
import type { Compared, ParsedFile } from "../toolkit/tree-reader.js";
import { treeReader } from "../toolkit/tree-reader.js";
import type { SyntaxTree } from "../toolkit/tree-sitter.js";
import { loadParser } from "../toolkit/tree-sitter.js";
import { Scope } from "../toolkit/walk/scope.js";
import { readModule } from "./extract/items.js";
import { MacroArguments } from "./extract/macro-arguments.js";
import { extractorsOf } from "./frameworks/extractors.js";
import { SERIALISATION } from "./frameworks/serialisation.js";
import { MENTIONS_ROUTES, readRouting, WEB_FRAMEWORKS } from "./frameworks/web.js";
import { CONVENTIONS } from "./meaning/conventions.js";
import { readDocs, rustStructure } from "./meaning/structure.js";
import { rustTokens } from "./meaning/tokens.js";
import { RustModules } from "./modules/modules.js";
import { PRELUDE_SOURCE, STANDARD_NAMES } from "./prelude.js";

// The grammar takes a variable named `raw` for the start of `&raw const x`.
const BORROW_OF_RAW = /(&\s?)raw\b(?!\s+(?:const|mut)\b)/g;

const BODIES: BodyRules = {
  holder: /^(?!.*\bfn \w).*\b(?:impl|trait|mod)\b/,
  heading: /\bfn\s+\w/,
  functions: ["function_item"],
  // An import may bring in every name of a module.
  reachesOut: /\buse\s[^;]{0,500}\*/,
  wholeFile: MENTIONS_ROUTES,
};

type RustTree = SyntaxTree & { macros: MacroArguments };

export async function loadRust(): Promise<Frontend> {
  const parse = await loadParser(readWasm("tree-sitter-rust/tree-sitter-rust.wasm"), (text) =>
    text.replace(BORROW_OF_RAW, "$1rAw"),
  );
  const parseFile = (text: string, parts?: readonly Span[]): RustTree => ({
    ...parse(text, parts),
    macros: new MacroArguments(text, parse),
  });
  return {
    ...treeReader(parseFile, { read, compare, annotationsOf: extractorsOf, bodies: BODIES }),
    prelude: PRELUDE_SOURCE,
    globals: STANDARD_NAMES,
    frameworks: WEB_FRAMEWORKS,
    conventions: CONVENTIONS,
    serialisation: SERIALISATION,
    declaresTypes: true,
    platform: { modules: (project) => new RustModules(project), staticsNeedType: true },
  };
}

function read({ root, text, facts, macros }: ParsedFile<RustTree>): void {
  const reading = MENTIONS_ROUTES.test(text) ? new FileReading(facts) : undefined;
  readModule(root, { facts, macros, locals: new Scope(), names: new Scope(), isTest: false, values: reading?.values });
  if (reading) readRouting(root, reading);
}

function compare({ root, comments, macros }: ParsedFile<RustTree>): Compared {
  return { tokens: withTokens(rustTokens(root, macros), readDocs(root, comments)), structure: rustStructure(root) };
}
