import type { Frontend } from "../language.js";
import { Extractor } from "./extractor.js";
import { NodeModules } from "./modules/node-modules.js";
import { GLOBALS, PRELUDE_SOURCE, UNIVERSAL_MEMBERS } from "./prelude.js";
import { parseFile } from "./syntax/parse.js";
import { scanImports } from "./syntax/scan-imports.js";
import { tokensOf } from "./syntax/tokens.js";

export const frontend: Frontend = {
  extract(text, path, options) {
    const file = parseFile(text, path);
    const extractor = new Extractor(file);
    const facts = extractor.run();
    if (options.tokens) facts.tokens = tokensOf(file, extractor.linkage.bindingNodes);
    return facts;
  },
  prelude: PRELUDE_SOURCE,
  globals: GLOBALS,
  universalMembers: UNIVERSAL_MEMBERS,
  modules: (project) => new NodeModules(project),
  scanImports,
  unseenExports: /\bexport\s*(?:type\s*)?[*=/]|\bexports\s*(?:[.[=,);]|$)|\bmodule\s*[.[]\s*["']?exports/m,
};
