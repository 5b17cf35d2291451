import type { Facts } from "../facts.js";
import type { Frontend } from "../frontend.js";
import { withDirectives } from "../toolkit/meaning/directives.js";
import { Extractor } from "./extract/extractor.js";
import { extractAngularTemplate } from "./frameworks/angular-template.js";
import { FRAMEWORKS } from "./frameworks/registry.js";
import { SERIALISATION } from "./frameworks/serialisation.js";
import { CONVENTIONS } from "./meaning/conventions.js";
import { DIRECTIVE, scriptStructure } from "./meaning/structure.js";
import { NodeModules } from "./modules/node-modules.js";
import { GLOBALS, PRELUDE_SOURCE, UNIVERSAL_MEMBERS } from "./prelude.js";
import { controlFlowOf } from "./syntax/control-flow.js";
import { outlineOf } from "./syntax/outline.js";
import { commentsOf, parseFile } from "./syntax/parse.js";
import { scanImports } from "./syntax/scan-imports.js";
import { tokensOf } from "./syntax/tokens.js";

function extract(
  text: string,
  path: string,
  options: Parameters<Frontend["extract"]>[2],
  skipBodies = !options.tokens,
): Facts {
  const file = parseFile(text, path, skipBodies);
  const extractor = new Extractor(file);
  const facts = extractor.run();
  if (!extractor.bodies.allClaimed) return extract(text, path, options, false);
  facts.comments = commentsOf(file);
  if (!options.tokens) return facts;
  if (options.controlFlow) facts.controlFlow = controlFlowOf(file);
  facts.tokens = withDirectives(tokensOf(file, extractor.linkage.bindingNodes), text, facts, DIRECTIVE);
  facts.structure = scriptStructure(file.program);
  return facts;
}

export const frontend: Frontend = {
  extract,
  extractTemplate: extractAngularTemplate,
  controlFlow: (text, path) => controlFlowOf(parseFile(text, path, false)),
  outline: (text, path) => outlineOf(parseFile(text, path, false).program),
  prelude: PRELUDE_SOURCE,
  globals: GLOBALS,
  universalMembers: UNIVERSAL_MEMBERS,
  conventions: CONVENTIONS,
  serialisation: SERIALISATION,
  platform: { modules: (project) => new NodeModules(project), defaultExports: true },
  frameworks: FRAMEWORKS,
  scanImports,
  unseenExports: /\bexport\s*(?:type\s*)?[*=/]|\bexports\s*(?:[.[=,);]|$)|\bmodule\s*[.[]\s*["']?exports/m,
};
