import { readWasm } from "../../model/assets.js";
import type { Facts } from "../facts.js";
import type { Frontend } from "../frontend.js";
import { withTokens } from "../toolkit/meaning/directives.js";
import { controlFlowOf } from "../toolkit/tree-control-flow.js";
import { outlineOf } from "../toolkit/tree-outline.js";
import { loadParser, type Parse, type SyntaxTree, spansOf } from "../toolkit/tree-sitter.js";
import { readExpression } from "./extract/expressions.js";
import { PythonFile } from "./extract/file.js";
import { findLateBodies, LateBodies } from "./extract/late-bodies.js";
import { readBlock } from "./extract/statements.js";
import { django } from "./frameworks/django.js";
import { flaskAndFastApi } from "./frameworks/flask-fastapi.js";
import { SERIALISATION } from "./frameworks/serialisation.js";
import { extractTemplate } from "./frameworks/templates.js";
import { forwardReferences } from "./meaning/annotations.js";
import { readText } from "./meaning/comments.js";
import { CONVENTIONS } from "./meaning/conventions.js";
import { pythonStructure } from "./meaning/structure.js";
import { tokensOf } from "./meaning/tokens.js";
import { scanImports } from "./modules/import-scan.js";
import { PythonModules } from "./modules/modules.js";
import { OUTLINE_RULES } from "./outline.js";
import { readRoutes } from "./routes/read-routes.js";
import { BUILTINS, OBJECT_MEMBERS, PRELUDE_SOURCE } from "./standard-library.js";
import { Scope } from "./values/scope.js";

const FRAMEWORKS = [flaskAndFastApi, django];

export async function loadFrontend(): Promise<Frontend> {
  const parse = await loadParser(readWasm("tree-sitter-python/tree-sitter-python.wasm"));
  return {
    controlFlow: (text) => controlFlowOf(parse(text)),
    outline: (text) => outlineOf(parse(text), OUTLINE_RULES),
    prelude: PRELUDE_SOURCE,
    globals: BUILTINS,
    universalMembers: OBJECT_MEMBERS,
    frameworks: FRAMEWORKS,
    scanImports,
    extractTemplate,
    unseenExports: /\bimport[\s\\]*\*|\b(?:globals|__getattr__|__getattribute__)\b/,
    conventions: CONVENTIONS,
    serialisation: SERIALISATION,
    platform: { modules: (project) => new PythonModules(project), duckTyped: true, constructors: "inherited" },
    extract(text, _path, options) {
      if (!options.tokens) return readWithoutBodies(text, parse) ?? read(text, parse(text), parse).facts;
      const { root, comments, errors } = parse(text);
      const { file, facts } = read(text, { root, comments, errors }, parse);
      if (options.controlFlow) facts.controlFlow = controlFlowOf({ root, comments });
      const code = tokensOf(root, file.unquoted);
      const tokens = withTokens(code, [...readText(root, comments, text), ...forwardReferences(root, facts)]);
      return { ...facts, tokens, structure: pythonStructure(root, code) };
    },
  };
}

function read(
  text: string,
  tree: SyntaxTree,
  parse: Parse,
  postpone?: PythonFile["postpone"],
): { file: PythonFile; facts: Facts } {
  const file = new PythonFile(text, { parse, expression: readExpression, block: readBlock }, postpone);
  readBlock(tree.root, Scope.ofModule(file));
  file.readDeferred();
  readRoutes(file);
  return { file, facts: { ...file.facts, comments: spansOf(tree.comments), unparsed: tree.errors } };
}

/** Undefined when the file must be parsed whole. */
function readWithoutBodies(text: string, parse: Parse): Facts | undefined {
  const mayRoute = FRAMEWORKS.some(({ declares, wires }) => declares?.test(text) || wires?.test(text));
  const spans = findLateBodies(text, mayRoute);
  if (spans.length === 0) return undefined;
  const bodies = new LateBodies(text, parse, spans);
  const { file, facts } = read(text, bodies.tree, parse, (node, readBody) =>
    bodies.postpone(node, () => {
      readBody();
      file.readDeferred();
      file.routeSyntax.forget();
    }),
  );
  file.routeSyntax.forget();
  return bodies.complete(facts);
}
